"""Filing one letter. Each step can be repeated, so an attempt may break off anywhere."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus

from django.db import transaction
from django.utils.translation import gettext as _

from governance.audit import actions as audit
from governance.audit.models import Act
from portal.chart.entries import Unreadable
from portal.documents.models import Version
from portal.interop.fhir.client import Server
from portal.interop.fhir.faults import Refusal, not_fhir
from portal.interop.outbox.delivering import SECONDS, Delay, off_the_database
from portal.interop.outbox.fhir import decisions, documents, subjects
from portal.interop.outbox.fhir.cabinet import Cabinet, HeedingWire, reference_to
from portal.interop.outbox.fhir.names import SENT
from portal.interop.outbox.fhir.papers import Paper, Setting, document_reference, provenance
from portal.interop.outbox.models import Destination, Kind, Letter, Refused, State
from portal.interop.outbox.models.links import Send
from portal.pharmacy.models import Step

RACES = (HTTPStatus.CONFLICT, HTTPStatus.PRECONDITION_FAILED)


@contextmanager
def filing_with(destination: Destination) -> Iterator[Send]:
    with closing(HeedingWire(SECONDS)) as wire:
        yield partial(_send, Cabinet(Server(destination, wire)), wire, destination)


def paper_of(letter: Letter) -> Paper:
    if letter.kind == Kind.DECISION:
        return decisions.paper_of(Step.objects.get(id=letter.number))
    version = Version.objects.get(document=letter.thread, number=letter.number)
    return documents.paper_of(version, letter)


def _send(cabinet: Cabinet, wire: HeedingWire, destination: Destination, letter: Letter) -> str:
    try:
        return _file(cabinet, destination, letter)
    except Refusal as refusal:
        why = " ".join([str(refusal), "; ".join(wire.issues)]).strip()
        if refusal.is_of_credentials or refusal.status < HTTPStatus.BAD_REQUEST:
            raise Delay(why) from None  # It is the link that is wrong, not the letter.
        raise Refused(why) from None
    except Unreadable:
        raise Delay(not_fhir()) from None


def _file(cabinet: Cabinet, destination: Destination, letter: Letter) -> str:
    paper, overtaken = paper_of(letter), list(_overtaken_by(letter))
    known = subjects.Known.of(paper.patient, paper.encounter)
    sources = subjects.sources_at(cabinet.base, paper.sources)
    off_the_database()
    patient = encounter = None
    if known.person:
        patient = subjects.patient_at(cabinet, known.person, destination.issuer)
        encounter = subjects.encounter_at(cabinet, known.stay, patient)
    replaced = [
        found for each in overtaken for found in cabinet.identified("DocumentReference", SENT, each)
    ]
    there = Setting(
        key=str(letter.key),
        staff_issuer=destination.staff_issuer,
        patient=patient,
        encounter=encounter,
        replaced=[reference_to(each) for each in replaced],
        sources=sources,
    )
    location = cabinet.file(document_reference(paper, there))
    _record(letter, paper, location, destination)
    off_the_database()
    remarks = [_supersede(cabinet, each, paper) for each in there.replaced]
    cabinet.vouch(provenance(paper, there, location))
    return max(remarks, default="")


@transaction.atomic
def _record(letter: Letter, paper: Paper, location: str, destination: Destination) -> None:
    """Patient data has left, whatever becomes of its Provenance."""
    if Letter.objects.filter(id=letter.id).exclude(location=location).update(location=location):
        detail = {"link": destination.slug, "message": str(letter.key)}
        patient_id = paper.patient.id if paper.patient else None
        audit.record(Act.SENT_OUT, paper.of, by=paper.organisation, patient_id=patient_id, **detail)


def _overtaken_by(letter: Letter) -> Iterator[str]:
    """The keys back to the last signed one that arrived, which replaced all before it."""
    for earlier in letter.earlier().filter(attempts__gt=0):
        yield str(earlier.key)
        if earlier.kind != Kind.FOR_SIGNING and earlier.state == State.ARRIVED:
            return


def _supersede(cabinet: Cabinet, earlier: str, paper: Paper) -> str:
    """Nothing signed gives way to a draft. A server that allows no update has `relatesTo`."""
    try:
        cabinet.supersede(earlier, only_a_draft=not paper.is_signed)
    except Refusal as refusal:
        if refusal.status in RACES or refusal.is_of_credentials:
            raise Delay(refusal) from None
        message = _("The server would not mark the earlier version as superseded (HTTP %d).")
        return message % refusal.status
    return ""
