from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from governance import statements
from knowledge.facts import Kind as FactKind
from knowledge.facts import Status
from portal.chart.models import FactVersion
from portal.documents.models import Document
from portal.interop.outbox.fhir.names import alias_of
from portal.interop.outbox.models import DOCUMENTS, Destination, Kind, Letter, State


@dataclass(frozen=True, slots=True)
class Delivery:
    letter: Letter
    destination: str
    is_held_back: bool  # By an earlier version that was refused.
    is_signed_there: bool


def deliveries_of(document: Document) -> list[Delivery]:
    """Newest first. The caller has checked that the document is open to its reader."""
    if not (letters := statements.every(_letters, document.id)):
        return []
    versions = Destination.objects.filter(organisation=document.organisation_id)
    titles = dict(versions.exclude(decided_at=None).order_by("number").values_list("slug", "title"))
    refused = [letter for letter in letters if letter.state == State.REFUSED]
    return [
        Delivery(
            letter,
            titles[letter.line.slug],
            letter.state == State.WAITING
            and any(each.line_id == letter.line_id and each.id < letter.id for each in refused),
            _is_signed_there(letter, document),
        )
        for letter in letters
    ]


def _is_signed_there(letter: Letter, document: Document) -> bool:
    """Only once it is final there does it come back, as a note."""
    notes = FactVersion.objects.filter(patient=document.patient_id, kind=FactKind.NOTE).current()
    back = notes.filter(aliases__contains=[alias_of(letter)], status=Status.DONE)
    return (letter.kind, letter.state) == (Kind.FOR_SIGNING, State.ARRIVED) and back.exists()


def _letters(document_id: UUID) -> QuerySet[Letter]:
    return Letter.objects.filter(thread=document_id, kind__in=DOCUMENTS).select_related("line")
