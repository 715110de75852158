"""SMART App Launch 2, from within the record system. Authlib checks the ID token's claims.

The access token reads the numbers of the patient, the stay and the person, and is not kept.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Any
from urllib.parse import quote_plus, urljoin

from authlib.oauth2.rfc6749.parameters import prepare_grant_uri
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from authlib.oidc.core import CodeIDToken
from django.utils.translation import gettext as _
from joserfc import jwt

from governance import secrets
from portal.chart.entries import Address, Unreadable
from portal.chart.fhir.values import Node, one, string
from portal.interop.fhir.faults import FhirFault, Refusal
from portal.interop.fhir.wire import Wire
from portal.interop.launch import recognising
from portal.interop.launch.arrivals import Arrival, BadLaunch
from portal.interop.launch.keys import ALGORITHMS, LEEWAY_SECONDS, TOKEN_FAULTS, key_set
from portal.interop.launch.models import SmartLaunch, is_secure
from portal.interop.launch.spending import is_first_use

SECONDS = 5
ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")


@dataclass(frozen=True, slots=True)
class Attempt:
    """What the browser keeps while it is at the authorisation server."""

    door: str
    state: str = field(default_factory=token_urlsafe)
    nonce: str = field(default_factory=token_urlsafe)
    verifier: str = field(default_factory=token_urlsafe)


def begin(iss: str, launch: str, back: str) -> tuple[str, Attempt]:
    """Where to send the browser. No request leaves for a server that is not approved."""
    doors = (each for each in SmartLaunch.in_force() if each.address == iss.rstrip("/"))
    if (door := next(doors, None)) is None:
        raise BadLaunch(_("This record system has no approved link here."))
    if not launch:
        raise BadLaunch(_("Open the patient from the record system."))
    attempt = Attempt(str(door.id))
    with _speaking_to(door) as wire:
        server = _configuration(door, wire)
    address: str = prepare_grant_uri(
        server["authorization_endpoint"],
        client_id=door.client,
        response_type="code",
        redirect_uri=back,
        scope=_scope(door, server),
        state=attempt.state,
        aud=iss,
        launch=launch,
        nonce=attempt.nonce,
        code_challenge=create_s256_code_challenge(attempt.verifier),
        code_challenge_method="S256",
    )
    return address, attempt


def arrival_by(attempt: Attempt, query: Mapping[str, str], back: str) -> Arrival:
    door = SmartLaunch.in_force().filter(id=attempt.door).first()
    if door is None:
        raise BadLaunch(_("This record system has no approved link here."))
    if not is_first_use("state", attempt.state):
        raise BadLaunch(_("The link has been used. Open the patient from the record system again."))
    if not query.get("code"):
        cause = re.sub(r"[^a-z_]", "", query.get("error", ""))[:40] or "code"
        raise BadLaunch(_("The record system did not authorise the launch (%s).") % cause, door)
    with _speaking_to(door) as wire:
        server = _configuration(door, wire)
        if query.get("iss", server["issuer"]) != server["issuer"]:  # RFC 9207.
            raise FhirFault(_("The answer came from another authorisation server."))
        form = {"code": query["code"], "redirect_uri": back, "code_verifier": attempt.verifier}
        granted = _exchange(door, wire, server, form)
        user = _user(door, granted, server, _get(wire, server["jwks_uri"]), attempt.nonce)
        return _Context(door, wire, granted).arrival(user)


@contextmanager
def _speaking_to(door: SmartLaunch) -> Iterator[Wire]:
    try:
        with closing(Wire(SECONDS)) as wire:
            yield wire
    except FhirFault as fault:
        raise BadLaunch(fault, door) from None
    except (Unreadable, ValueError):  # Its words may quote the answer.
        raise BadLaunch(_("The answer is not FHIR in JSON. Check the address."), door) from None


def _get(wire: Wire, address: str, token: str = "") -> Node:
    return wire.exchange(
        "GET", address, {"Authorization": f"Bearer {token}"} if token else {}
    ).json()


def _configuration(door: SmartLaunch, wire: Wire) -> Node:
    """Asked each time, so that the server's keys can change without a word to us."""
    server = _get(wire, f"{door.address}/.well-known/smart-configuration")
    if lacking := [name for name in (*ENDPOINTS, "issuer") if not string(server, name)]:
        raise FhirFault(_("The server's SMART configuration lacks %s.") % ", ".join(lacking))
    endpoints = {name: urljoin(door.address, string(server, name)) for name in ENDPOINTS}
    if not all(map(is_secure, endpoints.values())):
        raise FhirFault(_("Use HTTPS: this server says who a person is."))
    return server | endpoints


