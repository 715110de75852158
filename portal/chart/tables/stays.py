"""The stay or visit that a row means. One that the chart holds is joined, and not made again."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from uuid import UUID

from django.utils.translation import gettext as _

from governance.accounts.models import Organisation
from knowledge.facts import Fact, Kind, Moment, Status
from portal.chart.clashes import Names
from portal.chart.entries import UUID_PATTERN, Address, Entry, Unreadable
from portal.chart.models import FactVersion
from portal.chart.rows import fact_of, rows_of
from portal.chart.tables.keys import PREFIX, identifier_of
from portal.chart.tables.layouts import Role
from portal.chart.tables.reading import Reading, Visit
from portal.chart.writing.writer import Writer

REMEMBERED = 5000  # Patients.
SHORTEST_UNIQUE = 6  # A shorter number may count one patient's own visits.
_UUID = re.compile(UUID_PATTERN, re.IGNORECASE)


@dataclass(slots=True)
class Known:
    identifier: str
    aliases: tuple[str, ...]
    fact: Fact
    is_a_part: bool = False


def holders_of(organisation: Organisation, number: str) -> set[UUID]:
    """The patients who have a stay or visit with this number."""
    if len(number.lstrip("0")) < SHORTEST_UNIQUE:
        return set()
    named = FactVersion.objects.filter(kind=Kind.ENCOUNTER, aliases__overlap=_names(number))
    ours = named.filter(patient__organisation=organisation).current()
    return set(ours.values_list("patient", flat=True))


class Stays:
    """For one import. What it adds or changes waits until `write`."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._known: dict[UUID, dict[str, Known]] = {}
        self._waiting: dict[str, Entry] = {}
        self._holders = lru_cache(maxsize=4096)(partial(holders_of, writer.organisation))

    def begin(self, patient_ids: Iterable[UUID]) -> None:
        """Of new patients, who have no stay to look up."""
        self._known |= {id_: {} for id_ in patient_ids}

    def link(
        self,
        patient_id: UUID,
        reading: Reading,
        where: str,
        merged: Names | None,
        *,
        is_subject: bool,
    ) -> str:
        """Empty where the row's time is to tell. `is_subject`: the table is one of encounters."""
        visit, known = reading.visit, self._of(patient_id)
        names = _names(visit.number) + [f"Encounter#{visit.ordinal}"] * bool(visit.ordinal)
        names = list(merged.of(*names)) if merged else names
        found = next((known[name] for name in names if name in known), None)
        inpatient = dict(reading.who.numbers).get(Role.INPATIENT, "")
        if visit.fact:
            found = found or _begun(known, visit)
            called = [*names, f"Encounter@{inpatient}"] if inpatient else names
            found = self._describe(patient_id, found, visit.fact, called, where, is_subject)
        elif not found and self._holders(visit.number) - {patient_id}:
            raise Unreadable(_("Its stay or visit is another patient's."))
        if found:  # By the row's own number if it can be, so that the link is the same as before.
            return next((name for name in names if name in found.aliases), found.identifier)
        if names:
            return names[0]  # It may come later.
        is_undated = any(not entry.fact.at for entry in reading.entries)
        return _only_stay(known, inpatient) if is_undated and inpatient else ""

    def cancel(self, patient_id: UUID, name: str, where: str) -> None:
        if stay := self._of(patient_id).get(name):
            void = replace(stay.fact, status=Status.CANCELLED)
            self._describe(patient_id, stay, void, [], where, is_subject=False)

    def write(self) -> None:
        if self._waiting:
            self._writer.write(list(self._waiting.values()))
            self._waiting.clear()
            self._holders.cache_clear()
        if len(self._known) > REMEMBERED:
            self._known.clear()

    def _describe(
        self,
        patient_id: UUID,
        found: Known | None,
        fact: Fact,
        names: list[str],
        where: str,
        is_subject: bool,
    ) -> Known:
        if found:
            revised = _revised(found.fact, fact, may_correct=is_subject)
            aliases = tuple(dict.fromkeys([*found.aliases, *names]))
            self._known[patient_id] |= dict.fromkeys(names, found)
            # One that FHIR sent is FHIR's to change.
            if revised == found.fact or not found.identifier.startswith(PREFIX):
                self._writer.report.unchanged += is_subject
                return found
            found.fact, found.aliases = revised, aliases
        else:
            key = f"{names[:1]} {fact.category} {fact.at}"
            found = Known(identifier_of(Kind.ENCOUNTER, f"{patient_id}|{key}"), tuple(names), fact)
            _file(self._known[patient_id], found)
        self._waiting[found.identifier] = Entry(
            fact=found.fact,
            address=Address("", found.identifier),
            aliases=found.aliases,
            where=where,
            patient_id=patient_id,
        )
        return found

    def _of(self, patient_id: UUID) -> dict[str, Known]:
        if patient_id not in self._known:
            known = self._known[patient_id] = {}
            stored = FactVersion.objects.filter(patient=patient_id, kind=Kind.ENCOUNTER).current()
            for row in rows_of(stored):
                fact = fact_of(row, self._writer.organisation.zone)
                _file(known, Known(row.identifier, tuple(row.aliases), fact, bool(row.encounter)))
        return self._known[patient_id]


