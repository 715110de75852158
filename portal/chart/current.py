"""A chart as it stands: the last version of each fact, with its links followed.

Callers have checked the right to read it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from math import inf
from operator import itemgetter
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

import orjson
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from governance import statements
from knowledge.facts import Fact, Kind, Status
from knowledge.text.extraction.repeats import QUOTED_DAYS, new_history, new_measurements
from portal.chart.codes.resolving import Mappings, in_force
from portal.chart.entries import Diagnosis
from portal.chart.models import FactVersion, FactVersions
from portal.chart.rows import Decoder, Row, columns_of, diagnoses_of, rows_of
from portal.chart.stays import Stays

CLOSABLE = (Kind.REPORT, Kind.PROCEDURE, Kind.NOTE, Kind.ALLERGY)
_SELF_CONTAINED = frozenset({Kind.OBSERVATION, Kind.MEDICINE})


class Chart:
    def __init__(self, patient_id: UUID, zone: ZoneInfo) -> None:
        self.patient_id = patient_id
        self._decoder = Decoder(zone)
        self.samples: dict[int, Fact] | None = None  # Of each label, once a read is narrowed.

    @cached_property
    def versions(self) -> FactVersions:
        return _versions(self.patient_id)

    @cached_property
    def stays(self) -> Stays:
        return Stays(self.patient_id)

    def of(self, kinds: Collection[Kind] | None = None, encounter: str | None = None) -> list[Fact]:
        stay = self.stays.whole(encounter) if encounter is not None else None
        if encounter is not None and not stay:
            return []
        facts = new_measurements(
            self.decoded(self._rows(tuple(Kind if kinds is None else kinds), stay))
        )
        return [fact for fact in facts if fact.encounter == stay] if stay else facts

    def _rows(self, kinds: Collection[Kind], stay: str | None) -> Iterable[Row]:
        asked = self.patient_id, tuple(kinds)
        if stay is None:
            return map(Row._make, statements.rows(_of_kinds, *asked))
        start, end = self.stays[stay].start, self.stays[stay].end
        period: tuple[datetime, ...] = (
            (start - timedelta(days=2), end + timedelta(days=1)) if start and end else ()
        )
        if period and Kind.OBSERVATION in kinds:  # With the results that its notes may quote.
            period = (*period, period[0] - timedelta(days=QUOTED_DAYS))
        others = self.stays.links_to_others(stay)
        return map(Row._make, statements.rows(_near_stay, *asked, others, *period))

    def read(self, versions: FactVersions) -> list[Fact]:
        return self.decoded(rows_of(versions))

    def decoded(self, rows: Iterable[Row]) -> list[Fact]:
        """In the order of arrival; then what notes state, in the order in which they do."""
        facts: list[Fact] = []
        told: list[tuple[float, Fact]] = []
        for row in rows:
            is_plain = row.kind in _SELF_CONTAINED and not row.is_extract
            for fact in (self.placed(row),) if is_plain else self._linked(row):
                if fact.extracted_from:
                    told.append((row.at or -inf, fact))
                else:
                    facts.append(fact)
        return facts + [fact for _, fact in sorted(told, key=itemgetter(0))]

    def _linked(self, row: Row) -> Iterator[Fact]:
        """None, one or several facts, by what the rest of the chart says of this row."""
        if row.kind == Kind.PATIENT:
            yield self._decoder.fact(row)
        elif row.kind == Kind.ENCOUNTER:
            if stay := self.stays.whole(row.fact_id):
                yield self._decoder.fact(row, stay)
        elif row.kind == Kind.CONDITION and not row.is_extract:
            yield from self._as_diagnosed(row, self.placed(row))
        elif not is_closed(row, self.closed):
            yield self.placed(row)
        elif row.kind == Kind.NOTE:
            yield replace(self.placed(row), status=Status.SUPERSEDED)

    def placed(self, row: Row) -> Fact:
        stay = self.stays.linked(row.issuer, row.encounter)
        stay = stay or self.stays.during(self._decoder.at(row))
        fact = self._decoder.fact(row, stay)
        return self._mappings.resolved(fact) if self.stays.edition[1] else fact

    @cached_property
    def _mappings(self) -> Mappings:
        return in_force(*self.stays.edition)

    def _as_diagnosed(self, row: Row, condition: Fact) -> list[Fact]:
        """A condition is read once for each part that an encounter gives it."""
        parts: dict[tuple[str | None, str], int | None] = {}
        for stay, listed in (d for name in names_of(row) for d in self.diagnoses.get(name, ())):
            is_own = stay == condition.encounter and condition.category != "problem"
            key = stay, listed.category or (condition.category if is_own else "encounter")
            parts[key] = parts.get(key) or listed.rank
        is_listed_elsewhere = row.encounter and condition.encounter not in {s for s, _ in parts}
        if not parts or is_listed_elsewhere or condition.category != "encounter":
            parts.setdefault((condition.encounter, condition.category), condition.rank)
        return [
            replace(condition, encounter=s, category=c, rank=rank) for (s, c), rank in parts.items()
        ]

    @cached_property
    def diagnoses(self) -> dict[str, list[tuple[str, Diagnosis]]]:
        return self.diagnoses_from(statements.rows(listing_diagnoses, self.patient_id))

    def diagnoses_from(self, listing: Iterable[Any]) -> dict[str, list[tuple[str, Diagnosis]]]:
        found = defaultdict(list)
        for _, id_, data in listing:
            if stay := self.stays.whole(str(id_)):
                for each in diagnoses_of(orjson.loads(data)):
                    # The principal diagnosis of a part is not that of the stay.
                    rank = each.rank if stay == str(id_) else None
                    found[each.condition].append((stay, each._replace(rank=rank)))
        return found

    @cached_property
    def closed(self) -> set[str]:
        return _closed_by(statements.rows(_closing, self.patient_id))[self.patient_id]


def _versions(patient_id: UUID) -> FactVersions:
    return FactVersion.objects.filter(patient=patient_id).current().order_by("id")


def _of_kinds(patient_id: UUID, kinds: Collection[Kind]) -> QuerySet[FactVersion, Any]:
    return columns_of(_versions(patient_id).filter(kind__in=kinds))


def _near_stay(
    patient_id: UUID, kinds: Collection[Kind], others: list[str], *period: datetime
) -> QuerySet[FactVersion, Any]:
    """Less what cannot be the stay's. It may list a condition that was recorded in another."""
    mine = ~Q(encounter__in=statements.any_of(others))
    near = mine | Q(kind__in=[Kind.ENCOUNTER, Kind.CONDITION])
    if period:
        outside = Q(at__lt=period[0]) | Q(at__gt=period[1])
        near &= ~Q(outside, encounter="", kind__in=_SELF_CONTAINED)
    if len(period) > 2:
        near |= Q(kind=Kind.OBSERVATION, at__gte=period[2], at__lte=period[1])
    return columns_of(_versions(patient_id).filter(near, kind__in=kinds))


