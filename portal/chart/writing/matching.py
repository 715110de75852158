"""Which fact an entry is a version of, and which of several copies counts."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from uuid import UUID

from django.utils.translation import gettext as _

from governance.accounts.models import Organisation
from portal.chart.entries import Age
from portal.chart.report import ImportReport
from portal.chart.writing.people import Person, people
from portal.chart.writing.versions import Change, Head, heads_called


class Matcher:
    """For one batch, in which all the entries with one identifier are."""

    def __init__(self, organisation: Organisation, report: ImportReport) -> None:
        self._organisation, self._report = organisation, report
        self._person = cache(lambda id_: people([id_]).get(id_) or Person(id_))

    def match(self, changes: Iterable[Change]) -> list[Change]:
        """One change for each fact, following that fact's last version if it has one."""
        alike: dict[str, list[Change]] = defaultdict(list)
        for change in changes:
            alike[change.entry.address.identifier].append(change)
        heads = defaultdict(list)
        for head in heads_called(alike, self._organisation):
            heads[head.address.identifier].append(head)
        return [c for name, group in alike.items() for c in self._match(group, heads[name])]

    def _match(self, group: list[Change], heads: list[Head]) -> Iterable[Change]:
        if len(group) == 1 and not heads:
            return group
        kept: dict[UUID, Change] = {}
        present = {change.patient_id for change in group}
        for change in group:
            if head := self._head_for(change, heads, present):
                change.follow(head)
            elif twin := next((c for c in kept.values() if self._is_copy(change, c)), None):
                change.head, change.fact_id = twin.head, twin.fact_id
            rival = kept.get(change.fact_id)
            kept[change.fact_id] = newer_of(rival, change, self._report) if rival else change
        return kept.values()

    def _head_for(self, change: Change, heads: list[Head], present: set[UUID]) -> Head | None:
        address = change.entry.address
        own = [head for head in heads if head.patient_id == change.patient_id]
        own.sort(key=lambda head: (head.address != address, head.digest != change.digest))
        for head in own:
            if address.may_be_from(head.address.issuer) or head.digest == change.digest:
                return head
        others = (head for head in heads if head.patient_id != change.patient_id)
        return next((head for head in others if self._has_moved(change, head, present)), None)

    def _has_moved(self, change: Change, head: Head, present: set[UUID]) -> bool:
        """Where no issuer is given, only the very same content shows that it is the same fact."""
        address = change.entry.address
        if address.is_surely_from(head.address.issuer):
            return not self._are_twins(change.patient_id, head.patient_id)
        return (
            head.digest == change.digest
            and head.patient_id not in present
            and not change.entry.is_withdrawn
            and address.may_be_from(head.address.issuer)
            and self._person(head.patient_id).record.issuer
            == self._person(change.patient_id).record.issuer
            and not self._are_twins(change.patient_id, head.patient_id)
        )

    def _is_copy(self, change: Change, other: Change) -> bool:
        address, issuer = change.entry.address, other.entry.address.issuer
        if change.patient_id == other.patient_id:
            return address.may_be_from(issuer) or change.digest == other.digest
        return address.is_surely_from(issuer) and not self._are_twins(
            change.patient_id, other.patient_id
        )

    def _are_twins(self, first: UUID, second: UUID) -> bool:
        return self._person(first).shares_an_id_with(self._person(second))


def newer_of(first: Change, second: Change, report: ImportReport) -> Change:
    """Of two copies in one import, the newer; or else the one read last, and the report says so."""
    ages = Age.of(first.entry), Age.of(second.entry)
    is_same = first.says_the_same_as(second.patient_id, second.digest, second.entry.encounter)
    if is_same or ages[0].precedes(ages[1]) or ages[1].precedes(ages[0]):
        report.unchanged += 1
    else:
        message = _("It differs from %(where)s, a later copy with the same id, which was kept.")
        report.reject(first.entry.where, message % {"where": second.entry.where})
    return first if ages[1].precedes(ages[0]) else second
