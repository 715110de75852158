"""Whose chart a message goes to. Only ADT changes a patient's details."""

from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from knowledge.facts import Fact, Kind, Status
from portal.chart.entries import UNFILED, Address, Entry, Stamp, Unreadable
from portal.chart.fhir.identity import MOST
from portal.chart.tables.identity import names_agree
from portal.chart.writing import people
from portal.chart.writing.people import Person
from portal.chart.writing.writer import Writer
from portal.interop.hl7.charting import ages
from portal.interop.hl7.charting.held import PATIENT, load
from portal.interop.hl7.reading.updates import Early, Number, Values, Who


def described(who: Who) -> Entry:
    usual: Values = {"name": "", "category": "unknown", "status": Status.ACTIVE}
    return Entry(
        fact=Fact(source=UNFILED, kind=Kind.PATIENT, **usual | who.values),
        address=Address("", who.number.aliases[0]),
        aliases=who.number.aliases,
        record=who.number.record,
        identifiers=who.identifiers,
    )


def find(who: Who, writer: Writer) -> Person | None:
    entry = described(who)
    person = people.recognise(entry, people.called(writer.organisation, entry.aliases))
    is_assumed = who.number.authority not in ("", who.number.aliases[0])
    if (
        person
        and is_assumed
        and who.number.authority not in person.aliases
        and not may_be(who, person)
    ):
        raise Unreadable(
            _(
                "Its record number is from another assigning authority, and the patient who"
                " has that number here has another name."
            )
        )
    return person


def may_be(who: Who, person: Person) -> bool:
    name = who.values.get("name")
    return not (name and person.name) or names_agree(name, person.name)


def numbered(number: Number, writer: Writer) -> Person | None:
    return find(Who(number=number, values={}), writer)


def admit(
    who: Who, person: Person | None, stamp: Stamp | None, writer: Writer, where: str
) -> UUID | None:
    """With no `stamp`, the message may only bring a patient who is not here yet."""
    if person and not (stamp or writer.user or writer.care_team):
        writer.report.patients.append(person.chart_id)  # Nothing to change, check or hand over.
        return person.chart_id
    if person:
        entry = _revised(who, person, stamp, writer)
    elif who.values.get("name"):
        entry = replace(described(who), stamp=stamp or Stamp())
    else:
        message = _("Its patient, %(name)s, is neither in this import nor in the charts.")
        raise Early(message % {"name": who.number.record.identifier})
    return writer.admit([replace(entry, where=where)])[0]


def renumber(person: Person, who: Who, old: Number, writer: Writer, where: str) -> None:
    """The chart is known by `who`'s number from now on, and the old one still leads to it."""
    held = _held(person, writer)
    aliases = tuple(dict.fromkeys([*held.aliases, *old.aliases, *who.number.aliases]))
    writer.admit([replace(held, aliases=aliases, record=who.number.record, where=where)])


def _revised(who: Who, person: Person, stamp: Stamp | None, writer: Writer) -> Entry:
    held = _held(person, writer)
    # What is still sent under a number that was given up describes a record that is gone.
    is_former = (
        person.record.issuer == who.number.record.issuer and person.record != who.number.record
    )
    if stamp is None or is_former or ages.is_older(stamp, held.stamp):
        return held
    known = tuple(dict.fromkeys([*held.identifiers, *who.identifiers]))
    values = {name: value for name, value in who.values.items() if name != "name" or value}
    return replace(
        held,
        fact=replace(held.fact, **values),
        aliases=tuple(dict.fromkeys([*held.aliases, *who.number.aliases])),
        identifiers=known[-MOST:],
        stamp=ages.following(stamp, held.stamp),
    )


def _held(person: Person, writer: Writer) -> Entry:
    entry = load(PATIENT, writer.organisation.zone, id=person.id)[0].entry
    aliases = (each for each in entry.aliases if each != entry.address.identifier)
    return replace(entry, aliases=tuple(aliases), record=person.record)