def listing_diagnoses(*patient_ids: UUID) -> QuerySet[FactVersion, Any]:
    encounters = FactVersion.objects.filter(patient__in=patient_ids, kind=Kind.ENCOUNTER).current()
    listing = encounters.filter(data__has_key="diagnoses").order_by("id")
    return listing.values_list("patient", "fact_id", Cast("data", TextField()))


def closed_in(patient_ids: Collection[UUID]) -> dict[UUID, set[str]]:
    """The orders that have been answered and the notes that have been replaced."""
    if len(patient_ids) == 1:
        return _closed_by(statements.rows(_closing, *patient_ids))
    return _closed_by(_closing(*patient_ids))


def _closing(*patient_ids: UUID) -> QuerySet[FactVersion, Any]:
    closing = FactVersion.objects.filter(~Q(closes=[]), patient__in=patient_ids).current()
    return closing.values_list("patient", "identifier", "closes")


def _closed_by(closing: Iterable[tuple[UUID, str, list[str]]]) -> dict[UUID, set[str]]:
    closed = defaultdict(set)
    for patient_id, identifier, closes in closing:
        closed[patient_id].update(set(closes) - {identifier})
    return closed


def is_closed(row: Row, closed: set[str]) -> bool:
    return not row.is_confirmed and not closed.isdisjoint(names_of(row))


def names_of(row: Row) -> list[str]:
    return [row.identifier, *row.aliases]


def without_repeats(facts: Iterable[Fact]) -> list[Fact]:
    """Every note repeats the history. Keep those entered or confirmed, else the last stated."""
    listed = new_history(facts)
    best: dict[tuple[str, str, bool], Fact] = {}
    for fact in sorted((f for f in listed if f.kind is Kind.ALLERGY), key=_weight):
        best[_subject(fact)] = fact
    return [
        fact
        for fact in listed
        if fact.kind is not Kind.ALLERGY or not fact.extracted_from or best[_subject(fact)] is fact
    ]


def _subject(allergy: Fact) -> tuple[str, str, bool]:
    name = allergy.name.casefold() if allergy.category == "allergen" else ""
    return allergy.category, name, allergy.status in (Status.REFUTED, Status.RESOLVED)


def _weight(allergy: Fact) -> tuple[bool, bool, float]:
    time = allergy.at.time.timestamp() if allergy.at else -float("inf")
    return not allergy.extracted_from, bool(allergy.text), time
