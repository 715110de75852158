"""An upload's files, and the ways in which it ends."""

import re
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.core.files.storage import default_storage
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from portal.chart.models import Upload

# How long an upload may go without a sign of life. A queue may be long; a worker reports often.
PATIENCE = {Upload.State.QUEUED: timedelta(minutes=30), Upload.State.WORKING: timedelta(minutes=5)}
HELD_FOR = timedelta(days=1)
LEFTOVERS_SECONDS = 600
ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def stored_name(upload_id: UUID, index: int) -> str:
    """Never the sender's own name, which may be a patient's or lead out of the folder."""
    return f"uploads/{upload_id}-{index}"


def end(upload: Upload, state: Upload.State, **outcome: object) -> None:
    Upload.objects.filter(id=upload.id).update(state=state, samples=[], **outcome)
    discard_files(upload)


def hold(upload: Upload, samples: list[Any], **outcome: object) -> None:
    """Keep the files while their sender maps their tables, or looks them over."""
    held = {"state": Upload.State.HELD, "samples": samples, "alive_at": timezone.now()}
    Upload.objects.filter(id=upload.id).update(**held, **outcome)


def drop(upload: Upload) -> None:
    with translation.override(upload.language):
        error = _("The tables that were waiting were not imported, and the files are deleted.")
    end(upload, Upload.State.DONE if upload.report else Upload.State.FAILED, error=error)


def fail(upload: Upload) -> None:
    with translation.override(upload.language):
        error = _("The import stopped before its end. What it added is kept. Send the files again.")
    end(upload, Upload.State.FAILED, error=error)


def discard_files(upload: Upload) -> None:
    for index in range(len(upload.names)):
        default_storage.delete(stored_name(upload.id, index))


def sweep() -> None:
    """Fail the uploads whose worker has died, or whose wake-up was lost. Drop those left."""
    for state, patience in PATIENCE.items():
        for upload in Upload.objects.filter(state=state, alive_at__lt=timezone.now() - patience):
            fail(upload)
    held = Upload.objects.filter(state=Upload.State.HELD, alive_at__lt=timezone.now() - HELD_FOR)
    for upload in held:
        drop(upload)


def sweep_leftovers() -> None:
    """Delete the files of an upload that ended while the file store was away."""
    if cache.add("uploads:leftovers", True, LEFTOVERS_SECONDS):
        ids = {name.rpartition("-")[0] for name in default_storage.listdir("uploads")[1]}
        ended = Upload.objects.filter(state__in=[Upload.State.DONE, Upload.State.FAILED])
        for upload in ended.filter(id__in=filter(ID.fullmatch, ids)):
            discard_files(upload)