def _names(number: str) -> list[str]:
    """As FHIR's resources are named, by an identifier or by an id."""
    if _UUID.fullmatch(number):
        return [f"Encounter/{number.lower()}", f"Encounter?identifier={number}"]
    return [f"Encounter?identifier={number}", f"Encounter/{number}"] if number else []


def _file(known: dict[str, Known], each: Known) -> None:
    """The parts of a stay may carry its number."""
    names = [each.identifier, *each.aliases]
    if each.is_a_part:
        known |= {name: each for name in names if name not in known}
    else:
        known |= dict.fromkeys([*names, _start(each.fact)], each)


def _start(fact: Fact) -> str:
    """A patient is admitted once in a day, and may be seen several times."""
    start = fact.at and (fact.at.day if fact.category == "inpatient" else fact.at)
    return f"{fact.category} {start}"


def _begun(known: dict[str, Known], visit: Visit) -> Known | None:
    """The one that began then, unless a table has given it another number."""
    found = known.get(_start(visit.fact)) if visit.fact else None
    aliases = found.aliases if found and found.identifier.startswith(PREFIX) else ()
    is_other = visit.number and any(each.startswith("Encounter/") for each in aliases)
    return None if is_other else found


def _only_stay(known: dict[str, Known], inpatient: str) -> str:
    """Some hospitals give each stay an inpatient number, and others keep one for life."""
    stays = [k for k in known.values() if k.fact.category == "inpatient" and not k.is_a_part]
    names = {f"Encounter@{inpatient}", *_names(inpatient)}
    meant = {k.identifier for k in [k for k in stays if names & set(k.aliases)] or stays}
    return meant.pop() if len(meant) == 1 else ""


def _revised(old: Fact, new: Fact, *, may_correct: bool) -> Fact:
    """An empty cell erases nothing. A table about something else corrects only the times."""
    first, second = (new, old) if may_correct else (old, new)
    until = _finer(old.until, new.until)
    status = old.status if new.status is Status.UNKNOWN else new.status
    if old.status is Status.CANCELLED:  # A table of stays that lists it again brings it back.
        status = new.status if may_correct else old.status
    return replace(
        old,
        name=first.name or second.name,
        codes=first.codes or second.codes,
        text=first.text or second.text,
        site=first.site or second.site,
        reason=first.reason or second.reason,
        author=first.author or second.author,
        category=first.category if first.category != "other" else second.category,
        status=status,
        at=_finer(old.at, new.at),
        until=until,
    )


def _finer(old: Moment | None, new: Moment | None) -> Moment | None:
    return old if not new or (old and str(old).startswith(str(new))) else new
