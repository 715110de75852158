"""Reads of prescriptions. The page that shows the result records the read.

A pharmacist sees every prescription of the hospital, with what its review used, unless the chart
is restricted. Anyone else sees those of the charts that are open to them, and their own.
"""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet

from governance.access.models import Basis
from governance.access.rights import Right, holds, is_open_to, opening, patients_open_to
from governance.accounts.models import User
from governance.audit import context
from governance.audit.refusals import Absent
from governance.subjects.models import Patient
from portal.pharmacy.models import QUEUED, Move, Prescription, State, Step

LISTED = Prescription.objects.select_related("patient", "asker", "prescriber").defer("stored")


def visible_to(by: User) -> QuerySet[Prescription]:
    if holds(by, Right.VET):
        whose = Q(~_is_closed_to(by))
    else:
        whose = Q(is_open_to(by, "patient"))
        whose |= Q(patient=None, asker=by) if holds(by, Right.ASK_PHARMACY) else Q()
    return LISTED.filter(whose, organisation=by.organisation_id)


def prescription_for(prescription_id: UUID, *, by: User) -> Prescription:
    found = _ours(by).select_related("patient", "asker").filter(id=prescription_id).first()
    if found is None or not may_read(found, by):
        raise Absent(patient_id=found.patient_id if found else None)
    return found


def may_read(prescription: Prescription, by: User) -> bool:
    if (patient := prescription.patient) is None:
        is_own = prescription.asker_id == by.id and holds(by, Right.ASK_PHARMACY)
        return is_own or holds(by, Right.VET) or holds(by, Right.AUDIT)
    if opening(patient.id, Right.READ if holds(by, Right.VET) else Right.REPLAY, by=by):
        return True
    if holds(by, Right.VET) and not patient.is_restricted:
        context.note_basis(patient.id, Basis.PRESCRIPTION.value, by=by)
        return True
    return False


def may_answer(prescription: Prescription, by: User) -> bool:
    """A doctor of the patient. With no chart, whoever asked speaks for the prescriber."""
    if prescription.patient_id is None:
        return prescription.asker_id == by.id
    return holds(by, Right.SIGN) and bool(opening(prescription.patient_id, Right.SIGN, by=by))


def one_by_one(by: User) -> QuerySet[Prescription]:
    """Those that need individual attention: worst first, then oldest."""
    return _queued(by).filter(needs_attention=True)


def next_for(by: User) -> Prescription | None:
    """Less what this person cannot pass: their own, and what they have escalated."""
    theirs = Step.objects.filter(prescription__origin=OuterRef("origin"), by=by, move=Move.ESCALATE)
    waiting = one_by_one(by).exclude(prescriber=by)
    return waiting.exclude(Exists(theirs), state=State.ESCALATED).first()


def group(cause: str, *, by: User) -> QuerySet[Prescription]:
    return _queued(by).filter(needs_attention=False, cause=cause)


def groups(by: User) -> list[dict[str, Any]]:
    """Each cause that reviews with nothing else against them share, the largest first."""
    together = _queued(by).filter(needs_attention=False).values("cause")
    counted = together.annotate(count=Count("id"), since=Min("asked_at"))
    return [dict(row) for row in counted.order_by("-count", "cause")]


def closed_to(by: User) -> int:
    """How many wait that this pharmacist cannot see, since their charts are restricted."""
    return _ours(by).filter(_is_closed_to(by), state__in=QUEUED).count()


def to_answer(by: User) -> QuerySet[Prescription]:
    waiting = visible_to(by).filter(prescriber=by, awaits_prescriber=True)
    return waiting.order_by("-weight", "asked_at")


def past(
    by: User, *, patient: Patient | None, reference: str = "", before: datetime | None = None
) -> QuerySet[Prescription]:
    """Newest first: a patient's, or else a pharmacist's hospital's, or else the person's own."""
    found = visible_to(by).exclude(state__in=[State.REPLACED, State.COMPARISON])
    if patient:
        found = found.filter(patient=patient)
    elif not holds(by, Right.VET):
        found = found.filter(Q(asker=by) | Q(asker=None, prescriber=by))
    found = found.filter(reference=reference) if reference else found
    return (found.filter(asked_at__lt=before) if before else found).order_by("-asked_at")


def steps_of(prescription: Prescription) -> QuerySet[Step]:
    """With those of the reviews that it replaced, or that replaced it."""
    steps = Step.objects.filter(prescription__origin=prescription.origin)
    return steps.select_related("by")


def _is_closed_to(by: User) -> Exists:
    """A restricted chart for which this person is not named."""
    named = patients_open_to(by).filter(id=OuterRef("id"))
    restricted = Patient.objects.filter(~Exists(named), is_restricted=True)
    return Exists(restricted.filter(id=OuterRef("patient")))


def _queued(by: User) -> QuerySet[Prescription]:
    return visible_to(by).filter(state__in=QUEUED).order_by("-weight", "asked_at")


def _ours(by: User) -> QuerySet[Prescription]:
    return Prescription.objects.filter(organisation=by.organisation_id)
