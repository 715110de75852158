"""What a pharmacist does with a review."""

from collections.abc import Collection, Mapping
from uuid import UUID

from django.utils.translation import gettext as _

from governance.access.actions import open_for_prescription
from governance.access.rights import Right, opening, require
from governance.accounts.models import User
from governance.audit.refusals import Absent, Forbidden, Invalid, Refusal, write
from knowledge.aliases.actions import propose_alias
from knowledge.facts import Finding, Proof, Severity, Shown, Text
from portal.pharmacy.actions.moving import locked, move, require_seen, stated
from portal.pharmacy.categories import CATEGORIES
from portal.pharmacy.checking import Checker
from portal.pharmacy.models import QUEUED, Move, Prescription, State
from portal.pharmacy.queries import may_read, prescription_for, steps_of
from portal.pharmacy.shelf import source_of
from portal.worklist.actions import remind
from portal.worklist.people import may_own

DECISIONS = {Move.PASS: State.PASSED, Move.RETURN: State.RETURNED, Move.ESCALATE: State.ESCALATED}
MOST_TOGETHER = 100


@write
def decide(
    prescription_id: UUID,
    how: Move,
    reason: str,
    *,
    categories: Collection[str] = (),
    version: int,
    by: User,
) -> Prescription:
    """Of two pharmacists who decide at once, the second is told who came first."""
    prescription = locked(prescription_id, by=by)
    require(by, Right.VET)
    require_seen(prescription, version, *([State.WAITING] if how is Move.ESCALATE else QUEUED))
    if how not in DECISIONS:
        raise Forbidden(patient_id=prescription.patient_id)
    if not set(categories) <= {*CATEGORIES, *prescription.categories}:
        raise Invalid(_("Choose among the listed categories."), code="category")
    if how is Move.PASS:
        _require_passable(prescription, Checker(by.organisation), by)
    is_needed = how is not Move.PASS or _has_remarks(prescription)
    reason = stated(reason, prescription, is_needed=is_needed)
    prescription.needs_attention |= how is not Move.PASS
    about = categories if how is Move.RETURN else ()
    move(prescription, how, DECISIONS[how], reason=reason, about=about, by=by)
    if how is Move.RETURN:
        _remind(prescription, reason)
    return prescription


@write
def pass_together(seen: Mapping[UUID, int], reason: str, *, by: User) -> list[Prescription]:
    """Sign reviews that share a cause and need no individual attention. Each keeps its gaps.

    Returns those that were passed. One that has moved on or changed since is left as it is.
    """
    require(by, Right.VET)
    if not 0 < len(seen) <= MOST_TOGETHER:
        message = _("Choose from 1 to %d prescriptions.") % MOST_TOGETHER
        raise Invalid(message, code="how_many")
    ours = Prescription.objects.filter(id__in=seen, organisation=by.organisation_id).order_by("id")
    ours = ours.select_related("patient", "prescriber__department")
    found = list(ours.select_for_update(no_key=True, of=["self"]))
    if len(found) < len(seen) or not all(may_read(each, by) for each in found):
        raise Absent
    if len({each.cause for each in found}) > 1:
        raise Invalid(_("Only reviews with the same cause are signed together."), code="causes")
    reason = stated(reason, found[0], is_needed=any(map(_has_remarks, found)))
    checker = Checker(by.organisation)
    passed = [
        each
        for each in found
        if (each.version, each.state, each.needs_attention) == (seen[each.id], State.WAITING, False)
        and each.prescriber_id != by.id
        and not checker.since(each).outdate
    ]
    for each in passed:
        move(each, Move.PASS, State.PASSED, reason=reason, together=len(passed), by=by)
    return passed


@write
def open_chart(prescription_id: UUID, *, by: User) -> UUID:
    """For a pharmacist who needs more than the review shows. Returns the patient's id."""
    prescription = prescription_for(prescription_id, by=by)
    require(by, Right.VET)
    if (patient := prescription.patient) is None:
        raise Absent
    if not opening(patient.id, Right.READ, by=by):
        require_seen(prescription, prescription.version, *QUEUED, State.RETURNED)
        open_for_prescription(patient, by=by)
    return patient.id


@write
def confirm_name(prescription_id: UUID, order: int, suggestion: int, *, by: User) -> None:
    """Propose that a name means what was suggested. It counts once a reviewer has approved it."""
    orders = prescription_for(prescription_id, by=by).review.orders
    require(by, Right.VET)
    if order not in range(len(orders)) or suggestion not in range(len(orders[order].suggestions)):
        raise Absent
    meant = orders[order].suggestions[suggestion].ingredients
    propose_alias(orders[order].text, [ingredient.id for ingredient in meant], by=by)


def _has_remarks(prescription: Prescription) -> bool:
    return prescription.needs_attention or bool(prescription.gaps)


def _require_passable(prescription: Prescription, checker: Checker, by: User) -> None:
    is_escalated = prescription.state == State.ESCALATED
    escalation = steps_of(prescription).filter(move=Move.ESCALATE).last() if is_escalated else None
    if prescription.prescriber_id == by.id or (escalation and escalation.by_id == by.id):
        message = _("You wrote or escalated this prescription, so another pharmacist must pass it.")
        raise Refusal(message, code="own", patient_id=prescription.patient_id)
    if checker.since(prescription).outdate:
        message = _("This review is out of date. Rerun it, and decide on the new one.")
        raise Refusal(message, code="stale", patient_id=prescription.patient_id)


def _remind(prescription: Prescription, reason: str) -> None:
    """The prescriber's next step is a new version of what the item cites, and so closes it."""
    if (patient := prescription.patient) is None:
        return
    source, doctor = source_of(prescription), prescription.prescriber
    text = Text(f"药师退回处方：{reason}", f"A pharmacist has returned a prescription: {reason}")
    finding = Finding(
        kind="prescription_returned",
        severity=Severity.WARNING,
        text=text.zh,
        sources=(source,),
        subject=f"{source.id} {source.version}",
        proof=Proof(Shown.CORRECTED),
    )
    remind(
        finding,
        patient=patient,
        encounter=prescription.encounter_id,
        text=text,
        owner=doctor if doctor and may_own(doctor, patient.id) else None,
        by=prescription.organisation,
    )
