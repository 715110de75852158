"""A new id or number makes a version even where nothing else is new, or no link could use it."""

from dataclasses import replace

from governance import statements
from governance.accounts.models import Organisation
from governance.privacy.identifiers import Identifier, Kind
from knowledge import facts
from portal.chart.clashes import MARK
from portal.chart.entries import Address, Age, Entry
from portal.chart.models import FactVersion, Twin
from portal.chart.rows import fact_of, row_of
from portal.chart.writing.people import Person
from portal.chart.writing.versions import Change

_STORED = f"""
    SELECT fact_id, digest, aliases FROM {FactVersion._meta.db_table}
    JOIN unnest(%(ids)s::uuid[], %(versions)s::int[]) AS asked (fact_id, version)
        USING (fact_id, version)
"""


def of_patient(change: Change, person: Person, organisation: Organisation) -> Change:
    """A copy that is older than the chart brings its names, and none of its details."""
    entry, head = change.entry, change.head
    if not head or _lasting(entry) <= person.aliases:
        return change
    if Age.of(entry).precedes(head.age):
        held = as_held(person, organisation)
        names = tuple(dict.fromkeys([*entry.aliases, *held.aliases]))
        entry = replace(held, address=entry.address, aliases=names, where=entry.where)
        change = Change(replace(entry, stamp=head.age.stamp), change.patient_id)
    return change.follow(replace(head, digest=""))


def new_sender(entry: Entry, person: Person, organisation: Organisation) -> Twin | None:
    """That a known id is this server's needs no version."""
    if not entry.address.issuer or entry.address in person.addresses:
        return None
    return Twin(organisation=organisation, fact_id=person.id, **entry.address._asdict())


def of_stays(changes: list[Change]) -> list[Change]:
    """The same changes. A repeat of what another sender has since corrected stays a repeat."""
    repeats = {
        each.fact_id: (each, each.head)
        for each in changes
        if each.entry.fact.kind is facts.Kind.ENCOUNTER and each.head and each.is_repeat
    }
    asked = {"ids": list(repeats), "versions": [head.version for _, head in repeats.values()]}
    for id_, digest, stored in statements.execute(_STORED, asked) if repeats else ():
        change, head = repeats[id_]
        entry, known = change.entry, {head.address.identifier, *stored}
        known |= {name.rpartition(MARK)[0] for name in known}
        if digest == change.digest and not (entry.is_withdrawn or _lasting(entry) <= known):
            stamp = head.age.stamp if Age.of(entry).precedes(head.age) else entry.stamp
            names = tuple(dict.fromkeys([*entry.aliases, head.address.identifier, *stored]))
            change.entry = replace(entry, aliases=names, stamp=stamp)
            change.follow(replace(head, digest=""))
    return changes


def as_held(person: Person, organisation: Organisation) -> Entry:
    """The entry that would write a patient's last version again, but for its stamp."""
    head = FactVersion.objects.filter(fact_id=person.id).latest("version")
    return Entry(
        fact=fact_of(row_of(head), organisation.zone),
        address=Address(head.issuer, head.identifier),
        aliases=tuple(head.aliases),
        record=person.record,
        identifiers=tuple(Identifier(Kind(k), t) for k, t in head.data.get("identifiers", ())),
    )


def _lasting(entry: Entry) -> set[str]:
    """A Bundle's URNs are made anew each time."""
    return {entry.address.identifier, *(alias for alias in entry.aliases if "?" in alias)}
