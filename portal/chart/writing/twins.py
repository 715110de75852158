"""One thing that comes by two ways, such as a table and FHIR, is one fact.

The two are paired when the second arrives. From then on either can correct or withdraw the fact,
and neither undoes the other's correction by sending again what it said before.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from governance.accounts.models import Organisation
from knowledge.facts import Kind, Status
from portal.chart.entries import Address, Entry, Stamp
from portal.chart.models import FactVersion, FactVersions, Twin
from portal.chart.rows import Decoder, Row, columns_of
from portal.chart.writing.likeness import (
    completed,
    gist_of,
    likeness,
    minute_of,
    says_the_same,
    tells_more,
)
from portal.chart.writing.senders import ROWS, Senders, sender_of
from portal.chart.writing.versions import Change, Head, heads_by_id

_LINKED_TO = (Kind.ENCOUNTER, Kind.CONDITION, Kind.NOTE)


class Stored(NamedTuple):
    fact_id: UUID
    version: int
    entry: Entry


class Twins:
    """For one import."""

    def __init__(self, organisation: Organisation) -> None:
        self._organisation, self._senders = organisation, Senders()
        self._said: dict[Change, list[Twin]] = {}

    def pair(self, changes: list[Change]) -> list[Change]:
        """The same changes, where each that has a twin follows that twin's fact."""
        self._said = {}
        self._senders.catch_up({change.patient_id for change in changes})
        paired = self._paired_before(changes)
        paired |= self._paired_now([c for c in changes if not (c.head or c in paired)])
        return [paired.get(change, change) for change in changes] if paired else changes

    def remember(self, allowed: Iterable[Change]) -> None:
        if said := [twin for change in allowed for twin in self._said.get(change, ())]:
            Twin.objects.bulk_create(
                {(each.identifier, each.issuer, each.fact_id): each for each in said}.values(),
                update_conflicts=True,
                unique_fields=["identifier", "issuer", "fact_id"],
                update_fields=["digest", "gist", "encounter", "revision", "changed_at"],
            )

    def _paired_before(self, changes: list[Change]) -> dict[Change, Change]:
        ours = Twin.objects.filter(organisation=self._organisation)
        if not ours.exists():
            return {}
        known = defaultdict(list)
        for twin in ours.filter(identifier__in=[c.entry.address.identifier for c in changes]):
            known[twin.identifier].append(twin)
        if not known:
            return {}
        heads, stored = self._last(twin.fact_id for some in known.values() for twin in some)
        paired = {}
        for change in changes:
            twins = known.get(change.entry.address.identifier, ())
            if found := next((t for t in twins if _is_of(change, t, heads[t.fact_id])), None):
                paired[change] = self._again(change, found, heads[found.fact_id], stored)
        return paired

    def _again(self, change: Change, twin: Twin, head: Head, stored: dict[UUID, Entry]) -> Change:
        entry, stamp = change.entry, Stamp(twin.revision, twin.changed_at)
        head, old = replace(head, age=head.age._replace(stamp=stamp)), stored[head.fact_id]
        is_others = sender_of(head.address) != sender_of(entry.address)
        is_repeat = change.says_the_same_as(head.patient_id, twin.digest, twin.encounter)
        if is_others and change.patient_id == head.patient_id and not is_repeat:
            is_repeat = says_the_same(entry, old) or twin.gist == gist_of(entry) != ""
        new = _repeating(change, head) if is_repeat else _revising(change, head, old)
        if entry.stamp.against(stamp) >= 0:
            said = Address(twin.issuer, twin.identifier), change.digest, entry.encounter
            latest = stamp if entry.stamp == Stamp() else entry.stamp
            self._said[new] = [self._twin(head.fact_id, entry, *said, latest)]
        return new

    def _paired_now(self, changes: list[Change]) -> dict[Change, Change]:
        rivals = self._rivals(changes)
        if not rivals:
            return {}
        heads, stored = self._last(each.fact_id for some in rivals.values() for each in some)
        taken = defaultdict(set)  # A fact has one twin from each sender.
        for twin in Twin.objects.filter(fact_id__in=heads):
            taken[twin.fact_id].add(sender_of(Address(twin.issuer, twin.identifier)))
        ranked = [
            (each.version == heads[each.fact_id].version, score, change, each)
            for change, some in rivals.items()
            for each in some
            if heads[each.fact_id].patient_id == change.patient_id
            and (score := likeness(change.entry, each.entry))
        ]
        paired: dict[Change, Change] = {}
        for is_last, _score, change, each in sorted(ranked, key=lambda r: r[:2], reverse=True):
            head, sender = heads[each.fact_id], sender_of(change.entry.address)
            if change in paired or sender in taken[head.fact_id]:
                continue
            paired[change] = new = self._first(change, head, stored[head.fact_id], is_last)
            if not taken[head.fact_id]:
                said = head.address, head.digest, head.encounter, head.age.stamp
                self._said[new].append(self._twin(head.fact_id, stored[head.fact_id], *said))
            taken[head.fact_id] |= {sender, sender_of(head.address)}
        return paired

    def _first(self, change: Change, head: Head, old: Entry, is_last: bool) -> Change:
        """A copy of an earlier version has been corrected or withdrawn since, and adds nothing."""
        entry = change.entry
        is_linked_to = entry.fact.kind in _LINKED_TO or entry.fact.status is Status.PENDING
        is_needed = is_linked_to and sender_of(entry.address).way not in ROWS
        # With no digest, even the same content makes a version, which has the new identifiers.
        head = replace(head, digest="", age=head.age._replace(stamp=Stamp()))
        is_news = is_last and (is_needed or tells_more(entry, old))
        new = _revising(change, head, old) if is_news else _repeating(change, head)
        said = entry.address, change.digest, entry.encounter, entry.stamp
        self._said[new] = [self._twin(head.fact_id, entry, *said)]
        return new

    def _rivals(self, changes: list[Change]) -> dict[Change, list[Stored]]:
        """For each, the versions of its minute that others have sent."""
        others = {
            change: senders
            for change in changes
            if (senders := self._senders.besides(change.entry.address, change.patient_id))
            and (change.entry.fact.at or change.entry.fact.kind is Kind.ENCOUNTER)
        }
        self._senders.fetch_times({(c.patient_id, s) for c, some in others.items() for s in some})
        near = {
            change: ids
            for change, senders in others.items()
            if (
                ids := [
                    id_
                    for sender in senders
                    for id_ in self._senders.versions_at(_minute(change), change.patient_id, sender)
                ]
            )
        }
        if not near:
            return {}
        wanted = {id_ for ids in near.values() for id_ in ids}
        stored = self._stored(FactVersion.objects.filter(id__in=wanted))
        return {change: [stored[id_] for id_ in ids] for change, ids in near.items()}

    def _last(self, fact_ids: Iterable[UUID]) -> tuple[dict[UUID, Head], dict[UUID, Entry]]:
        versions = FactVersion.objects.filter(fact_id__in=(ids := set(fact_ids)))
        entries = {each.fact_id: each.entry for each in self._stored(versions.heads()).values()}
        return {head.fact_id: head for head in heads_by_id(ids)}, entries

    def _stored(self, versions: FactVersions) -> dict[int, Stored]:
        decoder, found = Decoder(self._organisation.zone), {}
        columns: Collection[str] = "id", "closes", "is_withdrawn", "data__amended"
        for id_, closes, is_withdrawn, is_amended, *rest in columns_of(versions, *columns):
            row = Row._make(rest)
            entry = Entry(
                fact=decoder.fact(row),
                address=Address(row.issuer, row.identifier),
                aliases=tuple(row.aliases),
                encounter=row.encounter,
                closes=tuple(closes),
                is_amended=bool(is_amended),
                is_withdrawn=is_withdrawn,
            )
            found[id_] = Stored(UUID(row.fact_id), row.version, entry)
        return found

    def _twin(
        self,
        fact_id: UUID,
        entry: Entry,
        address: Address,
        digest: str,
        encounter: str,
        stamp: Stamp,
    ) -> Twin:
        return Twin(
            organisation=self._organisation,
            fact_id=fact_id,
            digest=digest,
            gist=gist_of(entry),
            encounter=encounter,
            **address._asdict(),
            **stamp._asdict(),
        )


def _minute(change: Change) -> int:
    return 0 if change.entry.fact.kind is Kind.ENCOUNTER else minute_of(change.entry.fact)


def _is_of(change: Change, twin: Twin, head: Head) -> bool:
    address = change.entry.address
    if change.head:
        return change.fact_id == head.fact_id
    is_own = change.patient_id == head.patient_id
    return address.may_be_from(twin.issuer) if is_own else address.is_surely_from(twin.issuer)


def _repeating(change: Change, head: Head) -> Change:
    return change.follow(replace(head, digest=change.digest, encounter=change.entry.encounter))


def _revising(change: Change, head: Head, old: Entry) -> Change:
    is_own = change.patient_id == head.patient_id
    entry = completed(change.entry, old) if is_own else change.entry
    # A version whose sender names no issuer must not take on the other's.
    return Change(entry, change.patient_id).follow(replace(head, address=entry.address))
