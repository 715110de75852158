"""The client assertion of SMART Backend Services (SMART App Launch 2, asymmetric clients)."""

import json
from base64 import b64decode

from authlib.oauth2.rfc7523.assertion import private_key_jwt_sign
from joserfc import jwk
from joserfc.errors import JoseError

SECONDS = 240  # The limit is five minutes, by the other machine's clock.
ASSERTION_TYPE = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"


def assertion(secret: str, *, client: str, audience: str) -> str | None:
    if not (key := _private_key(secret)):
        return None
    header = {"typ": "JWT", "kid": key.kid}
    signed = private_key_jwt_sign(
        key, client, audience, _algorithm(key), header=header, expires_in=SECONDS
    )
    return str(signed)


def public_keys(secret: str) -> str:
    if not (key := _private_key(secret)):
        return ""
    public = key.as_dict(private=False, alg=_algorithm(key), use="sig")
    public.pop("key_ops", None)  # Those of the private half.
    return json.dumps({"keys": [public]})


def _algorithm(key: jwk.Key) -> str:
    return "RS384" if isinstance(key, jwk.RSAKey) else "ES384"


def _private_key(secret: str) -> jwk.Key | None:
    """A secret is one line: a JWK, which may bring its own `kid`, or what a PEM file encloses."""
    for kind in (jwk.RSAKey, jwk.ECKey):
        try:
            key = kind.import_key(json.loads(secret) if secret[:1] == "{" else b64decode(secret))
        except (JoseError, ValueError, TypeError, KeyError):
            continue
        if key.is_private and (isinstance(key, jwk.RSAKey) or key.curve_name == "P-384"):
            key.ensure_kid()
            return key
    return None
