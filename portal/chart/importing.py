"""One import: the patients, encounters and other resources in FHIR, then tables, then notes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from uuid import UUID

from django.utils.translation import gettext as _

from governance.access.models import CareTeam
from governance.access.rights import Right, patient_for, require
from governance.accounts.models import Organisation, User
from governance.audit.refusals import Absent, write
from portal.chart.entries import Address, Entry, Unreadable
from portal.chart.fhir.export import Export, Staged
from portal.chart.fhir.parsing import is_fhir, resources_in
from portal.chart.fhir.reading import (
    ATTACHED,
    READERS,
    SUPPORTING,
    encounter_of,
    entry_of,
    is_error,
)
from portal.chart.fhir.resource import Resource
from portal.chart.files import File, files_in
from portal.chart.formats import Format, format_of
from portal.chart.note_files import add_note_file
from portal.chart.recall import Memory
from portal.chart.report import ImportReport
from portal.chart.tables.importing import Tables
from portal.chart.tables.layouts import Layout
from portal.chart.tables.mappings import saved_layouts
from portal.chart.writing import people
from portal.chart.writing.writer import Writer

Progress = Callable[[float, float | None], None]

BATCH = 1000
BATCH_CHARACTERS = 20_000_000
READING_SHARE = 0.3  # Of the time that an import takes.


def import_charts(
    paths: Iterable[Path | str | File],
    *,
    by: User | Organisation,
    care_team: CareTeam | None = None,
    patient_id: UUID | None = None,
    mapping: Layout | None = None,
    progress: Progress | None = None,
) -> ImportReport:
    """Read files and folders into the charts. `patient_id` is whose the note files are.

    A person's new patients go to `care_team` or their own. An organisation, which acts for a
    command on the server, gives `care_team` every patient in the files. `mapping` is for every
    table that has its columns.
    """
    writer = Writer(by, care_team)
    _check(writer, patient_id, by=by)
    tables = Tables(writer.report, partial(saved_layouts, by, care_team), mapping)
    return Import(writer, tables, patient_id, progress).run(list(files_in(paths)))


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
        self, writer: Writer, tables: Tables, patient_id: UUID | None, progress: Progress | None
    ) -> None:
        self._tables = tables
        self._writer, self._report, self._patient_id = writer, writer.report, patient_id
        self._progress = progress or (lambda done, total: None)
        self._zone = writer.organisation.zone
        self._export = Export()
        self._memory = Memory(writer.organisation, writer.user)
        self._patients: dict[int, UUID | None] = {}  # By their number in the export.
        self._stored = lru_cache(maxsize=4096)(self._stored_patient)
        self._done = 0
        self._others: dict[Format, list[File]] = {}

    def run(self, files: list[File]) -> ImportReport:
        with closing(self._export):
            notes = self._set_aside(files)
            self._admit_patients()
            self._write(self._export.groups("Encounter"))
            self._write(self._export.groups(*READERS.keys() - {"Patient", "Encounter"}))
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
        notes, done, total = [], 0, sum(file.size for file in files) or 1
        for file in files:
            try:
                if is_fhir(file):
                    self._stage(file, READING_SHARE * done / total)
                elif format_ := format_of(file):
                    self._others.setdefault(format_, []).append(file)
                elif self._tables.is_table(file, may_be_note=bool(self._patient_id)):
                    self._progress(READING_SHARE * done / total, 1)
                    self._tables.survey(file)
                else:
                    notes.append(file)
            except Unreadable as fault:
                self._report.reject(file.name, fault)
            done += file.size
        return notes

    def _stage(self, file: File, share: float) -> None:
        for count, found in enumerate(resources_in(file)):
            if count % BATCH == 0:
                self._progress(share, 1)
            if isinstance(body := found.content, Unreadable):
                self._report.reject(found.where, body)
                continue
            try:
                if body["resourceType"] in (*READERS, *SUPPORTING, *ATTACHED):
                    self._export.add(file, found, body)
                self._report.skipped += body["resourceType"] not in READERS
            except Unreadable as fault:
                self._report.reject(found.where, fault)

    def _admit_patients(self) -> None:
        for group in self._export.groups("Patient"):
            entries = {}
            for staged in group:
                self._patients[staged.number] = None
                try:
                    entries[staged.number] = entry_of(self._resource(staged))
                except Unreadable as fault:
                    self._report.reject(staged.where, fault)
            ids = self._writer.admit([entry for entry in entries.values() if entry])
            self._patients.update(zip(entries, ids, strict=True))
            self._advance(len(group))

    def _write(self, groups: Iterable[list[Staged]]) -> None:
        batch: list[Entry] = []
        characters = 0
        for group in groups:
            for entry in self._entries(group):
                batch.append(entry)
                characters += len(entry.fact.text)
            if len(batch) >= BATCH or characters >= BATCH_CHARACTERS:
                self._writer.write(batch)
                batch, characters = [], 0
            self._advance(len(group))
        self._writer.write(batch)

    def _entries(self, group: list[Staged]) -> Iterator[Entry]:
        for staged in group:
            try:
                if entry := self._entry(self._resource(staged)):
                    yield entry
                else:
                    self._report.skipped += 1
            except Unreadable as fault:
                self._report.reject(staged.where, fault)

    def _entry(self, resource: Resource) -> Entry | None:
        if resource.type == "List" and not entry_of(resource):
            return None
        patient_id = self._patient_of(resource)
        resource.recall = partial(self._memory.recall, patient_id)
        if entry := entry_of(resource):
            entry.patient_id = patient_id
        return entry

    def _patient_of(self, resource: Resource) -> UUID:
        subject = resource.subject()
        if not subject and (encounter := resource.find(encounter_of(resource), "Encounter")):
            resource, subject = encounter, encounter.subject()
        address = resource.address(subject, "Patient")
        if not address:
            own = Address(resource.staged.base, resource.staged.identifiers[0])
            if is_error(resource.body) and (holder := self._memory.holder(own)):
                return holder
            raise Unreadable(_("It names no patient."))
        if not address.identifier.startswith("Patient") or "/#" in address.identifier:
            raise Unreadable(_("Its subject is not a Patient with a resource of their own."))
        return self._patient_at(address, resource)

    def _patient_at(self, address: Address, resource: Resource) -> UUID:
        sent = {
            self._patients[each.number]
            for each in resource.candidates(address)
            if each.number in self._patients
        }
        found = sent or self._stored(address)
        if len(found) == 1 and (id_ := next(iter(found))):
            return id_
        if len(found) > 1:
            message = _("%(name)s may mean more than one patient. Import it with its Patient.")
        elif found:
            message = _("Its patient, %(name)s, was rejected.")
        else:
            message = _("Its patient, %(name)s, is neither in this import nor in the charts.")
        raise Unreadable(message % {"name": address.identifier[:200]})

    def _stored_patient(self, address: Address) -> set[UUID | None]:
        known = people.called(self._writer.organisation, [address.identifier])
        return {person.chart_id for person in known if person.answers_to(address)}

    def _resource(self, staged: Staged) -> Resource:
        return Resource(staged, staged.body, self._export, self._zone)

    def _advance(self, count: int) -> None:
        self._done += count
        if self._done % 100 < count:
            share = min(self._done / (self._export.size + self._tables.rows), 1)
            self._progress(READING_SHARE + (1 - READING_SHARE) * share, 1)
