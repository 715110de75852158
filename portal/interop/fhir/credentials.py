"""The Authorization header of an endpoint, and the tokens behind it."""

import re
from base64 import b64encode
from time import monotonic
from urllib.parse import quote_plus

from django.utils.translation import gettext as _

from governance import secrets
from portal.chart.fhir.values import Node
from portal.interop.fhir.endpoints import Authentication, Endpoint
from portal.interop.fhir.faults import FhirFault, Outage, Refusal
from portal.interop.fhir.wire import Wire

USUAL_SECONDS = 300  # Of a token that does not say.
SPENT_SHARE = 0.8


class Credentials:
    def __init__(self, endpoint: Endpoint, wire: Wire) -> None:
        self._endpoint, self._wire = endpoint, wire
        self._token, self._lapses_at = "", 0.0

    def headers(self) -> dict[str, str]:
        match self._endpoint.authentication:
            case Authentication.NONE:
                return {}
            case Authentication.BEARER:
                return {"Authorization": f"Bearer {self._secret()}"}
            case Authentication.BASIC:
                return _basic(self._endpoint.client, self._secret())
        if monotonic() >= self._lapses_at:
            self._renew()
        return {"Authorization": f"Bearer {self._token}"}

    def forget(self) -> bool:
        """Drop a token that was refused. Whether another can be had."""
        self._lapses_at = 0
        return bool(self._token)

    def _renew(self) -> None:
        try:
            granted = self._grant(self._endpoint.token_address or self._discovered())
        except Outage as outage:
            outage.may_have_heard = False  # The request that needed the token has not left.
            raise
        except Refusal as refusal:
            message = _("No token was granted (HTTP %(status)d). Check client, secret and scope.")
            raise FhirFault(message % {"status": refusal.status}) from None
        token, seconds = str(granted.get("access_token") or ""), str(granted.get("expires_in"))
        if not re.fullmatch(r"[!-~]+", token):
            raise FhirFault(_("The token address answered without a token."))
        life = int(seconds) if re.fullmatch(r"[0-9]{1,9}", seconds) else USUAL_SECONDS
        self._token, self._lapses_at = token, monotonic() + SPENT_SHARE * life

    def _grant(self, address: str) -> Node:
        endpoint, headers = self._endpoint, {}
        form = {"grant_type": "client_credentials", "scope": endpoint.scope}
        if endpoint.authentication == Authentication.SMART:
            form |= {"scope": endpoint.scope or endpoint.usual_scope, **self._asserted(address)}
        else:  # RFC 6749, 2.3.1: the one way that every server must take.
            headers = _basic(quote_plus(endpoint.client), quote_plus(self._secret()))
        form = {name: value for name, value in form.items() if value}
        return self._wire.exchange("POST", address, headers, data=form).json()

    def _asserted(self, audience: str) -> dict[str, str]:
        from portal.interop.fhir.signing import ASSERTION_TYPE, assertion

        signed = assertion(self._secret(), client=self._endpoint.client, audience=audience)
        if not signed:
            raise FhirFault(
                _("SMART needs a private RSA or P-384 key, as a JWK or as DER in base64.")
            )
        return {"client_assertion_type": ASSERTION_TYPE, "client_assertion": signed}

    def _discovered(self) -> str:
        address = f"{self._endpoint.address}/.well-known/smart-configuration"
        try:
            found = self._wire.exchange("GET", address, {}).json().get("token_endpoint")
        except Refusal:
            found = None
        if not isinstance(found, str):
            raise FhirFault(_("The FHIR server does not say where to get a token. Enter that."))
        return found

    def _secret(self) -> str:
        if (secret := secrets.read(self._endpoint.key)) is None:
            raise FhirFault(_("The server has no API key of this name."))
        return secret


def _basic(name: str, password: str) -> dict[str, str]:
    return {"Authorization": f"Basic {b64encode(f'{name}:{password}'.encode()).decode()}"}
