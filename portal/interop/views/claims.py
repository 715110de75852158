"""Which fact each row of a view is.

A table is read whole, and counts the rows that share a key. A poll sees only some, so what each
row became is kept. Either way the same rows get the same identifiers.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from hashlib import blake2b
from uuid import UUID

from knowledge.facts import Kind
from portal.chart.entries import Address, Entry, Stamp, withdrawal
from portal.chart.stays import Name
from portal.chart.tables.keys import Identifiers, may_recur, stage_of
from portal.interop.views.models import Claim, View
from portal.interop.views.spool import Record


class Claims:
    """For one poll. Fill `records` before each batch is written, and `save` after it."""

    def __init__(self, view: View) -> None:
        self._view, self._identifiers = view, Identifiers(view.organisation)
        self.records: Mapping[str, Record] = {}  # By their entries' `where`.
        self._gone: list[int] = []
        self._new: list[Claim] = []

    def close(self) -> None:
        """It holds nothing open."""

    def named(self, entries: list[Entry], source: int) -> list[Entry]:
        """With a withdrawal for each fact that a corrected row no longer is."""
        firsts = [next(self._identifiers.of(entry)) for entry in entries]
        stored = Claim.objects.filter(line=self._view.line).exclude(kind=Kind.ENCOUNTER)
        before = list(stored.filter(row__in=[each.key for each in self.records.values()]))
        self._gone = [claim.id for claim in before]
        others = stored.filter(first__in={*firsts, *(claim.first for claim in before)})
        held: dict[str, list[Claim]] = defaultdict(list)
        for claim in others.exclude(id__in=self._gone):
            held[claim.first].append(claim)
        self._new = [
            self._claim(entry, first) for entry, first in zip(entries, firsts, strict=True)
        ]
        own = {(claim.row, claim.first): claim.identifier for claim in before}
        # Rows that were here keep their facts, before any newcomer takes one.
        for claim, entry in sorted(
            zip(self._new, entries, strict=True),
            key=lambda pair: (pair[0].row, pair[0].first) not in own,
        ):
            claim.identifier = self._place(entry, claim, own.get((claim.row, claim.first)), held)
            held[claim.first].append(claim)
        named = (self._addressed(*pair, held) for pair in zip(entries, self._new, strict=True))
        return [*self._withdrawals(before, held), *named]

    def save(self) -> None:
        Claim.objects.filter(id__in=self._gone).delete()
        Claim.objects.bulk_create(self._new)

    def stays_left(self, stays: Mapping[UUID, Name]) -> dict[Name, UUID]:
        """Notes each row's stay, and gives those that rows meant before, each with its row."""
        ours = {"line_id": self._view.line.id, "kind": Kind.ENCOUNTER}
        before = Claim.objects.filter(row__in=stays, **ours)
        meant = {(claim.patient_id, claim.identifier): claim.row for claim in before}
        before.delete()
        Claim.objects.bulk_create(
            Claim(row=row, patient_id=patient_id, identifier=name, **ours)
            for row, (patient_id, name) in stays.items()
        )
        return {name: row for name, row in meant.items() if name != stays[row]}

    def stays_of(self, patient_ids: Collection[UUID]) -> set[Name]:
        ours = Claim.objects.filter(line=self._view.line, kind=Kind.ENCOUNTER)
        return set(ours.filter(patient__in=patient_ids).values_list("patient", "identifier"))

    def _claim(self, entry: Entry, first: str) -> Claim:
        said = repr((entry.patient_id, entry.fact, entry.encounter)).encode()
        is_single = not (entry.is_withdrawn or may_recur(entry.fact))
        return Claim(
            line_id=self._view.line.id,
            row=self.records[entry.where].key,
            patient_id=entry.patient_id,
            kind=entry.fact.kind,
            first=first,
            stage=stage_of(entry),
            content=blake2b(said, digest_size=16).hexdigest() if is_single else "",
        )

    def _place(
        self, entry: Entry, claim: Claim, own: str | None, held: dict[str, list[Claim]]
    ) -> str:
        """Rows that say the same are one fact. Otherwise it is the first that is free."""
        rivals = [each for each in held[claim.first] if each.stage == claim.stage]
        if same := [each for each in rivals if claim.content and each.content == claim.content]:
            return same[0].identifier
        taken = {each.identifier for each in rivals}
        if own and own not in taken:
            return own
        return next(name for name in self._identifiers.of(entry) if name not in taken)

    def _addressed(self, entry: Entry, claim: Claim, held: dict[str, list[Claim]]) -> Entry:
        """A row's later reading is the newer. Between two rows, their stages tell."""
        is_alone = sum(each.identifier == claim.identifier for each in held[claim.first]) == 1
        revision = _revision(self.records[entry.where]) if is_alone else None
        entry.address, entry.stamp = (
            Address("", claim.identifier),
            Stamp(revision, entry.stamp.changed_at),
        )
        return entry

    def _withdrawals(self, before: list[Claim], held: dict[str, list[Claim]]) -> Iterator[Entry]:
        places: dict[UUID, str] = {record.key: where for where, record in self.records.items()}
        standing = {(c.identifier, c.patient_id) for some in held.values() for c in some}
        for claim in before:
            if (claim.identifier, claim.patient_id) not in standing:
                yield replace(
                    withdrawal(Kind(claim.kind)),
                    address=Address("", claim.identifier),
                    patient_id=claim.patient_id,
                    where=places[claim.row],
                    stamp=Stamp(_revision(self.records[places[claim.row]])),
                )


def _revision(record: Record) -> int:
    return int(record.read_at.timestamp() * 1_000_000)
