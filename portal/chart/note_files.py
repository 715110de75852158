"""A file in an import that is neither FHIR nor a table."""

import re
from pathlib import PurePath
from uuid import UUID

from django.utils.translation import gettext as _

from portal.chart.entries import Unreadable
from portal.chart.files import MAX_NOTE, File
from portal.chart.notes import heading_of, loose_note, time_of
from portal.chart.prose import read_note
from portal.chart.writing.writer import Writer

FORMATS = ("txt", "text", "docx", "html", "htm", "")
_ABOUT_THE_EXPORT = re.compile(r"(?:readme|source|licen[cs]e|说明)(?:\.md|\.txt)?", re.IGNORECASE)


def add_note_file(file: File, patient_id: UUID | None, writer: Writer) -> None:
    name = PurePath(file.name.removesuffix(".gz"))
    if not patient_id and _ABOUT_THE_EXPORT.fullmatch(name.name):
        writer.report.skipped += 1
        return
    try:
        if file.format not in FORMATS:
            raise Unreadable(
                _("Only FHIR (JSON), HL7, tables (CSV, XLSX) and notes (TXT, DOCX, HTML) are read.")
            )
        if not patient_id:
            raise Unreadable(
                _("A note needs its patient: give --patient, or add it on the patient's page.")
            )
        text = read_note(name.name, file.read(MAX_NOTE))
        title, at = heading_of(text) or name.stem, time_of(text, writer.organisation.zone)
        entry = loose_note(patient_id, text, title=title, at=at)
    except Unreadable as fault:
        writer.report.reject(file.name, fault)
        return
    entry.where = file.name
    writer.write([entry])
