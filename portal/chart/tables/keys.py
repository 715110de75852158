"""The identifiers of rows, which have no id of their own as a rule. Several may have one key."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from hashlib import blake2b
from itertools import count, islice, takewhile
from uuid import UUID

from governance.accounts.models import Organisation
from knowledge.facts import Fact, Kind, Status
from portal.chart.entries import Entry
from portal.chart.models import FactVersion
from portal.chart.tables.reading import NUMBERED

PREFIX = "Row/"


def identifier_of(kind: Kind, key: str) -> str:
    """A table that numbers its rows and one that does not are two senders to the write path."""
    start = "Row#/" if key.startswith(NUMBERED) else PREFIX
    return f"{start}{kind}/{blake2b(key.encode(), digest_size=16).hexdigest()}"


def key_of(entry: Entry, patient_id: UUID | None) -> str:
    """A row with a number can be corrected to another patient."""
    key = entry.address.identifier
    return key if key.startswith(NUMBERED) else f"{patient_id}{key}"


def stage_of(entry: Entry) -> str:
    """A result's preliminary and final rows are one fact. A void row and its repeat are two."""
    fact = entry.fact
    is_result = fact.kind in (Kind.OBSERVATION, Kind.REPORT) and not entry.is_withdrawn
    return fact.status * (is_result and fact.status is not Status.DONE) + "+" * entry.is_amended


def may_recur(fact: Fact) -> bool:
    """Two drinks of 200 ml can be written alike, and so can two doses in one day."""
    is_volume = (
        fact.quantity and fact.kind is Kind.OBSERVATION and fact.quantity.unit.lower() == "ml"
    )
    return bool(
        (is_volume or fact.category == "given") and fact.at and fact.at.precision != "minute"
    )


class Identifiers:
    """For one import."""

    def __init__(self, organisation: Organisation) -> None:
        self._organisation, self._held = organisation, cache(_held_by)

    def of(self, entry: Entry, skipped: int = 0) -> Iterator[str]:
        """For the first row with this key, the second and so on. A merge changes none."""
        if not entry.patient_id or not (former := self._merged.get(entry.patient_id)):
            yield from _series(entry, entry.patient_id, skipped)
            return
        held = self._held(entry.patient_id).__contains__
        used = (
            n for id_ in (entry.patient_id, *former) for n in takewhile(held, _series(entry, id_))
        )
        known = list(dict.fromkeys(used))
        yield from known[skipped:]
        unused = (name for name in _series(entry, entry.patient_id) if name not in known)
        yield from islice(unused, max(skipped - len(known), 0), None)

    @cached_property
    def _merged(self) -> dict[UUID, list[UUID]]:
        found = defaultdict(list)
        merged = self._organisation.patients.filter(merged_into__isnull=False).order_by("merged_at")
        for id_, survivor in merged.values_list("id", "merged_into"):
            found[survivor].append(id_)
        return found


def _series(entry: Entry, patient_id: UUID | None, start: int = 0) -> Iterator[str]:
    key = key_of(entry, patient_id)
    return (identifier_of(entry.fact.kind, f"{key}|{number}") for number in count(start))


def _held_by(patient_id: UUID) -> set[str]:
    rows = FactVersion.objects.filter(patient=patient_id, identifier__startswith=PREFIX)
    return set(rows.values_list("identifier", flat=True))
