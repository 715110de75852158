"""Which fact a row is. Rows have no id of their own as a rule, and several may have one key."""

import sqlite3
from hashlib import blake2b
from uuid import UUID

from django.utils.translation import gettext as _

from knowledge.facts import Fact, Kind, Status
from portal.chart.entries import Address, Entry, Stamp
from portal.chart.tables.reading import NUMBERED
from portal.chart.writing.writer import Writer

PREFIX = "Row/"
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE seen (key, content, source, PRIMARY KEY (key, content, source)) WITHOUT ROWID;
    CREATE TABLE counts (key, source, count, PRIMARY KEY (key, source)) WITHOUT ROWID;
    CREATE TABLE kept (identifier PRIMARY KEY, content, source, place) WITHOUT ROWID;
"""
_COUNT = """
    INSERT INTO counts VALUES (?, ?, 0) ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count
"""


def identifier_of(kind: Kind, key: str) -> str:
    """A table that numbers its rows and one that does not are two senders to the write path."""
    start = "Row#/" if key.startswith(NUMBERED) else PREFIX
    return f"{start}{kind}/{blake2b(key.encode(), digest_size=16).hexdigest()}"


class Copies:
    """For one import. What it has seen waits in a private SQLite file, so memory stays flat."""

    def __init__(self, writer: Writer) -> None:
        self._report = writer.report
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def is_new(self, entry: Entry, patient_id: UUID, source: int) -> bool:
        """Give an entry its identifier, or report it as a copy. `source` numbers its table."""
        fact, key = entry.fact, entry.address.identifier
        if not key.startswith(NUMBERED):  # One with a number can be corrected to another patient.
            key = f"{patient_id}{key}"
        content = hash((patient_id, fact, entry.encounter, entry.is_withdrawn))
        if not entry.is_withdrawn and self._is_repeat(key, content, source, fact):
            self._report.unchanged += 1
            return False
        # A table may hold a result's preliminary and final rows, which are one fact.
        # A void row and the repeat that took its place are two.
        is_result = fact.kind in (Kind.OBSERVATION, Kind.REPORT) and not entry.is_withdrawn
        stage = fact.status if is_result and fact.status is not Status.DONE else ""
        group = hash((key, fact.kind, stage, entry.is_amended))
        (count,) = self._db.execute(_COUNT, (group, source)).fetchone()
        entry.patient_id = patient_id
        entry.address = Address("", identifier_of(fact.kind, f"{key}|{count}"))
        return self._is_first(entry, content, source)

    def _is_repeat(self, key: str, content: int, source: int, fact: Fact) -> bool:
        """Two drinks of 200 ml can be written alike, and so can two doses in one day."""
        is_volume = (
            fact.quantity and fact.kind is Kind.OBSERVATION and fact.quantity.unit.lower() == "ml"
        )
        if (is_volume or fact.category == "given") and fact.at and fact.at.precision != "minute":
            return False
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
