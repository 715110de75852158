"""Which fact each row of a whole table is, and which rows are copies of others."""

import sqlite3

from django.utils.translation import gettext as _

from portal.chart.entries import Address, Entry, Stamp
from portal.chart.tables.keys import Identifiers, key_of, may_recur, stage_of
from portal.chart.writing.writer import Writer

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE seen (key, content, source, PRIMARY KEY (key, content, source)) WITHOUT ROWID;
    CREATE TABLE counts (key, source, count, PRIMARY KEY (key, source)) WITHOUT ROWID;
    CREATE TABLE kept (identifier PRIMARY KEY, content, source, place) WITHOUT ROWID;
"""
_COUNT = """
    INSERT INTO counts VALUES (?, ?, 0) ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count
"""


class Copies:
    """For one import. What it has seen waits in a private SQLite file, so memory stays flat."""

    def __init__(self, writer: Writer) -> None:
        self._report, self._identifiers = writer.report, Identifiers(writer.organisation)
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def named(self, entries: list[Entry], source: int) -> list[Entry]:
        """Each with its identifier. Copies are reported instead. `source` numbers their table."""
        return [entry for entry in entries if self._is_new(entry, source)]

    def _is_new(self, entry: Entry, source: int) -> bool:
        fact, key = entry.fact, key_of(entry, entry.patient_id)
        content = hash((entry.patient_id, fact, entry.encounter, entry.is_withdrawn))
        if not (entry.is_withdrawn or may_recur(fact)) and self._is_repeat(key, content, source):
            self._report.unchanged += 1
            return False
        group = hash((key, fact.kind, stage_of(entry)))
        (count,) = self._db.execute(_COUNT, (group, source)).fetchone()
        entry.address = Address("", next(self._identifiers.of(entry, count)))
        return self._is_first(entry, content, source)

    def _is_repeat(self, key: str, content: int, source: int) -> bool:
        seen = "INSERT OR IGNORE INTO seen VALUES (?, ?, ?)"
        return not self._db.execute(seen, (hash(key), content, source)).rowcount

    def _is_first(self, entry: Entry, content: int, source: int) -> bool:
        """Of two tables' rows for one fact, the first read is kept, unless one says it is newer."""
        identifier = entry.address.identifier
        kept = "INSERT OR IGNORE INTO kept VALUES (?, ?, ?, ?)"
        if self._db.execute(kept, (identifier, content, source, entry.where)).rowcount:
            return True
        query = "SELECT content, source, place FROM kept WHERE identifier = ?"
        theirs, their_source, where = self._db.execute(query, (identifier,)).fetchone()
        is_dated = entry.stamp != Stamp() or entry.is_amended or entry.is_withdrawn
        if theirs == content:
            self._report.unchanged += 1
        elif their_source == source or is_dated:
            return True
        else:
            message = _("It differs from %(where)s, a later copy with the same id, which was kept.")
            self._report.reject(entry.where, message % {"where": where})
        return False
