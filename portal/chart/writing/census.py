"""Who is here already, for a batch of patients: two statements, however many they are."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from governance.accounts.models import Organisation
from portal.chart.entries import Entry
from portal.chart.writing import people, versions
from portal.chart.writing.people import Person
from portal.chart.writing.versions import Head


class Census:
    def __init__(self, organisation: Organisation, entries: Iterable[Entry]) -> None:
        self.heads: dict[UUID, Head] = {}
        self._people: dict[UUID, Person] = {}
        self._ids: dict[str, dict[UUID, None]] = defaultdict(dict)
        self._learn(people.called(organisation, _aliases(entries)))

    def ids_like(self, entries: Iterable[Entry]) -> dict[UUID, None]:
        """Those who have one of their aliases, stored or expected."""
        return {id_: None for alias in _aliases(entries) for id_ in self._ids.get(alias, ())}

    def stored_like(self, entry: Entry) -> list[Person]:
        like = (self._people.get(id_) for id_ in self.ids_like([entry]))
        return [each for each in like if each and not each.aliases.isdisjoint(entry.aliases)]

    def expect(self, id_: UUID, aliases: Iterable[str]) -> None:
        for alias in aliases:
            self._ids[alias][id_] = None

    def read_again(self, ids: Collection[UUID]) -> None:
        self._learn(people.people(ids).values())

    def _learn(self, found: Collection[Person]) -> None:
        for person in found:
            self._people[person.id] = person
            self.expect(person.id, person.aliases)
        self.heads |= {h.fact_id: h for h in versions.heads_by_id([p.id for p in found])}


def _aliases(entries: Iterable[Entry]) -> list[str]:
    return [alias for entry in entries for alias in entry.aliases]
