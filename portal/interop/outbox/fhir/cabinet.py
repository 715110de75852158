"""Searching and writing on one server, without trusting it to have understood the question."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from urllib.parse import urlencode

import httpx
import orjson
from django.utils.translation import gettext as _

from portal.chart.entries import Unreadable
from portal.chart.fhir.values import Node, many, one, string
from portal.interop.fhir.client import Server
from portal.interop.fhir.wire import Wire
from portal.interop.outbox.models import Refused

Fits = Callable[[Node], bool]

ID = r"[A-Za-z0-9.-]{1,64}"
LONGEST_OUTCOME, MOST_ISSUES = 2**16, 5
ISSUE_TYPE = re.compile(
    "invalid|structure|required|value|invariant|security|login|unknown|expired|forbidden|suppressed"
    "|processing|not-supported|duplicate|multiple-matches|not-found|deleted|too-long|code-invalid"
    "|extension|too-costly|business-rule|conflict"
)
ELEMENT = re.compile(r"(DocumentReference|Provenance)(\.[a-z][A-Za-z]{1,20}(\[\d{1,3}\])?){1,4}")


class HeedingWire(Wire):
    """Keeps the codes and the elements that a refusal names. Its words may quote the patient."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.issues: list[str] = []
        self._http.event_hooks["response"].append(self._heed)

    def _heed(self, response: httpx.Response) -> None:
        self.issues = []
        if response.is_client_error:
            with suppress(ValueError, Unreadable, httpx.HTTPError):
                self.issues = issues_in(next(response.iter_bytes(LONGEST_OUTCOME), b""))


def issues_in(outcome: bytes) -> list[str]:
    body, found = orjson.loads(outcome), []
    for issue in many(body, "issue") if isinstance(body, dict) else ():
        is_error = string(issue, "severity") in ("error", "fatal")
        if is_error and ISSUE_TYPE.fullmatch(code := string(issue, "code")):
            place = ELEMENT.search(str(issue.get("expression") or issue.get("location")))
            found.append(f"{code} {place[0]}" if place else code)
    return list(dict.fromkeys(found))[:MOST_ISSUES]


def token(system: str, value: str) -> str:
    return "|".join(re.sub(r"([\\|,$])", r"\\\1", part) for part in (system, value))


def reference_to(resource: Node) -> str:
    return f"{resource['resourceType']}/{resource['id']}"


class Cabinet:
    def __init__(self, server: Server) -> None:
        self._server, self.base = server, server.base

    def identified(self, type_: str, system: str, value: str) -> list[Node]:
        query = {"identifier": token(system, value)}
        return self._search(type_, query, _having(system, value))

    def file(self, document: Node) -> str:
        system, value = document["masterIdentifier"].values()
        query = {"identifier": token(system, value)}
        return self._create_once(document, query, _having(system, value))

    def vouch(self, provenance: Node) -> str:
        def fits(found: Node) -> bool:
            tags = many(one(found, "meta"), "tag")
            return any(each.get("code") == tag["code"] for each in tags)

        [tag], [target] = provenance["meta"]["tag"], provenance["target"]
        query = {"target": target["reference"], "_tag": token(tag["system"], tag["code"])}
        return self._create_once(provenance, query, fits)

    def supersede(self, reference: str, *, only_a_draft: bool) -> None:
        """Only its status changes, and only if nobody has changed it since it was read."""
        reply = self._server.send("GET", reference)
        stored = reply.json()
        is_kept = only_a_draft and stored.get("docStatus") != "preliminary"
        if stored.get("status") == "current" and not is_kept:
            version = string(one(stored, "meta"), "versionId")
            unchanged = reply.headers.get("etag") or (version and f'W/"{version}"')
            # Read again, since `json` makes decimals text.
            body = orjson.loads(reply.content) | {"status": "superseded"}
            self._server.send("PUT", reference, body, {"If-Match": unchanged} if unchanged else {})

    def _create_once(self, resource: Node, query: Mapping[str, str], fits: Fits) -> str:
        """The search covers a server that ignores the condition; the condition, a race."""
        type_ = resource["resourceType"]
        if not (found := self._search(type_, query, fits)):
            reply = self._server.send("POST", type_, resource, {"If-None-Exist": urlencode(query)})
            made = re.search(rf"\b{type_}/{ID}", reply.headers.get("location", ""))
            if reply.status == httpx.codes.CREATED and made:
                return made[0]
            found = self._search(type_, query, fits)
        if not found:
            raise Refused(_("The FHIR server took the %s, but does not have it.") % type_)
        return reference_to(found[0])

    def _search(self, type_: str, query: Mapping[str, str], fits: Fits) -> list[Node]:
        """HAPI answers a repeated search from its cache unless told not to."""
        headers = {"Cache-Control": "no-cache"}
        bundle = self._server.send("GET", f"{type_}?{urlencode(query)}", headers=headers).json()
        listed = (one(entry, "resource") for entry in many(bundle, "entry"))
        found = {string(each, "id"): each for each in listed if each.get("resourceType") == type_}
        is_sound = all(re.fullmatch(ID, id_) and fits(each) for id_, each in found.items())
        if bundle.get("resourceType") != "Bundle" or not is_sound:
            message = _("The FHIR server cannot search for a %(type)s by %(parameters)s.")
            raise Refused(message % {"type": type_, "parameters": ", ".join(query)})
        return list(found.values())


def _having(system: str, value: str) -> Fits:
    def fits(resource: Node) -> bool:
        identifiers = (*many(resource, "identifier"), one(resource, "masterIdentifier"))
        return any(
            (each.get("system"), each.get("value")) == (system, value) for each in identifiers
        )

    return fits
