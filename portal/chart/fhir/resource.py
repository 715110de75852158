"""A resource in its surroundings: what its references point to, and the zone of its times."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Any

from django.utils.translation import gettext as _

from knowledge.facts import Fact, Kind, Moment
from portal.chart.entries import UNFILED, Address, Unreadable
from portal.chart.fhir.addresses import address_of
from portal.chart.fhir.export import MEMBER, RELATIVE, Export, Staged
from portal.chart.fhir.values import (
    Node,
    concept,
    display,
    joined,
    many,
    name_of,
    named,
    one,
    person_name,
    remarks,
    string,
)
from portal.chart.times import moment_of

Recall = Callable[[Address], Node | None]  # Finds what an earlier import brought.


@dataclass(slots=True)
class Resource:
    staged: Staged
    body: Node  # That of `staged`, or of a resource that it contains.
    export: Export
    zone: tzinfo
    recall: Recall | None = None

    @property
    def type(self) -> str:
        return string(self.body, "resourceType")

    def fact(self, kind: Kind, name: str, **values: Any) -> Fact:
        if not name and kind not in (Kind.PATIENT, Kind.ENCOUNTER):
            raise Unreadable(_("It does not say what it is about: it has no code or name."))
        if "comment" not in values:
            values["comment"] = remarks(self.body)
        return Fact(source=UNFILED, kind=kind, name=name, **values)

    def moment(self, node: Node, *keys: str) -> Moment | None:
        """The first of these elements that has a time."""
        for key in keys:
            if key in node and (moment := moment_of(string(node, key), self.zone)):
                return moment
        return None

    def period(self, node: Node, key: str) -> tuple[Moment | None, Moment | None]:
        if not (period := one(node, key)):
            return None, None
        return self.moment(period, "start"), self.moment(period, "end")

    def when(self, choice: str, *otherwise: str) -> tuple[Moment | None, Moment | None]:
        """The start and end that a choice element gives, such as effective[x]."""
        start, end = self.period(self.body, f"{choice}Period")
        at = self.moment(self.body, f"{choice}DateTime", f"{choice}Instant") or start
        return at or self.moment(self.body, *otherwise), end

    def address(self, reference: Node, type_: str) -> Address | None:
        return address_of(reference, type_, self.staged.base) if reference else None

    def candidates(self, address: Address | None) -> list[Staged]:
        return self.export.find(address, self.staged.scope, self.staged.folder) if address else []

    def subject(self) -> Node:
        return one(self.body, "subject") or one(self.body, "patient")

    def contained(self, reference: Node) -> "Resource | None":
        if (text := string(reference, "reference")).startswith("#"):
            for body in many(self.staged.body, "contained"):
                if string(body, "id") == text[1:]:
                    return replace(self, body=body)
        return None

    def find(self, reference: Node, type_: str) -> "Resource | None":
        """The resource meant: contained, in this import, or from an earlier one."""
        if not reference:
            return None
        if string(reference, "reference").startswith("#"):
            return self.contained(reference)
        if not (address := self.address(reference, type_)):
            return None
        if found := self._among(address):
            found.refuse_modifiers()
            return found
        body = self.recall(address) if self.recall else None
        return replace(self, body=body) if body else None

    def group(self) -> "Resource | None":
        """The observation that has this one as a member."""
        return self._among(Address(self.staged.base, MEMBER + self.staged.identifiers[0]))

    def relatives(self) -> list[Node]:
        """The RelatedPersons in this import who name this patient."""
        names = (Address(self.staged.base, RELATIVE + each) for each in self.staged.identifiers)
        return [staged.body for name in names for staged in self.candidates(name)]

    def link(self, reference: Node, type_: str) -> str:
        """The identifier of what a reference means, or nothing if that is of another type."""
        if (text := string(reference, "reference")).startswith("#"):
            return self.staged.identifiers[0] + text
        address = self.address(reference, type_)
        if not address or not address.identifier.startswith(type_):
            return ""
        meant, subject = self.candidates(address), self.body.get("subject")
        if subject and len(meant) == 1 and meant[0].body.get("subject") == subject:
            return meant[0].identifiers[0]  # As nearly always, and in half the time.
        found = self._among(address)
        return found.staged.identifiers[0] if found else address.identifier

    def links(self, key: str, type_: str) -> tuple[str, ...]:
        if key not in self.body:
            return ()
        return tuple(filter(None, (self.link(each, type_) for each in many(self.body, key))))

    def title(self, reference: Node, type_: str) -> str:
        """The name of a person, a place or a condition that is only mentioned."""
        if not reference:
            return ""
        if shown := string(reference, "display"):
            return shown
        try:
            meant = self.candidates(self.address(reference, type_))
            if len(meant) == 1 and meant[0].title and "#" not in string(reference, "reference"):
                return meant[0].title
            found = self.find(reference, type_)
            return found._title() if found else ""
        except Unreadable:
            return ""  # A doubt about who wrote a result is no reason to lose the result.

    def people(self, *references: Node) -> str:
        return joined([self.title(each, "Practitioner") for each in references])

    def reason(self) -> str:
        cited = (self.title(each, "Condition") for each in many(self.body, "reasonReference"))
        return joined([named(self.body, "statusReason"), named(self.body, "reasonCode"), *cited])

    def refuse_modifiers(self) -> None:
        if self.staged.may_be_modified and (extension := _modifier(self.body)):
            message = _("It has a modifierExtension that may change its meaning: %(url)s")
            raise Unreadable(message % {"url": string(extension, "url")[:200]})

    def _title(self) -> str:
        title = self._own_title()
        if self.body is self.staged.body and not self.subject():
            self.staged.title = title
        return title

    def _own_title(self) -> str:
        if isinstance(self.body.get("name"), str):
            return string(self.body, "name")
        if self.type == "PractitionerRole":
            return string(one(self.body, "practitioner"), "display")
        if self.type == "Specimen":
            return display(concept(self.body, "type"))
        return person_name(self.body) or name_of(concept(self.body, "code"))

    def _among(self, address: Address) -> "Resource | None":
        everyone, found = self.candidates(address), []
        for staged in everyone:
            other = Resource(staged, staged.body, self.export, self.zone, self.recall)
            if self._may_share_patient(other):
                found.append(other)
        if everyone and not found and everyone[0].scope == self.staged.scope:
            message = _("It refers to %(name)s, which belongs to another patient.")
            raise Unreadable(message % {"name": address.identifier})
        is_vague = len(found) > 1 and not address.is_universal and not found[0].subject()
        if is_vague and any(_content(each.body) != _content(found[0].body) for each in found):
            message = _("Several different resources in this import are called %(name)s.")
            raise Unreadable(message % {"name": address.identifier})
        return found[-1] if found else None

    def _may_share_patient(self, other: "Resource") -> bool:
        if not ((theirs := other.subject()) and (ours := self.subject())):
            return True
        if ours.get("reference") == theirs.get("reference"):
            return True
        addresses = self.address(ours, "Patient"), other.address(theirs, "Patient")
        patients = self.candidates(addresses[0]), other.candidates(addresses[1])
        if all(patients):
            ids = [{name for each in side for name in each.identifiers} for side in patients]
            return bool(ids[0] & ids[1])
        names = {address.identifier for address in addresses if address}
        return len(names) < 2 or any("?" in name for name in names)


def _content(body: Node) -> Node:
    return {key: value for key, value in body.items() if key != "meta"}


def _modifier(value: object) -> Node | None:
    if isinstance(value, dict):
        return one(value, "modifierExtension") or _modifier(list(value.values()))
    return next(filter(None, map(_modifier, value)), None) if isinstance(value, list) else None
