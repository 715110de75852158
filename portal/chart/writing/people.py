"""Which patient is meant. A name or a birth date never joins two charts; it can only object."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

import orjson
from django.utils.translation import gettext as _

from governance import statements
from governance.accounts.models import Organisation
from governance.subjects.models import Patient
from portal.chart.entries import Address, Entry, Unreadable
from portal.chart.models import FactVersion, Twin

_FACTS, _PATIENTS = FactVersion._meta.db_table, Patient._meta.db_table
_PEOPLE = f"""
    SELECT fact_id, merged_into_id, f.name, category,
        coalesce(data ->> 'at', (at AT TIME ZONE 'UTC')::date::text, ''), data ->> 'record',
        issuer, identifier, aliases,
        ARRAY(SELECT ARRAY[issuer, identifier] FROM {Twin._meta.db_table} WHERE fact_id = p.id)
    FROM {_PATIENTS} p JOIN {_FACTS} f ON f.patient_id = p.id AND kind = 'patient'
    WHERE {{}} ORDER BY f.version
"""
_BY_ID = _PEOPLE.format("p.id = ANY (%(ids)s::uuid[])")
_CALLED = _PEOPLE.format(f"""organisation_id = %(organisation)s AND p.id = ANY (ARRAY(
    SELECT patient_id FROM {_FACTS} WHERE kind = 'patient' AND aliases && %(aliases)s::text[]))""")
_MERGED = f"""
    SELECT id, merged_into_id FROM {_PATIENTS}
    WHERE id = ANY (%(ids)s::uuid[]) AND merged_into_id IS NOT NULL
"""
# In GBK, 陆, 魏 and 茅 are the bytes of ½, κ and é, and only their being a name tells which.
_MISREAD = re.compile(r"[¢£¥©±³µ¼½¾]|^\**[·éΑ-ω]\**$")


@dataclass(slots=True)
class Person:
    """A patient's last details, and all that any system has called them."""

    id: UUID
    name: str = ""
    born: str = ""
    sex: str = ""
    record: Address = field(default=Address("", ""))
    addresses: set[Address] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)
    merged_into: UUID | None = None

    @property
    def chart_id(self) -> UUID:
        return self.merged_into or self.id

    def answers_to(self, address: Address) -> bool:
        issuers = [a.issuer for a in self.addresses if a.identifier == address.identifier]
        issuers = [issuer for issuer in issuers if issuer] or [""]
        return address.identifier in self.aliases and any(map(address.may_be_from, issuers))

    def shares_an_id_with(self, other: "Person") -> bool:
        """Two patients who are both Patient/1 come from two systems, whatever else they share."""
        return bool(
            {a.identifier for a in self.addresses} & {a.identifier for a in other.addresses}
        )


def called(organisation: Organisation, aliases: Collection[str]) -> list[Person]:
    values = {"aliases": list(aliases), "organisation": organisation.id}
    return list(_people(_CALLED, values).values())


def people(ids: Collection[UUID]) -> dict[UUID, Person]:
    return _people(_BY_ID, {"ids": list(ids)})


def _people(query: str, values: dict[str, object]) -> dict[UUID, Person]:
    found: dict[UUID, Person] = {}
    for row in statements.execute(query, values):
        id_, merged_into, name, sex, born, record, issuer, identifier, aliases, others = row
        person = found.setdefault(id_, Person(id_, merged_into=merged_into))
        person.name, person.sex, person.born = name, sex, born
        person.record = Address(*orjson.loads(record)) if record else person.record
        person.addresses.update(map(Address._make, [(issuer, identifier), *others]))
        person.aliases.update(aliases)
    return found


def described(id_: UUID, entry: Entry) -> Person:
    fact = entry.fact
    born = fact.at.day if fact.at else ""
    return Person(
        id_, fact.name, born, fact.category, entry.record, {entry.address}, {*entry.aliases}
    )


def recognise(entry: Entry, candidates: list[Person]) -> Person | None:
    """The patient whom a Patient entry describes, or None for a new one."""
    if _MISREAD.search(entry.fact.name):
        message = _("The name “%(name)s” looks like GBK that was read as UTF-8. Send it as UTF-8.")
        raise Unreadable(message % {"name": entry.fact.name[:40]})
    sure = one_of_each([person for person in candidates if _is_surely(entry, person)], entry.record)
    if len(sure) > 1:
        raise Unreadable(_("Its identifiers belong to more than one patient here."))
    if sure and {"name", "born"} <= _differences(entry, sure[0]):
        raise Unreadable(_("Its identifier belongs to a patient with another name and birth date."))
    if sure:
        return sure[0]
    possible = [(_differences(entry, p), p) for p in candidates if _is_possibly(entry, p)]
    same = [person for differences, person in possible if not differences]
    if len(same) == 1:
        return same[0]
    if any(len(differences) < 2 for differences, _person in possible):
        raise Unreadable(
            _(
                "A patient with the same id and similar details is here already, and nothing says"
                " whether this is the same person. Send an identifier with its system."
            )
        )
    return None


def one_of_each(found: list[Person], record: Address | None = None) -> list[Person]:
    """Of records that were merged, the one with this number, or else the survivor."""
    best_last = sorted(found, key=lambda each: (each.record == record, not each.merged_into))
    return list({each.chart_id: each for each in best_last}.values())


def charts_of(ids: Collection[UUID]) -> dict[UUID, UUID]:
    """For those of these patients who were merged, the survivor."""
    return dict(statements.execute(_MERGED, {"ids": list(ids)}))


def _is_surely(entry: Entry, person: Person) -> bool:
    ours, theirs = entry.record, person.record
    if theirs.issuer and _alias(theirs) in entry.aliases:
        return True
    if ours.issuer and _alias(ours) in person.aliases:
        return True
    if ours.identifier and theirs.identifier and ours.identifier != theirs.identifier:
        return False
    same = (a for a in person.addresses if a.identifier == entry.address.identifier)
    return any(entry.address.is_surely_from(address.issuer) for address in same)


def _is_possibly(entry: Entry, person: Person) -> bool:
    """The same id or number, where no issuer says that it is, or is not, the same patient."""
    ours, theirs = entry.record, person.record
    if ours.identifier and theirs.identifier:
        if ours.identifier == theirs.identifier:
            return ours.may_be_from(theirs.issuer) and not _from_two_servers(entry, person)
        same = (a for a in person.addresses if a.identifier == entry.address.identifier)
        return any(entry.address.is_surely_from(address.issuer) for address in same)
    return person.answers_to(entry.address)


def _from_two_servers(entry: Entry, person: Person) -> bool:
    return not any(entry.address.may_be_from(address.issuer) for address in person.addresses)


def _differences(entry: Entry, person: Person) -> set[str]:
    fact = entry.fact
    born = fact.at.day if fact.at else ""
    shared = min(len(born), len(person.born))
    pairs = {
        "name": ["".join(name.casefold().split()) for name in (fact.name, person.name)],
        "born": [born[:shared], person.born[:shared]],
        "sex": [sex.replace("unknown", "") for sex in (fact.category, person.sex)],
    }
    return {
        detail for detail, (ours, theirs) in pairs.items() if ours and theirs and ours != theirs
    }


def _alias(record: Address) -> str:
    return f"Patient?identifier={record.issuer}|{record.identifier}"
