"""One resource from the server: what it is called, what it needs, and what it is about."""

import re
from collections.abc import Iterable
from functools import lru_cache

from portal.chart.fhir.addresses import address_of, identifiers_of
from portal.chart.fhir.parsing import packed
from portal.chart.fhir.values import Node, many, one, string, word
from portal.interop.fhir.kinds import COMPANIONS

CHARTED_NEEDS = ("Patient", "Encounter", "MedicationRequest")
NEEDS = frozenset({*COMPANIONS, *CHARTED_NEEDS, "Binary"})
_POINTER = re.compile(rb'"(?:reference|url|questionnaire)":"([^"\\]{1,500})"')


class Sent:
    """Making one raises `Unreadable` where even this much cannot be read."""

    __slots__ = ("about", "base", "body", "key", "names", "needs", "raw", "type")

    def __init__(self, body: Node, base: str) -> None:
        self.body, self.base, self.type = body, base, string(body, "resourceType")
        self.raw = packed(body)
        self.names = identifiers_of(body, "")
        self.key = self.names[0]
        self.about = self.keys_of(self._topics())
        self.needs = {key for text in _POINTER.findall(self.raw) if (key := _needed(text, base))}
        self.needs.update(self.keys_of(many(body, "derivedFrom")[:1]) if self.is_result else ())

    @property
    def is_result(self) -> bool:
        return self.type == "Observation"

    @property
    def is_companion(self) -> bool:
        return self.type in (*COMPANIONS, "CareTeam") or (self.is_result and bool(self.about))

    @property
    def subject(self) -> str:
        return self.key_of(one(self.body, "subject") or one(self.body, "patient"), "Patient")

    def key_of(self, reference: Node, type_: str = "") -> str:
        """Nothing, for a reference that is empty or to another server."""
        address = address_of(reference, type_, self.base)
        is_ours = address and (address.issuer == self.base or address.is_universal)
        return address.identifier if address and is_ours else ""

    def keys_of(self, references: Iterable[Node]) -> list[str]:
        return list(filter(None, map(self.key_of, references)))

    def linked(self, how: str) -> list[Node]:
        """The other records of a patient, such as those that it is "replaced-by"."""
        links = many(self.body, "link") if self.type == "Patient" else []
        return [one(link, "other") for link in links if word(link, "type") == how]

    def _topics(self) -> list[Node]:
        """Resources that do not point here, and yet read differently with this one beside them."""
        match self.type:
            case "RelatedPerson":
                return [one(self.body, "patient")]
            case "PractitionerRole":
                return [one(self.body, "practitioner")]
            case "CareTeam":
                return [one(self.body, "encounter")]
            case "Observation" if self.body.keys() & {"valueCodeableConcept", "valueString"}:
                return many(self.body, "hasMember")  # An isolate names its susceptibilities.
        return self.linked("replaced-by")


def type_of(key: str) -> str:
    return key.partition("/")[0].partition("?")[0]


@lru_cache(maxsize=4096)
def _needed(text: bytes, base: str) -> str:
    address = address_of({"reference": text.decode()}, "", base)
    if address and address.issuer == base and type_of(address.identifier) in NEEDS:
        return address.identifier
    return ""
