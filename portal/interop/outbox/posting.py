"""Letters for FHIR destinations. Each is written in the transaction of its act."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from governance import statements
from portal.documents.models import Version
from portal.interop.outbox import tasks
from portal.interop.outbox.models import Destination, Kind, Letter
from portal.pharmacy.models import Move, Step

TAKEN_BY = {
    Kind.SIGNED: "takes_signed",
    Kind.FOR_SIGNING: "takes_unsigned",
    Kind.DECISION: "takes_decisions",
}


def destinations_for(kind: Kind, organisation_id: UUID) -> QuerySet[Destination]:
    return Destination.in_force().filter(organisation=organisation_id, **{TAKEN_BY[kind]: True})


def post(kind: Kind, thread: UUID, number: int, organisation_id: UUID) -> list[Letter]:
    """Those that are new. The caller holds the thread's lock, so they are numbered in order."""
    posted = []
    for destination in statements.every(destinations_for, kind, organisation_id):
        letter, is_new = Letter.objects.get_or_create(
            line=destination.line, kind=kind, thread=thread, number=number
        )
        if is_new:
            posted.append(letter)
            transaction.on_commit(partial(_wake, letter.line_id), robust=True)
    return posted


def on_signature(version: Version, **_more: Any) -> None:
    post(Kind.SIGNED, version.document_id, version.number, version.document.organisation_id)


def on_prescription_step(instance: Step, **_more: Any) -> None:
    """With neither a patient nor the hospital's number, there is nothing to file it under."""
    prescription = instance.prescription
    is_known_there = prescription.patient_id or prescription.reference
    if instance.move in (Move.PASS, Move.RETURN) and is_known_there:
        post(Kind.DECISION, prescription.origin, instance.id, prescription.organisation_id)


def _wake(line_id: int) -> None:
    tasks.deliver.delay(line_id)
