"""The resources of one import, set aside so that references resolve in any order.

They wait in a private SQLite file that has no name and goes with the process, which keeps memory
flat however large the export is.
"""

import sqlite3
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

import orjson

from portal.chart.entries import Address
from portal.chart.fhir.addresses import address_of, base_of, identifiers_of, record_number_of
from portal.chart.fhir.parsing import Found, packed
from portal.chart.fhir.values import Node, many, one
from portal.chart.files import File

MEMBER = "member:"  # Before a result's identifier, it names the observation that groups it.
RELATIVE = "relative:"  # Before a patient's, it names their RelatedPersons.

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE resources (type, twin, place, base, scope, folder, names, body);
    CREATE TABLE names (name, scope, resource, PRIMARY KEY (name, scope, resource)) WITHOUT ROWID;
    CREATE TABLE charts (scope PRIMARY KEY) WITHOUT ROWID;
"""
_COLUMNS = "r.rowid, place, base, r.scope, folder, r.names, body"


class Staged(NamedTuple):
    number: int
    where: str
    base: str
    scope: int  # The Bundle or the file that it came in.
    folder: int
    identifiers: list[str]
    body: Node
    may_be_modified: bool


class Export:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)
        self._places: dict[str, int] = {}
        self.size = 0
        self._remembered = lru_cache(maxsize=2048)(self._find)

    def close(self) -> None:
        self._remembered.cache_clear()
        self._db.close()

    def add(self, file: File, found: Found, body: Node) -> None:
        type_, base, raw = body["resourceType"], base_of(found.full_url) or file.base, packed(body)
        names = identifiers_of(body, found.full_url)
        members = (address_of(m, type_, base) for m in many(body, "hasMember"))
        keys = {*names, *(MEMBER + member.identifier for member in members if member)}
        if type_ == "RelatedPerson" and (of := address_of(one(body, "patient"), "Patient", base)):
            keys.add(RELATIVE + of.identifier)
        twin = names[0]
        if type_ == "Patient":
            twin = record_number_of(body).identifier or twin
        scope = self._number(f"{file.path} {found.bundle}")
        folder = self._number(str(PurePath(file.name).parent))
        number = self._db.execute(
            "INSERT INTO resources VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (type_, twin, found.where, base, scope, folder, packed(names), raw),
        ).lastrowid
        self._db.executemany(
            "INSERT INTO names VALUES (?, ?, ?)", [(k, scope, number) for k in keys]
        )
        if type_ == "Patient" and found.bundle:
            self._db.execute("INSERT OR IGNORE INTO charts VALUES (?)", (scope,))
        self.size += 1

    def groups(self, *types: str) -> Iterator[list[Staged]]:
        """Resources in the order read, but with possible copies of one another together."""
        order = self._db.execute(
            f"SELECT min(rowid) OVER (PARTITION BY twin), rowid FROM resources"
            f" WHERE type IN ({', '.join('?' * len(types))}) ORDER BY 1, 2",
            types,
        )
        for _first, group in groupby(order, key=lambda row: row[0]):
            yield [self._load(number) for _first, number in group]

    def find(self, address: Address, scope: int, folder: int) -> list[Staged]:
        """What an address may mean, seen from a scope: only the nearest of those that have it."""
        is_bulky = address.identifier.startswith(("Binary", "DocumentReference"))
        return (self._find if is_bulky else self._remembered)(address, scope, folder)

    def _find(self, address: Address, scope: int, folder: int) -> list[Staged]:
        here = self._named(address, "AND n.scope = ?", scope)
        if here:
            return here
        # Two Bundles that each hold their patient may come from two systems with the same ids.
        strangers = (
            """AND (r.base != '' AND r.base = ? OR ? NOT IN charts OR n.scope NOT IN charts)"""
        )
        if address.is_universal:
            return self._named(address, "")
        elsewhere = self._named(address, strangers, address.issuer, scope)
        return [staged for staged in elsewhere if staged.folder == folder] or elsewhere

    def _named(self, address: Address, condition: str, *values: str | int) -> list[Staged]:
        rows = self._db.execute(
            f"SELECT {_COLUMNS} FROM names n JOIN resources r ON r.rowid = n.resource"
            f" WHERE name = ? {condition} ORDER BY 1",
            (address.identifier, *values),
        )
        return [_staged(row) for row in rows if address.may_be_from(row[2])]

    def _load(self, number: int) -> Staged:
        query = f"SELECT {_COLUMNS} FROM resources r WHERE rowid = ?"
        return _staged(self._db.execute(query, (number,)).fetchone())

    def _number(self, place: str) -> int:
        return self._places.setdefault(place, len(self._places))


def _staged(row: tuple[int, str, str, int, int, bytes, bytes]) -> Staged:
    number, where, base, scope, folder, names, raw = row
    modified = b'"modifierExtension"' in raw
    return Staged(
        number, where, base, scope, folder, orjson.loads(names), orjson.loads(raw), modified
    )
