"""One import's writes: who may make them, in what order, and what the report says of them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from governance import locks
from governance.access.actions import care_team_of, entrust
from governance.access.models import CareTeam
from governance.access.rights import Right, patients_open_to
from governance.accounts.models import Organisation, User
from governance.audit import actions as audit
from governance.audit.models import Act
from knowledge.facts import Kind
from portal.chart.clashes import Names
from portal.chart.codes.counting import count
from portal.chart.entries import Age, Entry, Unreadable
from portal.chart.models import Twin
from portal.chart.report import ImportReport
from portal.chart.signals import announce
from portal.chart.writing import aliases, dependants, people, subjects, versions
from portal.chart.writing.census import Census
from portal.chart.writing.matching import Matcher, newer_of
from portal.chart.writing.twins import Twins
from portal.chart.writing.versions import Change


def lock_charts(organisation_id: UUID) -> None:
    """Until the transaction ends. One lock for all, as a fact can move between any two charts."""
    locks.wait_for(f"charts {organisation_id}")


class Writer:
    """Each call is one short transaction, so that a long import holds up nobody's note."""

    def __init__(self, by: User | Organisation, care_team: CareTeam | None = None) -> None:
        self.by, self.care_team = by, care_team
        self.user = by if isinstance(by, User) else None
        self.organisation = by.organisation if isinstance(by, User) else by
        self.report = ImportReport()
        self._twins = Twins(self.organisation)
        self._survivors: dict[UUID, UUID] = {}
        self._senders: list[Twin] = []  # Of the patients who are not saved yet.
        self._met: set[UUID] = set()
        self._audited: set[tuple[Act, UUID]] = set()

    def admit(self, copies: Sequence[Entry]) -> list[UUID | None]:
        """Add or update patients. Gives each entry's patient, or None where it was rejected."""
        return [id_ and self._survivors.get(id_, id_) for id_ in self.admit_each([copies])[0]]

    def admit_each(self, groups: Sequence[Sequence[Entry]]) -> list[list[UUID | None]]:
        """As `admit` for one group after another, in a few statements for them all.

        A record that was merged is given as itself, for `write` to know what its names mean.
        """
        groups = [[_called_by_its_address(entry) for entry in group] for group in groups]
        ids, unsaved = [], dict[UUID, Change]()
        with self._transaction():
            census = Census(self.organisation, chain.from_iterable(groups))
            for group in groups:
                if not unsaved.keys().isdisjoint(census.ids_like(group)):
                    self._save_patients(list(unsaved.values()))
                    census.read_again(unsaved)
                    unsaved = {}
                kept: dict[UUID, Change] = {}
                ids.append([self._admit(entry, kept, census) for entry in group])
                unsaved |= kept
            self._save_patients(list(unsaved.values()))
        return ids

    def write(self, entries: Sequence[Entry]) -> list[Change]:
        """Add facts to known patients' charts. All entries with one identifier come together."""
        with self._transaction():
            matched = Matcher(self.organisation, self.report).match(_in_their_charts(entries))
            allowed = self._allowed(aliases.of_stays(self._twins.pair(matched)))
            self._twins.remember(allowed)
            versions.restate([change for change in allowed if change.is_repeat])
            news = [change for change in allowed if self._is_news(change)]
            for change in subjects.circular(_encounters(news)):
                self.report.reject(
                    change.entry.where, _("It would be a part of itself, through partOf.")
                )
                news.remove(change)
            self._append(news)
            self._meet(dict.fromkeys(change.patient_id for change in allowed))
        return allowed

    def finish(self) -> ImportReport:
        changed = [id_ for act, id_ in self._audited if act is Act.CHART_IMPORTED]
        for start in range(0, len(changed), 1000):
            subjects.save_languages(changed[start : start + 1000])
        return self.report

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with transaction.atomic():
            lock_charts(self.organisation.id)
            yield

    def _admit(self, entry: Entry, kept: dict[UUID, Change], census: Census) -> UUID | None:
        stored = census.stored_like(entry)
        new = [people.described(c.fact_id, c.entry) for c in kept.values() if not c.head]
        try:
            person = people.recognise(entry, stored + new)
        except Unreadable as fault:
            self.report.reject(entry.where, fault)
            return None
        if person and person.merged_into:  # What is still said of it must not describe the other.
            self.report.unchanged += 1
            self._survivors[person.id] = person.merged_into
            return person.id
        id_ = person.id if person else uuid4()
        change = Change(entry, id_, fact_id=id_)
        if person and person in stored:
            change = aliases.of_patient(change.follow(census.heads[id_]), person, self.organisation)
            if not self._allowed([change]):
                return None
            self._senders += filter(None, [aliases.new_sender(entry, person, self.organisation)])
        if rival := kept.get(id_):
            of_both = tuple(dict.fromkeys(rival.entry.aliases + entry.aliases))
            change = newer_of(rival, change, self.report)
            change.entry.aliases = of_both
        kept[id_] = change
        census.expect(id_, entry.aliases)
        return id_

    def _save_patients(self, changes: list[Change]) -> None:
        versions.restate([change for change in changes if change.is_repeat])
        news = [change for change in changes if self._is_news(change)]
        subjects.save_patients(news, self.organisation)
        Twin.objects.bulk_create(self._senders, ignore_conflicts=True)
        self._senders = []
        self._append(news)
        if self.user and (new := [change.patient_id for change in changes if not change.head]):
            entrust(self.care_team or care_team_of(self.user), new, by=self.by)
        self._meet([change.patient_id for change in changes])

    def _allowed(self, changes: list[Change]) -> list[Change]:
        """A person may change only charts that are open to them: the one left as well."""
        if not self.user:
            return changes
        named = {id_ for change in changes for id_ in _charts(change)}
        open_ = patients_open_to(self.user, Right.ADD).filter(id__in=named)
        closed = named - set(open_.values_list("id", flat=True))
        self._audit(Act.REFUSED, closed, code="absent")
        for change in changes:
            if closed & _charts(change):
                self.report.reject(
                    change.entry.where, _("It belongs to a chart that is not open to you.")
                )
        return [change for change in changes if not closed & _charts(change)]

    def _is_news(self, change: Change) -> bool:
        if change.is_repeat:
            self.report.unchanged += 1
            return False
        if change.head and Age.of(change.entry).precedes(change.head.age):
            if change.head.age.is_withdrawn:
                why = _("It has been withdrawn, and this copy does not say that it is newer.")
            else:
                why = _("The chart holds a newer version, which was kept.")
            self.report.reject(change.entry.where, why)
            return False
        return True

    def _append(self, changes: list[Change]) -> None:
        if not changes:
            return
        written = [*changes, *dependants.following(changes)]
        versions.append(written, self.user)
        subjects.save_encounters(_encounters(changes))
        count(self.organisation.id, versions.added(written), versions.replaced(written))
        announce(self.organisation, (each for change in written for each in change.arrivals()))
        self._audit(Act.CHART_IMPORTED, {id_ for change in changes for id_ in _charts(change)})
        for change in changes:
            if change.head:
                self.report.updated += 1
            elif change.entry.is_withdrawn:
                self.report.skipped += 1  # Kept only so that an older export cannot bring it in.
            else:
                self.report.created += 1

    def _meet(self, patient_ids: Collection[UUID]) -> None:
        first = [id_ for id_ in patient_ids if id_ not in self._met]
        self._met.update(first)
        self.report.patients += first
        if first and self.care_team and not self.user:
            entrust(self.care_team, first, by=self.by)

    def _audit(self, act: Act, patient_ids: Collection[UUID], **detail: str) -> None:
        """Once for each patient, in the transaction of the first change."""
        first = [id_ for id_ in patient_ids if (act, id_) not in self._audited]
        audit.record_each(act, None, first, by=self.by, **detail)
        self._audited.update((act, id_) for id_ in first)


def _called_by_its_address(entry: Entry) -> Entry:
    return replace(entry, aliases=(entry.address.identifier, *entry.aliases))


def _in_their_charts(entries: Sequence[Entry]) -> Iterator[Change]:
    merged = people.charts_of({entry.patient_id for entry in entries if entry.patient_id})
    names = {id_: Names(id_, chart_id) for id_, chart_id in merged.items()}
    for entry in entries:
        if id_ := entry.patient_id:
            yield (
                Change(names[id_].within(entry), merged[id_])
                if id_ in names
                else Change(entry, id_)
            )


def _charts(change: Change) -> set[UUID]:
    return {change.patient_id, change.head.patient_id} if change.head else {change.patient_id}


def _encounters(changes: list[Change]) -> list[Change]:
    return [change for change in changes if change.entry.fact.kind is Kind.ENCOUNTER]
