"""What a chart already holds of the facts that a message names."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import tzinfo
from uuid import UUID

from django.db.models import Q

from governance.privacy import identifiers
from knowledge.facts import Fact, Kind
from portal.chart.entries import UNFILED, Address, Entry, Stamp
from portal.chart.models import FactVersion, FactVersions, Twin
from portal.chart.notes import found_in
from portal.chart.rows import diagnoses_of, fact_of, row_of
from portal.chart.writing.versions import heads_by_id

PREFIX = "HL7/"


def address_of(kind: Kind, name: str, patient_id: UUID) -> Address:
    """A sender's numbers are trusted within one chart only: many count from 1 each day.

    A result is found by its identifier, which a merge must leave true. The others are few, and
    are found by their aliases.
    """
    own = "" if kind is Kind.OBSERVATION else f"@{patient_id}"
    return Address(f"hl7:{patient_id}", f"{PREFIX}{name}{own}")


@dataclass(slots=True, eq=False)
class Held:
    """A fact's last version, as the entry that would write it again."""

    fact_id: UUID | None  # None until it is written.
    entry: Entry

    def earlier(self, zone: tzinfo) -> list[Fact]:
        versions = FactVersion.objects.filter(fact_id__in=[self.fact_id])
        return [_entry(each, zone).fact for each in versions]


class Holdings:
    """Of one chart, by name."""

    def __init__(self, patient_id: UUID, zone: tzinfo) -> None:
        self.patient_id, self.zone = patient_id, zone
        self._named: dict[str, list[Held]] = defaultdict(list)

    def fetch(
        self, kinds: Collection[Kind], names: Iterable[tuple[Kind, str]], families: Collection[str]
    ) -> None:
        """A name finds its fact also where another system sent that first."""
        own = {address_of(kind, name, self.patient_id).identifier: name for kind, name in names}
        twins = Twin.objects.filter(identifier__in=own, issuer=f"hl7:{self.patient_id}")
        paired = {each.fact_id: each for each in twins}
        aliased = Q(kind__in=kinds, aliases__overlap=[*own.values(), *families])
        found = FactVersion.objects.filter(patient=self.patient_id, found_in=None)
        found = found.filter(Q(identifier__in=own) | Q(fact_id__in=paired) | aliased)
        for held in load(found, self.zone):
            if twin := paired.get(held.fact_id) if held.fact_id else None:
                held.entry.address = Address(twin.issuer, twin.identifier)
                held.entry.stamp = Stamp(twin.revision, twin.changed_at)
            self.file(held, own.get(held.entry.address.identifier, ""))

    def file(self, held: Held, *names: str) -> None:
        for name in {*names, *held.entry.aliases} - {""}:
            if held not in self._named[name]:
                self._named[name].append(held)

    def called(self, names: Iterable[str]) -> list[Held]:
        return list(dict.fromkeys(held for name in names for held in self._named.get(name, ())))


def load(versions: FactVersions, zone: tzinfo) -> list[Held]:
    if not (rows := list(versions.heads().order_by("id"))):
        return []
    heads = heads_by_id([row.fact_id for row in rows])
    stamps = {head.fact_id: head.age.stamp for head in heads}
    return [Held(r.fact_id, replace(_entry(r, zone), stamp=stamps[r.fact_id])) for r in rows]


def with_dependants(entry: Entry, fact_id: UUID | None, zone: tzinfo) -> Entry:
    """A version that came without the facts found in it would withdraw them."""
    if entry.is_withdrawn:
        return entry
    if entry.fact.kind is Kind.NOTE:
        return replace(entry, dependants=found_in(entry.fact))
    if not fact_id or entry.address.identifier.startswith(PREFIX):
        return entry
    inside = [_entry(row, zone) for row in FactVersion.objects.filter(found_in=fact_id).current()]
    whole = entry.address.identifier
    own = (Address("", each.address.identifier.removeprefix(whole)) for each in inside)
    return replace(
        entry, dependants=tuple(replace(e, address=a) for e, a in zip(inside, own, strict=True))
    )


def _entry(row: FactVersion, zone: tzinfo) -> Entry:
    listed = row.data.get("identifiers", ())
    return Entry(
        fact=replace(fact_of(row_of(row), zone), source=UNFILED),
        address=Address(row.issuer, row.identifier),
        aliases=tuple(row.aliases),
        is_amended=bool(row.data.get("amended")),
        is_withdrawn=row.is_withdrawn,
        patient_id=row.patient_id,
        record=Address(*row.data.get("record", ("", ""))),
        identifiers=tuple(identifiers.Identifier(identifiers.Kind(k), t) for k, t in listed),
        encounter=row.encounter,
        closes=tuple(row.closes),
        diagnoses=tuple(diagnoses_of(row.data)),
    )