def _scope(door: SmartLaunch, server: Node) -> str:
    types = ["patient/Patient", "patient/Encounter"] * bool(door.issuer)
    types += ["user/Practitioner", "user/PractitionerRole"]
    read = "r" if "permission-v2" in str(server.get("capabilities")) else "read"
    return " ".join(["launch", "openid", "fhirUser", *(f"{each}.{read}" for each in types)])


def _exchange(door: SmartLaunch, wire: Wire, server: Node, form: dict[str, str]) -> Node:
    form, auth = form | {"grant_type": "authorization_code"}, None
    if not door.key:
        form["client_id"] = door.client
    elif secret := secrets.read(door.key):
        auth = quote_plus(door.client), quote_plus(secret)  # RFC 6749, 2.3.1.
    else:
        raise FhirFault(_("The server has no API key of this name."))
    try:
        return wire.exchange("POST", server["token_endpoint"], {}, data=form, auth=auth).json()
    except Refusal as refusal:
        message = _("No token was granted (HTTP %(status)d). Check client, secret and scope.")
        raise FhirFault(message % {"status": refusal.status}) from None


def _user(door: SmartLaunch, granted: Node, server: Node, keys: Node, nonce: str) -> str:
    expected = {
        "client_id": door.client,
        "nonce": nonce,
        "access_token": granted.get("access_token"),
    }
    try:
        token = jwt.decode(string(granted, "id_token"), key_set(keys), ALGORITHMS)
        options: Any = {"iss": {"essential": True, "values": [server["issuer"]]}}
        CodeIDToken(token.claims, token.header, options, expected).validate(leeway=LEEWAY_SECONDS)
    except TOKEN_FAULTS as fault:
        message = _("The ID token is missing or was not accepted (%s).")
        raise FhirFault(message % getattr(fault, "claim", type(fault).__name__)) from None
    if "/" not in (user := string(token.claims, "fhirUser")):
        raise FhirFault(_("The ID token does not name the person in fhirUser."))
    return user


@dataclass(frozen=True, slots=True)
class _Context:
    door: SmartLaunch
    wire: Wire
    granted: Node

    def arrival(self, user: str) -> Arrival:
        door, stay = self.door, []
        if not (patient := self._named("Patient", string(self.granted, "patient"))):
            raise BadLaunch(_("Open the patient from the record system."))
        if encounter := self._named("Encounter", string(self.granted, "encounter")):
            stay = recognising.names_of_stay(encounter, self._numbers(encounter))
        names = recognising.names_of_patient(door, patient, self._numbers(patient))
        return Arrival(door, self._staff_number(user), names, stay)

    def _staff_number(self, user: str) -> str:
        own, resource = self._named("Practitioner", user), {}
        if role := self._named("PractitionerRole", user):
            resource = self._read(role)
            if number := recognising.staff_number(self.door, user, resource):
                return number
            user = string(one(resource, "practitioner"), "reference")
            own = self._named("Practitioner", user)
        resource = self._read(own) if own and self.door.staff_issuer else {}
        return recognising.staff_number(self.door, user, resource)

    def _named(self, type_: str, id_: str) -> Address | None:
        found = recognising.located(self.door, type_, id_)
        return found if found and re.fullmatch(r"\w+/\w[-\w.]*", found.identifier) else None

    def _numbers(self, address: Address) -> Node:
        return self._read(address) if self.door.issuer else {}

    def _read(self, address: Address) -> Node:
        type_, token = address.identifier.partition("/")[0], string(self.granted, "access_token")
        resource = _get(self.wire, "/".join(address), token)
        if string(resource, "resourceType") != type_:
            raise FhirFault(_("The answer is not FHIR in JSON. Check the address."))
        return resource
