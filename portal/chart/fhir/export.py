"""The resources of one import, set aside so that references resolve in any order.

They wait in a private SQLite file that has no name and goes with the process, which keeps memory
flat however large the export is.
"""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice, pairwise
from operator import itemgetter
from pathlib import PurePath
from typing import Any, NamedTuple

import orjson

from portal.chart.entries import Address
from portal.chart.fhir.addresses import address_of, base_of, identifiers_of, record_number_of
from portal.chart.fhir.parsing import Found, packed
from portal.chart.fhir.values import Node, many, one
from portal.chart.files import File

MEMBER = "member:"  # Before a result's identifier, it names the observation that groups it.
RELATIVE = "relative:"  # Before a patient's, it names their RelatedPersons.
BUFFER = 1_000_000  # Bytes.
_BULKY = ("Binary", "DocumentReference")
_MODIFIER = b'"modifierExtension"'

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA page_size = 8192;
    PRAGMA cache_size = -8000;
    CREATE TABLE resources (place, base, scope, folder, content);
    CREATE TABLE twins (type, twin);
    CREATE TABLE names (name, scope, resource);
    CREATE TABLE charts (scope PRIMARY KEY) WITHOUT ROWID;
"""
# Sorting once at the end is several times as fast as keeping an order all along.
_SORT = """
    CREATE INDEX by_name ON names (name, scope, resource);
    CREATE TABLE turns (first, resource, type, PRIMARY KEY (first, resource)) WITHOUT ROWID;
    INSERT INTO turns SELECT min(rowid) OVER (PARTITION BY twin), rowid, type FROM twins
        ORDER BY 1, 2;
