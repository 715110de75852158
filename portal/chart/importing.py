"""One import: the patients, encounters and other resources in FHIR, then tables, then notes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import TypeVar
from uuid import UUID

from governance.access.models import CareTeam
from governance.access.rights import Right, patient_for, require
from governance.accounts.models import Organisation, User
from governance.audit.refusals import Absent, write
from portal.chart.ahead import ahead, can_work_ahead
from portal.chart.batches import Batch, Batches
from portal.chart.entries import Entry, Unreadable
from portal.chart.fhir.export import Export, Staged
from portal.chart.fhir.parsing import is_fhir
from portal.chart.fhir.reading import (
    SUPPORTING,
    entry_of,
)
from portal.chart.fhir.staging import Piece, pieces_of
from portal.chart.files import File, files_in
from portal.chart.formats import Format, format_of
from portal.chart.note_files import add_note_file
from portal.chart.recall import Memory
from portal.chart.report import ImportReport
from portal.chart.tables.importing import Tables
from portal.chart.tables.layouts import Layout
from portal.chart.tables.mappings import saved_layouts
from portal.chart.writing.writer import Writer

S = TypeVar("S")
T = TypeVar("T")
Progress = Callable[[float, float | None], None]

PATIENTS = 200  # In one transaction.
LARGE, LARGE_BYTES = 10_000, 10_000_000  # From where other processes save more than they cost.
READING_SHARE = 0.15  # Of the time that an import takes.


def import_charts(
    paths: Iterable[Path | str | File],
    *,
    by: User | Organisation,
    care_team: CareTeam | None = None,
    patient_id: UUID | None = None,
    mapping: Layout | None = None,
    progress: Progress | None = None,
    may_fork: bool = False,
) -> ImportReport:
    """Read files and folders into the charts. `patient_id` is whose the note files are.

    A person's new patients go to `care_team` or their own. An organisation, which acts for a
    command on the server, gives `care_team` every patient in the files. `mapping` is for every
    table that has its columns. `may_fork` is for a process that does nothing else.
    """
    writer = Writer(by, care_team)
    _check(writer, patient_id, by=by)
    tables = Tables(writer.report, partial(saved_layouts, by, care_team), mapping)
    return Import(writer, tables, patient_id, progress, may_fork).run(list(files_in(paths)))


@write
def _check(writer: Writer, patient_id: UUID | None, *, by: User | Organisation) -> None:
    if writer.care_team and writer.care_team.organisation_id != writer.organisation.id:
        raise Absent
    if isinstance(by, User):
        require(by, Right.ADD)
        if patient_id:
            patient_for(patient_id, Right.ADD, by=by)
    elif patient_id and not by.patients.filter(id=patient_id).exists():
        raise Absent


class Import:
    def __init__(
        self,
        writer: Writer,
        tables: Tables,
        patient_id: UUID | None,
        progress: Progress | None,
        may_fork: bool,
    ) -> None:
        self._tables, self._may_fork = tables, may_fork
        self._writer, self._report, self._patient_id = writer, writer.report, patient_id
        self._progress = progress or (lambda done, total: None)
        self._export = Export()
        self._memory = Memory(writer.organisation, writer.user)
        self._batches = Batches(self._export, writer.organisation, self._memory)
        self._done = 0
        self._others: dict[Format, list[File]] = {}

    def run(self, files: list[File]) -> ImportReport:
        with closing(self._export):
            notes = self._set_aside(files)
            self._admit_patients()
            self._write_facts()
            self._memory.keep(self._export.groups(*SUPPORTING), self._report.patients)
        for format_, its_files in self._others.items():
            format_.load(its_files, self._writer, partial(self._progress, READING_SHARE, 1))
        self._tables.load(self._writer, self._advance)
        for file in notes:
            add_note_file(file, self._patient_id, self._writer)
            self._progress(1, 1)
        self._progress(1, 1)
        return self._writer.finish()

    def _set_aside(self, files: list[File]) -> list[File]:
        notes, resources = [], []
        for file in files:
            try:
                if is_fhir(file):
                    resources.append(file)
                elif format_ := format_of(file):
                    self._others.setdefault(format_, []).append(file)
                elif self._tables.is_table(file, may_be_note=bool(self._patient_id)):
                    self._progress(0, 1)
                    self._tables.survey(file)
                else:
                    notes.append(file)
            except Unreadable as fault:
                self._report.reject(file.name, fault)
        self._stage(resources)
        return notes

    def _stage(self, files: list[File]) -> None:
        *starts, total = accumulate((file.size for file in files), initial=0)
        before = dict(zip(files, starts, strict=True))
        for piece in self._each(pieces_of, files, is_large=total >= LARGE_BYTES):
            self._progress(READING_SHARE * before[piece.file] / (total or 1), 1)
            self._note(piece)
            self._export.extend(piece.file, piece.rows)

    def _admit_patients(self) -> None:
        groups = self._export.groups("Patient")
        while batch := [self._described(group) for group in islice(groups, PATIENTS)]:
            admitted = self._writer.admit_each([list(entries.values()) for entries in batch])
            for entries, ids in zip(batch, admitted, strict=True):
                self._batches.patients.update(zip(entries, ids, strict=True))
                self._advance(len(entries))

    def _described(self, group: list[Staged]) -> dict[int, Entry]:
        entries = {}
        for staged in group:
            self._batches.patients[staged.number] = None
            try:
                if entry := entry_of(self._batches.resource(staged)):
                    entries[staged.number] = entry
            except Unreadable as fault:
                self._report.reject(staged.where, fault)
        return entries

    def _write_facts(self) -> None:
        shares, is_large = self._batches.shares(), self._export.size >= LARGE
        for batch in self._each(self._batches.of, shares, is_large=is_large):
            self._note(batch)
            if batch.entries:
                self._writer.write(batch.entries)
            self._advance(batch.size)

    def _each(
        self, read: Callable[[S], Iterable[T]], shares: list[S], *, is_large: bool
    ) -> Iterator[T]:
        if self._may_fork and is_large and can_work_ahead():
            return ahead(read, shares)
        return chain.from_iterable(map(read, shares))

    def _note(self, read: Piece | Batch) -> None:
        self._report.skipped += read.skipped
        for where, why in read.rejected:
            self._report.reject(where, why)

    def _advance(self, count: int) -> None:
        self._done += count
        if self._done % 100 < count:
            share = min(self._done / (self._export.size + self._tables.rows), 1)
            self._progress(READING_SHARE + (1 - READING_SHARE) * share, 1)
