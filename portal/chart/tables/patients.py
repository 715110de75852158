"""Whose chart a row goes to. A number finds the patient; a name can only agree or object."""

from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from governance.access.rights import Right, patients_open_to
from governance.audit import actions as audit
from governance.audit.models import Act
from knowledge.facts import Status
from portal.chart.clashes import Names
from portal.chart.entries import Address, Entry, Unreadable
from portal.chart.tables.identity import (
    aliases_like,
    aliases_of,
    as_person,
    has_other_number,
    is_from_table,
    is_theirs,
    names_agree,
    new_patient,
    objections_to,
    tells_more,
)
from portal.chart.tables.layouts import Role
from portal.chart.tables.reading import Who
from portal.chart.tables.stays import holders_of
from portal.chart.writing import people
from portal.chart.writing.aliases import as_held
from portal.chart.writing.people import Person
from portal.chart.writing.writer import Writer

REMEMBERED = 50_000


class Stranger(Unreadable):
    """The row's patient is not here, and may yet come."""


class Patients:
    """For one import."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._found: dict[tuple[Who, str], UUID | Unreadable] = {}
        self._described: dict[UUID, Who] = {}
        self._taken: set[Who] = set()
        self._merged: dict[Who, Names] = {}
        self._added: dict[Who, UUID] = {}  # By `add_new`, until their first row has its turn.

    def add_new(self, coming: Mapping[Who, str]) -> list[UUID]:
        """In one transaction, those whose numbers are like nobody's. Each has its first place."""
        organisation = self._writer.organisation
        asked = {who: _aliases_near(who) for who in coming if (who, "") not in self._found}
        if len(asked) < 2:
            return []
        here = people.called(organisation, set().union(*asked.values()))
        taken, new = {alias for each in here for alias in each.aliases}, []
        for who, aliases in asked.items():
            stay = dict(who.numbers).get(Role.INPATIENT, "")
            if who.name and aliases and taken.isdisjoint(aliases):
                new += [] if holders_of(organisation, stay) else [who]
            taken |= aliases
        groups = [[replace(new_patient(who), where=coming[who])] for who in new]
        ids = self._writer.admit_each(groups) if groups else []
        self._added = {who: id_ for who, (id_,) in zip(new, ids, strict=True) if id_}
        return list(self._added.values())

    def id_of(self, who: Who, visit: str, where: str) -> UUID:
        """A patient who is not here yet is added, if the row names them."""
        key = who, "" if who.numbers else visit
        if key not in self._found:
            if len(self._found) >= REMEMBERED:
                self._found.clear()
            try:
                self._found[key] = self._meet(*key, where)
            except Unreadable as fault:
                self._found[key] = type(fault)(*fault.args)  # Without its frames.
        if isinstance(found := self._found[key], Unreadable):
            raise type(found)(*found.args)
        return found

    def names_for(self, who: Who) -> Names | None:
        """After `id_of`, where the row still gives the number of a record that was merged."""
        return self._merged.get(who) if self._merged else None

    def describe(self, who: Who, where: str) -> None:
        """For a row of a table of patients, which may correct one of their details."""
        if who in self._taken:  # An export often lists a patient once for each visit.
            self._writer.report.unchanged += 1
        elif id_ := self._added.pop(who, None) or self._describe(who, where):
            self._described[id_] = who
            self._taken.add(who)

    def _describe(self, who: Who, where: str) -> UUID | None:
        person = self._find(who, "", may_correct=True)
        if person and objections_to(self._described.get(person.id, who), as_person(who)):
            raise Unreadable(_("An earlier row gives this number other details, which were kept."))
        self._found.clear()
        entry = self._revised(person, who, may_correct=True) if person else new_patient(who)
        return self._admit(entry, where)

    def _meet(self, who: Who, visit: str, where: str) -> UUID:
        if id_ := self._added.pop(who, None):
            return id_
        person = self._find(who, visit)
        if not person and not (who.name and who.numbers):
            message = _("Its patient, %(name)s, is neither in this import nor in the charts.")
            raise Stranger(message % {"name": who.numbers[0][1] if who.numbers else visit})
        if person and person.merged_into:
            self._merged[who] = Names(person.id, person.merged_into)
        if person and not (names_agree(who.name, person.name) and tells_more(who, person)):
            return person.chart_id
        entry = self._revised(person, who) if person else new_patient(who)
        if not person:  # So that each row is listed once, with the cause.
            people.recognise(entry, people.called(self._writer.organisation, entry.aliases))
        if not (id_ := self._admit(entry, where)):
            raise Unreadable(
                _("Its patient, %(name)s, was rejected.") % {"name": who.numbers[0][1]}
            )
        return id_

    def _admit(self, entry: Entry, where: str) -> UUID | None:
        return self._writer.admit([replace(entry, where=where)])[0]

    def _find(self, who: Who, visit: str, *, may_correct: bool = False) -> Person | None:
        sure, possible = self._claimants(who, visit)
        if len(sure := people.one_of_each(sure)) > 1:
            raise Unreadable(
                _("Its numbers fit more than one patient. Give their issuer in a mapping.")
            )
        if sure:
            self._require_open(person := sure[0])
            if has_other_number(who, person):
                raise Unreadable(_("Its numbers do not belong to one and the same patient."))
            objections = objections_to(who, person)
            agreeing = {"name"} if names_agree(who.name, person.name) else set()
            agreeing |= {"born"} if who.born and who.born.day == person.born else set()
            if objections and not (may_correct and len(objections) == 1 and agreeing):
                raise Unreadable(
                    _("Its number belongs to a patient with another name, sex or birth date.")
                )
            return person
        possible = [
            each
            for each in possible
            if not objections_to(who, each) or names_agree(who.name, each.name)
        ]
        if not possible:
            return None
        person = possible[0]
        if (
            len(possible) > 1
            or not names_agree(who.name, person.name)
            or objections_to(who, person)
        ):
            raise Unreadable(
                _(
                    "A patient here has a like number, and nothing says that this is the same"
                    " person. Check the number's leading zeros, and add the name."
                )
            )
        self._require_open(person)
        return person

    def _claimants(self, who: Who, visit: str) -> tuple[list[Person], list[Person]]:
        """Those whose number it surely is, and those who have it as another kind or padded."""
        organisation = self._writer.organisation
        if not who.numbers:
            return list(people.people(holders_of(organisation, visit)).values()), []
        called = people.called(organisation, _aliases_near(who))
        called = [
            each for each in called if Address(who.issuer, "").may_be_from(each.record.issuer)
        ]
        sure = [each for each in called if is_theirs(who, each)]
        if not called and (stay := dict(who.numbers).get(Role.INPATIENT)):
            called = list(people.people(holders_of(organisation, stay)).values())
        return sure, called

    def _require_open(self, person: Person) -> None:
        """Before anything is said of that chart."""
        user = self._writer.user
        if user and not patients_open_to(user, Right.ADD).filter(id=person.chart_id).exists():
            audit.record(Act.REFUSED, None, by=user, patient_id=person.chart_id, code="absent")
            raise Unreadable(_("It belongs to a chart that is not open to you."))

    def _revised(self, person: Person, who: Who, *, may_correct: bool = False) -> Entry:
        """An empty cell erases nothing. What FHIR sent changes only where the row corrects it."""
        held = as_held(person, self._writer.organisation)
        fact = held.fact
        wrong = objections_to(who, person)
        is_ours = is_from_table(person)
        if is_ours or may_correct:
            is_finer = bool(who.born and len(who.born.day) > len(person.born))
            fact = replace(
                fact,
                name=who.name if "name" in wrong or not fact.name else fact.name,
                category=who.sex or fact.category,
                at=who.born if "born" in wrong or is_finer else fact.at,
            )
        if who.died and not (fact.until and fact.until.day == who.died.day):
            fact = replace(fact, status=Status.DONE, until=who.died)
        known = [*held.identifiers, *(who.identifiers if is_ours else ())]
        aliases = tuple(dict.fromkeys([*held.aliases, *aliases_of(who)]))
        return replace(held, fact=fact, aliases=aliases, identifiers=tuple(dict.fromkeys(known)))


def _aliases_near(who: Who) -> set[str]:
    like = {alias for _role, number in who.numbers for alias in aliases_like(number)}
    return like.union(aliases_of(who)) if who.numbers else like
