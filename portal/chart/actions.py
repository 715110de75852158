"""Writes to a chart. Pages, the API and the command all call these."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import PurePath
from uuid import UUID

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from governance.access.rights import Right, encounter_for, patient_for, require
from governance.accounts.models import User
from governance.audit.refusals import Invalid, write
from governance.subjects.models import Patient
from knowledge.facts import Fact, Kind, Moment
from knowledge.formats.troubles import MB
from knowledge.text.storing import storable
from portal.chart import uploads
from portal.chart.current import Chart
from portal.chart.entries import Unreadable
from portal.chart.extracts import FactChanged, confirm, reject
from portal.chart.importing import import_charts
from portal.chart.labels import CATEGORIES
from portal.chart.models import Upload
from portal.chart.notes import heading_of, loose_note, time_of
from portal.chart.prose import read_note, tidy
from portal.chart.report import ImportReport
from portal.chart.tasks import import_upload
from portal.chart.writing.writer import Writer

__all__ = [
    "FactChanged",
    "ImportReport",
    "Unreadable",
    "add_note",
    "confirm",
    "import_charts",
    "queue_upload",
    "read_note",
    "reject",
]

MAX_UPLOAD = 1024 * MB
YEARS = range(1900, 3000)


class BadInput(Invalid):
    def __init__(self, message: object, *, patient_id: UUID | None = None) -> None:
        super().__init__(str(message), code="bad_input", patient_id=patient_id)


@write
def queue_upload(
    files: Sequence[File[bytes]],
    *,
    by: User,
    patient_id: UUID | None = None,
    previews_first: bool = False,
) -> Upload:
    """Keep the files for a worker to import. `patient_id` is whose the note files are."""
    require(by, Right.ADD)
    patient = patient_for(patient_id, Right.ADD, by=by) if patient_id else None
    if sum(file.size for file in files) > MAX_UPLOAD:
        message = _("An upload can hold up to %(size)d MB. Send the files in parts, or gzipped.")
        raise BadInput(message % {"size": MAX_UPLOAD // MB})
    upload = Upload.objects.create(
        organisation=by.organisation,
        by=by,
        patient=patient,
        previews_first=previews_first,
        names=[storable(PurePath(file.name or "").name) for file in files],
        language=translation.get_language() or settings.LANGUAGE_CODE,
    )
    try:
        for index, file in enumerate(files):
            default_storage.save(uploads.stored_name(upload.id, index), file)
    except OSError:
        uploads.discard_files(upload)
        raise
    transaction.on_commit(lambda: import_upload.delay(str(upload.id)), robust=True)
    return upload


@write
def add_note(
    patient_id: UUID,
    encounter_id: UUID | None,
    *,
    text: str,
    title: str = "",
    category: str = "",
    written_at: datetime | None = None,
    by: User,
) -> Fact:
    """What is left blank is taken from the note's own words, where they give it."""
    patient = patient_for(patient_id, Right.ADD, by=by)
    encounter = encounter_for(patient, encounter_id) if encounter_id else None
    zone = by.organisation.zone
    if category and category not in CATEGORIES[Kind.NOTE]:
        raise BadInput(_("Choose one of the kinds of note."), patient_id=patient.id)
    if written_at and not _could_be_written(written_at, patient):
        raise BadInput(
            _("No note was written at that time. Check the date."), patient_id=patient.id
        )
    try:
        text = tidy(text)
        entry = loose_note(
            patient.id,
            text,
            title=storable(title).strip() or heading_of(text),
            category=category,
            at=Moment(written_at.astimezone(zone)) if written_at else time_of(text, zone),
            encounter=str(encounter.id) if encounter else "",
        )
    except Unreadable as fault:
        raise BadInput(fault, patient_id=patient.id) from None
    writer = Writer(by)
    (change,) = writer.write([entry])
    writer.finish()
    chart = Chart(patient.id, zone)
    return chart.read(chart.versions.filter(fact_id=change.fact_id))[0]


def _could_be_written(at: datetime, patient: Patient) -> bool:
    """A mistyped year would make it the latest note for good. De-identified charts lie ahead."""
    soon = timezone.now() + timedelta(days=1)
    return at.year in YEARS and (at <= soon or patient.encounters.filter(start__gt=soon).exists())
