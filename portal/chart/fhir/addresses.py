"""One spelling for each of the ways in which FHIR names a resource."""

import re
from functools import lru_cache
from hashlib import sha256
from urllib.parse import unquote

import orjson
from django.utils.translation import gettext as _

from portal.chart.entries import UUID_PATTERN, Address, Unreadable
from portal.chart.fhir.parsing import packed
from portal.chart.fhir.values import Node, concept, many, name_of, one, string, terms, word

MAX_LENGTH = 250  # Three of these, in Chinese, still fit in one index entry.
_LITERAL = re.compile(r"(?:(.+)/)?([A-Z][A-Za-z]+)/([^/?]+)(?:/_history/[^/]+)?")
_CONDITIONAL = re.compile(r"(?:(.+)/)?([A-Z][A-Za-z]+)\?(identifier|_id)=([^&]+)")
_UUID = re.compile(UUID_PATTERN, re.IGNORECASE)
# Results and orders often share one accession or prescription number.
_CODED = ("code", "medicationCodeableConcept")


def base_of(full_url: str) -> str:
    found = full_url and _LITERAL.fullmatch(full_url)
    return (found[1] or "")[:MAX_LENGTH] if found else ""


def address_of(reference: Node, type_: str, base: str) -> Address | None:
    """Where a Reference points. `type_` is what it is expected to be, for a URN says no type."""
    if text := string(reference, "reference"):
        return (_spelt if len(text) > MAX_LENGTH else _remembered)(text, type_, base)
    names = _by_identifier(type_, one(reference, "identifier"))
    return Address(base, names[0]) if names else None


def _spelt(text: str, type_: str, base: str) -> Address:
    if found := _LITERAL.fullmatch(text):
        return Address(found[1] or base, _by_id(found[2], found[3]))
    if found := _CONDITIONAL.fullmatch(text):
        value = unquote(found[4]).replace("\0", "")
        name = _by_id(found[2], value) if found[3] == "_id" else f"{found[2]}?identifier={value}"
        return Address(found[1] or base, name)
    return Address(base, _by_id(type_, text.removeprefix("urn:uuid:")))


_remembered = lru_cache(maxsize=8192)(_spelt)


def identifiers_of(body: Node, full_url: str) -> list[str]:
    """All that a resource may be called. The first is its identity."""
    type_ = body["resourceType"]
    business = [n for each in many(body, "identifier") for n in _by_identifier(type_, each)]
    located = [_spelt(full_url, type_, "").identifier] if full_url else []
    if id_ := string(body, "id"):
        own = [_by_id(type_, id_)]
    elif business and not base_of(full_url):  # A transaction's URNs are made anew each time.
        own = [
            "&code=".join([business[0], *filter(None, (name_of(concept(body, k)) for k in _CODED))])
        ]
    else:
        own = located or [f"{type_}#{_fingerprint(body)}"]
    names = list(dict.fromkeys(own + located + business))
    if len(names[0]) > MAX_LENGTH:
        raise Unreadable(_("The id is longer than %(limit)d characters.") % {"limit": MAX_LENGTH})
    return [name for name in names if len(name) <= MAX_LENGTH]


def record_number_of(patient: Node) -> Address:
    """The number that the hospital knows a patient by, with its issuer."""

    def preference(identifier: Node) -> tuple[bool, ...]:
        kinds = terms(identifier, "type")
        return (
            word(identifier, "use") in ("old", "temp"),
            not {"mr", "mrn", "病案号", "病历号", "住院号"} & set(kinds),
            not _issuer(identifier),
            bool(kinds),
        )

    numbers = [each for each in many(patient, "identifier") if string(each, "value")]
    best = min(numbers, key=preference, default={})
    return Address(_issuer(best)[:MAX_LENGTH], string(best, "value")[:MAX_LENGTH])


def _by_id(type_: str, id_: str) -> str:
    lower = id_.lower()
    return f"{type_}/{lower if lower == id_ or _UUID.fullmatch(id_) else id_}"


def _by_identifier(type_: str, identifier: Node) -> list[str]:
    if not (value := string(identifier, "value")):
        return []
    issuer = _issuer(identifier)
    names = [f"{type_}?identifier={issuer}|{value}"] if issuer else []
    if not issuer or type_ in ("Patient", "Encounter"):
        names.append(f"{type_}?identifier={value}")
    return names


def _issuer(identifier: Node) -> str:
    return string(identifier, "system") or string(one(identifier, "assigner"), "display")


def _fingerprint(body: Node) -> str:
    content = {key: value for key, value in body.items() if key != "meta"}
    return sha256(packed(content, orjson.OPT_SORT_KEYS)).hexdigest()
