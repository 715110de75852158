"""Rows into charts, through the one write path. The rows may come from anywhere."""

from collections.abc import Callable
from typing import Protocol
from uuid import UUID

from django.utils import timezone

from portal.chart.entries import Entry, Unreadable
from portal.chart.tables.copies import Copies
from portal.chart.tables.layouts import Layout, Role, Subject
from portal.chart.tables.patients import Patients
from portal.chart.tables.reading import Reading, read
from portal.chart.tables.rows import Named, Reader, Row, Table
from portal.chart.tables.stays import Stays
from portal.chart.writing.writer import Writer

BATCH = 1000
BATCH_CHARACTERS = 20_000_000
MAX_NAMES = 200_000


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
        self._characters = self._tables = 0

    def close(self) -> None:
        self._naming.close()

    def load(self, table: Table, layout: Layout) -> None:
        """A row's fault costs that row. If the table itself breaks off, what was read is kept."""
        zone = self._writer.organisation.zone
        reader = Reader(layout, table.headers, zone, timezone.now(), self._names)
        self._tables += 1
        try:
            for count, line in enumerate(table.lines, 1):
                if layout.subject is Subject.NAMES:
                    self._learn(Row(reader, line.cells))
                elif layout.subject is Subject.NOTHING:
                    self._report.skipped += 1
                else:
                    where = f"{table.name}:{line.number}"
                    try:
                        self.add(read(reader, line), layout.subject, where)
                    except Unreadable as fault:
                        self._report.reject(where, fault)
                if count % 100 == 0:
                    self._advance(100)
                if (
                    len(self._batch) + len(self._stays) >= BATCH
                    or self._characters >= BATCH_CHARACTERS
                ):
                    self.write()
        except Unreadable as fault:
            self._report.reject(table.name, fault)
        self.write()

    def _learn(self, row: Row) -> None:
        self._report.skipped += 1
        if row[Role.NAME] and len(self._names) < MAX_NAMES:
            self._names[row[Role.CODE]] = Named(row[Role.NAME], row[Role.SITE])

    def add(self, reading: Reading, subject: Subject, where: str) -> tuple[UUID, str] | None:
        """One row, until `write`. Gives its patient and its link to a stay, if it is charted."""
        if subject is Subject.PATIENTS:
            self._patients.describe(reading.who, where)
            return None
        is_subject = subject is Subject.ENCOUNTERS
        if not (reading.entries or reading.visit.fact):
            self._report.skipped += 1
            return None
        patient_id = self._patients.id_of(reading.who, reading.visit.number, where)
        merged = self._patients.names_for(reading.who)
        link = self._stays.link(patient_id, reading, where, merged, is_subject=is_subject)
        for entry in reading.entries:
            entry.where, entry.encounter = where, "" if entry.is_withdrawn else link
            entry.patient_id = patient_id
            self._batch.append(entry)
            self._characters += len(entry.fact.text)
        return patient_id, link

    def write(self) -> None:
        self._stays.write()
        if named := self._naming.named(self._batch, self._tables):
            self._writer.write(named)
        self._batch, self._characters = [], 0
