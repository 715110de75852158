"""Which whole stay or visit a fact belongs to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from itertools import zip_longest
from typing import Any
from uuid import UUID

from governance import statements
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Moment
from portal.chart.codes.models import Edition
from portal.chart.entries import Address
from portal.chart.models import FactVersion
from portal.chart.times import end_of

FOREVER = datetime(9000, 1, 1, tzinfo=UTC)
Name = tuple[UUID, str]  # A patient, and what a system calls one of their stays.
# A pasted note links to an encounter by our own id. Wholes come before their parts.
# Every read begins with this statement, so it also asks which mappings of codes are in force.
_ENCOUNTERS = f"""
    SELECT p.id, e.id::text, e.part_of_id::text, e.kind,
        date_part('epoch', e.start), date_part('epoch', e.end), e.is_open,
        f.issuer, array_remove(ARRAY[e.id::text, f.identifier] || f.aliases, NULL),
        p.organisation_id, m.stamp
    FROM {Patient._meta.db_table} p
    LEFT JOIN {Edition._meta.db_table} m ON m.organisation_id = p.organisation_id
    LEFT JOIN {Encounter._meta.db_table} e ON e.patient_id = p.id AND NOT e.is_withdrawn
    LEFT JOIN {FactVersion._meta.db_table} f ON f.fact_id = e.id AND f.version = e.version
    WHERE p.id = {{}}
    ORDER BY e.part_of_id IS NOT NULL, f.id
"""
_OF_ONE, _OF_MANY = _ENCOUNTERS.format("%(patient)s"), _ENCOUNTERS.format("ANY (%(patients)s)")


def encounters_in(patient_ids: Sequence[UUID]) -> list[Any]:
    """Rows for `Stays`, each beginning with its patient."""
    return statements.execute(_OF_MANY, {"patients": list(patient_ids)})


class Directory:
    """The ids that a patient's encounters go by in the systems that sent them."""

    def __init__(self) -> None:
        self._ids: dict[str, list[tuple[str, str]]] = defaultdict(list)

    def add(self, id_: str, issuer: str, *identifiers: str) -> None:
        for identifier in identifiers:
            self._ids[identifier].append((issuer, id_))

    def find(self, link: Address) -> str | None:
        """A laboratory links to the ward's encounters, so another issuer's will do."""
        if not (known := self._ids.get(link.identifier)):
            return None
        return next((id_ for issuer, id_ in known if issuer == link.issuer), known[0][1])

    def meaning_only(self, ids: set[str]) -> list[str]:
        return [name for name, known in self._ids.items() if all(i in ids for _, i in known)]


@dataclass(slots=True)
class Stay:
    id: str
    kind: str
    start: datetime | None
    end: datetime | None


class Stays:
    """One patient's encounters."""

    def __init__(self, patient_id: UUID, fetched: Sequence[Any] = ()) -> None:
        self._whole: dict[str, str] = {}
        self._stays: dict[str, Stay] = {}
        self._directory = Directory()
        encounters = fetched or statements.execute(_OF_ONE, {"patient": patient_id})
        self.edition: tuple[UUID | None, UUID | None] = (None, None)  # The organisation's.
        for _, id_, whole, kind, start, end, is_open, issuer, identifiers, *edition in encounters:
            self.edition = edition[0], edition[1]
            if id_ is None:
                break
            self._add(
                Stay(id_, kind, _time(start), FOREVER if is_open else _time(end)), whole or id_
            )
            self._directory.add(id_, issuer, *identifiers)
        self._periods = self._stays_by_precedence()
        self.linked = cache(self._linked)

    def __getitem__(self, id_: str) -> Stay:
        return self._stays[id_]

    def whole(self, id_: str) -> str | None:
        return self._whole.get(id_)

    def during(self, moment: Moment | None) -> str | None:
        if not moment or moment.precision not in ("minute", "day"):
            return None
        first, last = moment.time, end_of(moment)
        return next(
            (id_ for id_, start, end in self._periods if start <= last and first <= end), None
        )

    def links_to_others(self, id_: str) -> list[str]:
        """The links that cannot mean this stay."""
        return self._directory.meaning_only({i for i, whole in self._whole.items() if whole != id_})

    def _linked(self, issuer: str, identifier: str) -> str | None:
        id_ = self._directory.find(Address(issuer, identifier)) if identifier else None
        return self._whole[id_] if id_ else None

    def _add(self, encounter: Stay, whole: str) -> None:
        self._whole[encounter.id] = whole
        stay = self._stays.setdefault(whole, encounter)
        if encounter.start:  # A stay's emergency part begins before the admission.
            stay.start = min(encounter.start, stay.start or FOREVER)
        if encounter.end and encounter.end != FOREVER:
            stay.end = max(encounter.end, stay.end or encounter.end)

    def _stays_by_precedence(self) -> list[tuple[str, datetime, datetime]]:
        """Stays before emergency visits, newest first. One left open ends when the next begins."""
        periods = []
        for kind in (Encounter.Kind.INPATIENT, Encounter.Kind.EMERGENCY):
            stays = self._stays.values()
            spans = sorted(
                (s.start, s.end, s.id) for s in stays if s.kind == kind and s.start and s.end
            )
            following = (start for start, _end, _id in spans[1:])
            bounded = [
                (id_, start, next_start if end == FOREVER and next_start else end)
                for (start, end, id_), next_start in zip_longest(spans, following)
            ]
            periods += reversed(bounded)
        return periods


def _time(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)
