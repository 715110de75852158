"""The trail as NDJSON, a batch at a time, so that memory stays flat however long it is."""

from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import orjson
from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db.models import Max
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import Organisation, User
from governance.audit import actions as audit
from governance.audit.models import Act, Event, Link
from governance.audit.refusals import Invalid
from governance.subjects.models import Patient
from portal.compliance.paging import BATCH, Selection
from portal.interop.outbox.trail.events import audit_event

NDJSON = "application/fhir+ndjson"


@dataclass(frozen=True, slots=True)
class Stretch:
    """Places in the sealed chain. Unlike ids, they cannot skip an event that commits late."""

    after: int
    until: int  # Itself included, and so the next cursor.
    is_last: bool

    @classmethod
    def following(cls, cursor: int, most: int | None = None) -> "Stretch":
        end = Link.objects.aggregate(end=Max("position", default=0))["end"]
        if not 0 <= cursor <= end:
            message = _("The trail has no such cursor. After a restore, start again from 0.")
            raise Invalid(message, code="cursor")
        until = end if most is None else min(end, cursor + most)
        return cls(cursor, until, until == end)


def export(which: Stretch | Selection, *, by: User | Organisation, **about: Any) -> Iterator[bytes]:
    """It is on record before the first byte, since its reader may stop at any."""
    if isinstance(by, User):
        require(by, Right.AUDIT)
    organisation = by.organisation if isinstance(by, User) else by
    if isinstance(which, Stretch):
        about |= {"after": which.after, "cursor": which.until}
    audit.record(Act.EXPORTED, by=by, format="AuditEvent", **about)
    batches = _along(which, organisation.id) if isinstance(which, Stretch) else _among(which)
    return (_lines(batch, organisation) for batch in batches)


def streamed(request: HttpRequest, pieces: Iterator[bytes]) -> StreamingHttpResponse:
    """An ASGI server would gather the whole of a plain iterator first."""

    async def one_by_one() -> AsyncIterator[bytes]:
        while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
            yield piece

    name = f"AuditEvent-{timezone.localtime():%Y%m%d-%H%M%S}.ndjson"
    return StreamingHttpResponse(
        one_by_one() if isinstance(request, ASGIRequest) else pieces,
        content_type=NDJSON,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _along(stretch: Stretch, organisation_id: UUID) -> Iterator[list[Event]]:
    for start in range(stretch.after, stretch.until, BATCH):
        links = Link.objects.filter(position__range=(start + 1, min(start + BATCH, stretch.until)))
        ids = links.order_by("position").values_list("event_id", flat=True)
        yield _events(list(ids), organisation_id)


def _among(selection: Selection) -> Iterator[list[Event]]:
    last = None
    while batch := _events(selection.newest(BATCH, before=last), selection.organisation_id):
        yield batch
        last = batch[-1]


def _events(ids: Sequence[int], organisation_id: UUID) -> list[Event]:
    found = Event.objects.defer("voucher").in_bulk(ids)
    events = (found[id_] for id_ in ids if id_ in found)
    return [event for event in events if event.organisation_id == organisation_id]


def _lines(events: Sequence[Event], organisation: Organisation) -> bytes:
    patients = Patient.objects.filter(
        id__in={each.patient_id for each in events if each.patient_id}
    )
    numbers: dict[UUID | None, str] = dict(patients.values_list("id", "record_number"))
    return b"".join(
        orjson.dumps(audit_event(each, organisation.slug, numbers.get(each.patient_id, ""))) + b"\n"
        for each in events
    )
