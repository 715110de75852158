"""Which approved record system has signed a request, as "Trusting CDS Clients" has it."""

from time import time
from typing import Any

import orjson
from django.utils.translation import gettext as _
from joserfc import jws, jwt
from joserfc.errors import ClaimError, InvalidClaimError

from governance.audit.refusals import Refusal
from portal.interop.hooks.models import Caller
from portal.interop.launch.keys import ALGORITHMS, LEEWAY_SECONDS, TOKEN_FAULTS, public_keys
from portal.interop.launch.spending import is_first_use

OLDEST_SECONDS = 10 * 60  # Whatever its `exp` says: its `jti` is not remembered for ever.
REQUIRED = jwt.ClaimsOption(essential=True)
REGISTRY = jws.JWSRegistry(algorithms=ALGORITHMS, strict_check_header=False)


class Untrusted(Refusal):
    """With `caller`, the signature was theirs, and their page in the admin may show the fault."""

    status = 401
    headers = {"WWW-Authenticate": "Bearer"}

    def __init__(self, message: str, caller: Caller | None = None) -> None:
        super().__init__(message, code="token")
        self.caller = caller


def caller_of(authorization: str, audience: str) -> Caller:
    scheme, _space, token = authorization.strip().partition(" ")
    try:
        signed = jws.extract_compact(token.strip().encode(), registry=REGISTRY)
        algorithm, claims = signed.headers()["alg"], dict(orjson.loads(signed.payload))
    except TOKEN_FAULTS:
        scheme = ""
    if scheme.lower() != "bearer":
        raise Untrusted(_("Send a signed JWT in the header Authorization: Bearer."))
    if algorithm not in ALGORITHMS:
        raise Untrusted(_("Sign the JWT with one of %s.") % ", ".join(ALGORITHMS))
    if (caller := _signer(signed, claims)) is None:
        raise Untrusted(_("No approved link has this issuer and tenant, and the key that signed."))
    _check(claims, audience, caller)
    return caller


def _signer(signed: jws.CompactSignature, claims: dict[str, Any]) -> Caller | None:
    """By the keys that a reviewer approved. A `jku` is never fetched."""
    for caller in Caller.in_force().order_by("-tenant"):
        is_named = caller.token_issuer == claims.get("iss")
        if is_named and caller.tenant in ("", claims.get("tenant")):
            keys = public_keys(caller.public_keys)
            if any(_verifies(signed, key) for key in keys):
                return caller
    return None


def _verifies(signed: jws.CompactSignature, key: Any) -> bool:
    try:
        return jws.validate_compact(signed, key, registry=REGISTRY)
    except TOKEN_FAULTS:  # A key of another kind.
        return False


def _check(claims: dict[str, Any], audience: str, caller: Caller) -> None:
    rules = jwt.JWTClaimsRegistry(
        leeway=LEEWAY_SECONDS,
        aud={"essential": True, "value": audience},
        exp=REQUIRED,
        iat=REQUIRED,
        jti=REQUIRED,
    )
    try:
        rules.validate(claims)
        if claims["iat"] < time() - OLDEST_SECONDS:
            raise InvalidClaimError("iat")
    except ClaimError as fault:
        if fault.claim == "aud":
            raise Untrusted(_("The JWT's aud must be %s") % audience, caller) from None
        message = _("The JWT's %s is missing, malformed or out of date. Check the clock.")
        raise Untrusted(message % fault.claim, caller) from None
    if not is_first_use("jwt", caller.token_issuer, claims["jti"]):
        raise Untrusted(_("This JWT has been used. Sign a new one for each call."), caller)
