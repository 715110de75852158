"""The case itself, the audit events about its patient, and who was let into the chart."""

from collections.abc import Iterable, Iterator

from django.db.models import Q
from django.utils import timezone

from governance.access.models import Pass
from governance.audit.models import Act, Event
from governance.subjects.models import records_of
from portal.compliance.entries import Entry
from portal.compliance.viewers import showing
from portal.inquiries.cases.files import HOSPITAL, File, columns, data, readable
from portal.inquiries.models import Seal


def files(seal: Seal) -> Iterator[File]:
    case = seal.case
    records = records_of(case.patient_id)
    listed = Q(showing(records), act=Act.PATIENTS_LISTED)
    about = Event.objects.filter(Q(patient__in=records) | listed)
    events = list(about.prefetch_related("actor").order_by("at", "id"))
    passes = Pass.objects.filter(patient__in=records)
    yield data(f"{HOSPITAL}/case", columns(case) | {"sealed_at": seal.sealed_at})
    yield data(f"{HOSPITAL}/events", list(map(columns, events)))
    yield data(f"{HOSPITAL}/access", list(map(columns, passes)))
    yield from readable(
        f"{HOSPITAL}/trail", "trail", lambda: {"seal": seal, "events": _lines(events)}
    )


def _lines(events: Iterable[Event]) -> Iterator[tuple[object, ...]]:
    zone = timezone.get_current_timezone()
    for event in events:
        entry, time = Entry(event, None), f"{event.at.astimezone(zone):%Y-%m-%d %H:%M:%S}"
        details = [str(entry.basis), event.address, *(f"{k}: {v}" for k, v in entry.details)]
        yield time, event.actor or "", entry.act, " · ".join(filter(None, details))
