"""What one poll has read, in a private file. The vendor's database is held only while it sends."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from hashlib import blake2b
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from portal.chart.tables.layouts import NUMBERS, Role
from portal.chart.tables.rows import Line, line_of
from portal.interop.models import LinkFault
from portal.interop.views.cells import text_of
from portal.interop.views.marks import Mark, mark_of, unsorted
from portal.interop.views.models import View

BATCH, BATCH_CHARACTERS = 1000, 20_000_000
MOST_CLASHES = 100
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE rows (key UNIQUE, digest, changed, cells, fault);
    CREATE TABLE repeats (key PRIMARY KEY, count) WITHOUT ROWID;
"""
_ADD = "INSERT OR IGNORE INTO rows VALUES (?, ?, ?, ?, ?)"
_DIFFERS = "SELECT 1 FROM rows WHERE key = ? AND digest <> ?"
_REPEAT = """
    INSERT INTO repeats VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count
"""


class Record(NamedTuple):
    """A row of a view."""

    key: UUID  # By the columns that tell rows apart, or else by all that it says.
    digest: UUID | None
    line: Line
    read_at: datetime
    changed: str = ""


class Spool:
    def __init__(self, view: View, read_at: datetime) -> None:
        self._view, self._read_at = view, read_at
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)
        self._form, self._clashes = "", 0
        self.sum = 0  # Of all rows, in whatever order they came.

    def close(self) -> None:
        self._db.close()

    def fill(self, rows: Iterable[Sequence[Any]]) -> None:
        view, mark = self._view, self._view.layout.decimal_mark
        numbers = view.layout.headers(*NUMBERS, Role.VISIT, Role.VISIT_COUNT, Role.ID)
        numbers += [*view.parts.values(), *view.row_key]
        kinds = [header in numbers for header in view.selected]
        changed_at = view.selected.index(view.changed) if view.changed else None
        for row in rows:
            cells = [
                each if type(each) is str else text_of(each, decimal_mark=mark, is_identifier=kind)
                for each, kind in zip(row, kinds, strict=True)
            ]
            if any(cells):
                self._add(cells, "" if changed_at is None else self._time_of(row[changed_at]))

    def batches(self) -> Iterator[list[Record]]:
        """Oldest change first, so that a poll can go on from the last batch."""
        batch, size = [], 0
        for number, key, digest, changed, cells, fault in self._db.execute(
            "SELECT rowid, * FROM rows ORDER BY changed, rowid"
        ):
            line = line_of(number, raw := json.loads(cells))
            if fault := fault or line.fault:  # As it came, or a replay would find nothing wrong.
                line = Line(number, raw, fault)
            batch.append(Record(UUID(bytes=key), UUID(bytes=digest), line, self._read_at, changed))
            if (size := size + len(cells)) >= BATCH_CHARACTERS or len(batch) >= BATCH:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def mark_in(self, batch: list[Record]) -> Mark | None:
        zone = ZoneInfo(self._view.layout.zone or self._view.organisation.zone.key)
        marks = (Mark(each.changed, self._form) for each in reversed(batch) if each.changed)
        return next((mark for mark in marks if mark.is_past(self._read_at, zone)), None)

    def __contains__(self, key: UUID) -> bool:
        return bool(self._db.execute("SELECT 1 FROM rows WHERE key = ?", [key.bytes]).fetchone())

    def _time_of(self, value: object) -> str:
        if not (mark := mark_of(value, self._view.changed)):
            return ""
        if self._form not in ("", mark.form):
            raise unsorted(self._view.changed)
        self._form = mark.form
        return mark.time

    def _add(self, cells: list[str], changed: str) -> None:
        text, named = json.dumps(cells), cells[: len(self._view.row_key)]
        digest = _hash(text)
        key = _hash(json.dumps(named)) if any(named) else digest
        self.sum += int.from_bytes(digest)
        if self._db.execute(_ADD, (key, digest, changed, text, "")).rowcount:
            return
        if key == digest:  # Two rows may say the same, as two drinks do.
            (count,) = self._db.execute(_REPEAT, [key]).fetchone()
            self._db.execute(_ADD, (_hash(f"{text}{count}"), digest, changed, text, ""))
        elif self._db.execute(_DIFFERS, (key, digest)).fetchone():
            self._db.execute(_ADD, (digest, digest, changed, text, self._clash()))

    def _clash(self) -> str:
        """A few such rows wait for a person. Many mean that the wrong columns were chosen."""
        message = _("Two rows that differ have the same %(headers)s.")
        fault = message % {"headers": ", ".join(self._view.row_key)}
        self._clashes += 1
        if self._clashes > MOST_CLASHES:
            advice = _("Choose columns that tell every row from every other.")
            raise LinkFault(f"{fault} {advice}")
        return fault


def _hash(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=16).digest()
