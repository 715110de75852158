"""Rows into charts, through the one write path. The rows may come from anywhere."""

from collections.abc import Callable, Iterator
from typing import Protocol

from django.utils import timezone

from portal.chart.entries import Entry, Unreadable
from portal.chart.stays import Name
from portal.chart.tables.copies import Copies
from portal.chart.tables.layouts import Layout, Role, Subject
from portal.chart.tables.patients import Patients
from portal.chart.tables.reading import Reading, Who, read
from portal.chart.tables.rows import Line, Named, Reader, Row, Table
from portal.chart.tables.stays import Stays
from portal.chart.writing.writer import Writer

BATCH = 1000
BATCH_CHARACTERS = 20_000_000
MAX_NAMES = 200_000

Rows = list[tuple[str, Reading | Unreadable]]  # Each with its place.
Added = Name | None  # A row's patient and its link to a stay, if it is charted.


class Naming(Protocol):
    """Gives entries their identifiers, as `Copies` does for tables that are read whole."""

    def named(self, entries: list[Entry], source: int) -> list[Entry]: ...

    def close(self) -> None: ...


class Loader:
    """For one import. Give it tables in the order of `Subject`, and close it at the end."""

    def __init__(
        self,
        writer: Writer,
        advance: Callable[[int], None] = lambda rows: None,
        naming: Naming | None = None,
    ) -> None:
        self._writer, self._report, self._advance = writer, writer.report, advance
        self._patients, self._stays = Patients(writer), Stays(writer)
        self._naming = naming or Copies(writer)
        self._names: dict[str, Named] = {}
        self._batch: list[Entry] = []
        self._tables = 0

    def close(self) -> None:
        self._naming.close()

    def load(self, table: Table, layout: Layout) -> None:
        """A row's fault costs that row. If the table itself breaks off, what was read is kept."""
        zone = self._writer.organisation.zone
        reader = Reader(layout, table.headers, zone, timezone.now(), self._names)
        self._tables += 1
        for batch in self._batches(table, reader):
            for where, added in self.add_all(batch, layout.subject):
                if isinstance(added, Unreadable):
                    self._report.reject(where, added)
            self.write()

    def add_all(self, rows: Rows, subject: Subject) -> Iterator[tuple[str, Added | Unreadable]]:
        """What became of each row, which waits until `write`."""
        coming: dict[Who, str] = {}
        for where, row in rows:
            if isinstance(row, Reading) and (subject is Subject.PATIENTS or _says_anything(row)):
                coming.setdefault(row.who, where)
        self._stays.begin(self._patients.add_new(coming))
        for where, row in rows:
            try:
                yield where, self._add(row, subject, where) if isinstance(row, Reading) else row
            except Unreadable as fault:
                yield where, fault

    def cancel_stay(self, stay: Name, where: str) -> None:
        self._stays.cancel(*stay, where)
        self._stays.write()

    def _batches(self, table: Table, reader: Reader) -> Iterator[Rows]:
        batch: Rows = []
        entries = characters = 0
        try:
            for count, line in enumerate(table.lines, 1):
                if reader.layout.subject is Subject.NAMES:
                    self._learn(Row(reader, line.cells))
                elif reader.layout.subject is Subject.NOTHING:
                    self._report.skipped += 1
                else:
                    batch.append((f"{table.name}:{line.number}", row := attempt(reader, line)))
                    entries += len(row.entries) or 1 if isinstance(row, Reading) else 1
                    characters += sum(map(len, line.cells))
                if count % 100 == 0:
                    self._advance(100)
                if entries >= BATCH or characters >= BATCH_CHARACTERS:
                    yield batch
                    batch, entries, characters = [], 0, 0
        except Unreadable as fault:
            batch.append((table.name, fault))
        yield batch

    def _learn(self, row: Row) -> None:
        self._report.skipped += 1
        if row[Role.NAME] and len(self._names) < MAX_NAMES:
            self._names[row[Role.CODE]] = Named(row[Role.NAME], row[Role.SITE])

    def _add(self, reading: Reading, subject: Subject, where: str) -> Added:
        if subject is Subject.PATIENTS:
            self._patients.describe(reading.who, where)
            return None
        is_subject = subject is Subject.ENCOUNTERS
        if not _says_anything(reading):
            self._report.skipped += 1
            return None
        patient_id = self._patients.id_of(reading.who, reading.visit.number, where)
        merged = self._patients.names_for(reading.who)
        link = self._stays.link(patient_id, reading, where, merged, is_subject=is_subject)
        for entry in reading.entries:
            entry.where, entry.encounter = where, "" if entry.is_withdrawn else link
            entry.patient_id = patient_id
            self._batch.append(entry)
        return patient_id, link

    def write(self) -> None:
        self._stays.write()
        if named := self._naming.named(self._batch, self._tables):
            self._writer.write(named)
        self._batch = []


def attempt(reader: Reader, line: Line) -> Reading | Unreadable:
    try:
        return read(reader, line)
    except Unreadable as fault:
        return fault


def _says_anything(reading: Reading) -> bool:
    return bool(reading.entries or reading.visit.fact)
