import time
from contextlib import ExitStack

from celery import shared_task
from django.utils import timezone, translation

from governance.audit.refusals import Refusal
from governance.files.copies import on_disk
from portal.chart import uploads
from portal.chart.files import File
from portal.chart.importing import Progress, import_charts
from portal.chart.models import Upload
from portal.chart.tables.importing import samples_of
from portal.chart.tables.mappings import saved_layouts


@shared_task
def import_upload(upload_id: str) -> None:
    waiting = Upload.objects.filter(id=upload_id, state=Upload.State.QUEUED)
    if not waiting.update(state=Upload.State.WORKING, alive_at=timezone.now()):
        return  # Delivered twice, or given up on.
    upload = Upload.objects.select_related("by__organisation").get(id=upload_id)
    try:
        with translation.override(upload.language), ExitStack() as copies:
            files = [
                File(copies.enter_context(on_disk(uploads.stored_name(upload.id, index))), name)
                for index, name in enumerate(upload.names)
            ]
            if upload.previews_first and (
                seen := samples_of(files, saved_layouts(upload.by)).samples
            ):
                uploads.hold(upload, [sample.as_json() for sample in seen])
                return
            report = import_charts(
                files, by=upload.by, patient_id=upload.patient_id, progress=_heartbeat(upload)
            )
    except Refusal as refusal:
        uploads.end(upload, Upload.State.FAILED, error=str(refusal))
    except BaseException:
        uploads.fail(upload)
        raise
    else:
        outcome = {"progress": 1, "report": report.as_json(), "error": ""}
        if report.unmapped:
            uploads.hold(upload, report.unmapped, **outcome)
        else:
            uploads.end(upload, Upload.State.DONE, **outcome)


def _heartbeat(upload: Upload) -> Progress:
    last = 0.0

    def beat(done: float, total: float | None) -> None:
        nonlocal last
        if time.monotonic() - last > 0.5:
            last = time.monotonic()
            alive = {"progress": done / (total or 1), "alive_at": timezone.now()}
            Upload.objects.filter(id=upload.id).update(**alive)

    return beat