"""
_COLUMNS = "r.rowid, place, base, r.scope, folder, content"

# Its Bundle, place, base and type; what its copies share; the names that find it; its content.
Stowed = tuple[str, str, str, str, str, tuple[str, ...], bytes]


@dataclass(slots=True)
class Staged:
    number: int
    where: str
    base: str
    scope: int  # The Bundle or the file that it came in.
    folder: int
    identifiers: list[str]
    body: Node
    may_be_modified: bool
    title: str = ""  # Once something has mentioned it, if it is about no patient.


class Share(NamedTuple):
    types: tuple[str, ...]
    start: int
    stop: int


class Export:
    """Add every resource, and only then read."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)
        self._places: dict[str, int] = {}
        self._resources: list[tuple[object, ...]] = []
        self._twins: list[tuple[str, str]] = []
        self._names: list[tuple[str, int, int]] = []
        self.size = self._buffered = 0
        self._is_sorted = False
        self._remembered = lru_cache(maxsize=2048)(self._find)
        self._unique = lru_cache(maxsize=2048)(self._only_one)
        self._parsed = lru_cache(maxsize=1024)(self._load)

    def close(self) -> None:
        self._remembered.cache_clear()
        self._unique.cache_clear()
        self._parsed.cache_clear()
        self._db.close()

    def add(self, file: File, found: Found, body: Node) -> None:
        self.extend(file, [stowed(file, found, body)])

    def extend(self, file: File, rows: Iterable[Stowed]) -> None:
        folder = self._number(str(PurePath(file.name).parent))
        for bundle, its_rows in groupby(rows, key=itemgetter(0)):
            scope = self._number(f"{file.path} {bundle}")
            for _bundle, where, base, type_, twin, keys, content in its_rows:
                self.size += 1
                self._resources.append((where, base, scope, folder, content))
                self._twins.append((type_, twin))
                for key in keys:
                    self._names.append((key, scope, self.size))
                if type_ == "Patient" and bundle:
                    self._db.execute("INSERT OR IGNORE INTO charts VALUES (?)", (scope,))
                self._buffered += len(content)
        if self._buffered > BUFFER:
            self._store()

    def shares(self, types: Collection[str], size: int) -> list[Share]:
        """The resources of these types, in parts of about this size that can be read apart."""
        self._sort()
        query = f"SELECT first FROM turns WHERE {_among(types)} ORDER BY first"
        starts = {
            first: None for (first,) in islice(self._db.execute(query, [*types]), 0, None, size)
        }
        return [Share(tuple(types), *ends) for ends in pairwise([*starts, self.size + 1])]

    def groups(self, *types: str) -> Iterator[list[Staged]]:
        return self.groups_in(Share(types, 0, self.size + 1))

    def groups_in(self, share: Share) -> Iterator[list[Staged]]:
        """Resources in the order read, but with possible copies of one another together."""
        self._sort()
        rows = self._db.execute(
            f"SELECT {_COLUMNS}, first FROM turns CROSS JOIN resources r ON r.rowid = resource"
            f" WHERE {_among(share.types)} AND first >= ? AND first < ? ORDER BY first, resource",
            (*share.types, share.start, share.stop),
        )
        for _first, group in groupby(rows, key=itemgetter(-1)):
            yield list(map(_staged, group))

    def find(self, address: Address, scope: int, folder: int) -> list[Staged]:
        """What an address may mean, seen from a scope: only the nearest of those that have it."""
        if address.identifier.startswith(_BULKY):
            return self._find(address, scope, folder)
        return self._unique(address) or self._remembered(address, scope, folder)

    def _store(self) -> None:
        for table, rows in (
            ("resources VALUES (?, ?, ?, ?, ?)", self._resources),
            ("twins VALUES (?, ?)", self._twins),
            ("names VALUES (?, ?, ?)", self._names),
        ):
            self._db.executemany(f"INSERT INTO {table}", rows)
            rows.clear()
        self._buffered = 0

    def _sort(self) -> None:
        if not self._is_sorted:
            self._store()
            self._db.executescript(_SORT)
            self._is_sorted = True

    def _only_one(self, address: Address) -> list[Staged]:
        """It is the same from every scope, so each Bundle need not look its doctors up anew."""
        query = "SELECT resource FROM names WHERE name = ? LIMIT 2"
        found = [*self._db.execute(query, [address.identifier])] if address.is_universal else []
        return [self._parsed(*found[0])] if len(found) == 1 else []

    def _find(self, address: Address, scope: int, folder: int) -> list[Staged]:
        here = self._named(address, "AND scope = ?", scope)
        if here:
            return here
        # Two Bundles that each hold their patient may come from two systems with the same ids.
        strangers = """AND (? NOT IN charts OR scope NOT IN charts
            OR (SELECT base != '' AND base = ? FROM resources r WHERE r.rowid = resource))"""
        if address.is_universal:
            return self._named(address, "")
        elsewhere = self._named(address, strangers, scope, address.issuer)
        return [staged for staged in elsewhere if staged.folder == folder] or elsewhere

    def _named(self, address: Address, condition: str, *values: str | int) -> list[Staged]:
        query = f"SELECT resource FROM names WHERE name = ? {condition}"
        numbers = sorted(self._db.execute(query, (address.identifier, *values)))
        load = self._load if address.identifier.startswith(_BULKY) else self._parsed
        return [each for (n,) in numbers if address.may_be_from((each := load(n)).base)]

    def _load(self, number: int) -> Staged:
        query = f"SELECT {_COLUMNS} FROM resources r WHERE rowid = ?"
        return _staged(self._db.execute(query, (number,)).fetchone())

    def _number(self, place: str) -> int:
        return self._places.setdefault(place, len(self._places))


def stowed(file: File, found: Found, body: Node) -> Stowed:
    type_, base = body["resourceType"], base_of(found.full_url) or file.base
    names = identifiers_of(body, found.full_url)
    twin = (type_ == "Patient" and record_number_of(body).identifier) or names[0]
    keys = tuple({*names, *_relations(body, base)})
    return found.bundle, found.where, base, type_, twin, keys, packed([names, body])


def _among(types: Collection[str]) -> str:
    return f"type IN ({', '.join('?' * len(types))})"


def _relations(body: Node, base: str) -> list[str]:
    """The names by which the resources that this one points to find it."""
    type_ = body["resourceType"]
    if type_ == "RelatedPerson" and (of := address_of(one(body, "patient"), "Patient", base)):
        return [RELATIVE + of.identifier]
    if "hasMember" not in body:
        return []
    members = (address_of(each, type_, base) for each in many(body, "hasMember"))
    return [MEMBER + member.identifier for member in members if member]


def _staged(row: tuple[Any, ...]) -> Staged:
    names, body = orjson.loads(row[5])
    return Staged(row[0], row[1], row[2], row[3], row[4], names, body, _MODIFIER in row[5])
