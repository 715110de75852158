"""Having a prescription reviewed, for the first time or again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import version as release_of
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.access.rights import (
    Right,
    encounter_for,
    encounters_of,
    holds,
    patient_for,
    require,
)
from governance.accounts.models import Organisation, User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Invalid, write
from knowledge.drugs.context import Context, Prescriber
from knowledge.text.storing import storable
from portal.chart.pages.choosing import foremost
from portal.pharmacy.actions.moving import locked, move
from portal.pharmacy.checking import Checked, Checker
from portal.pharmacy.models import QUEUED, Basket, Move, Prescription, State, packed
from portal.pharmacy.prescribers import by_account
from portal.pharmacy.summaries import columns_of

MOST_DRUGS = 100
LONGEST_ORDER = 500
LONGEST_REFERENCE = 100


@write
def review_prescription(
    drugs: Sequence[str] = (),
    *,
    patient_id: UUID | None = None,
    encounter_id: UUID | None = None,
    basket: Basket = Basket.TYPED,
    context: Context | None = None,
    current: Sequence[str] = (),
    prescriber: Prescriber | None = None,
    reference: str = "",
    by: User,
) -> Prescription:
    """Review typed drugs, or a chart's orders, and put the result in the pharmacists' queue.

    The context and the current medicines come from the patient's chart, or else from the caller.
    """
    patient = patient_for(patient_id, by=by) if patient_id else None
    require(by, Right.ASK_PHARMACY)
    drugs, current = _typed(drugs), _typed(current)
    if patient and (context or current):
        raise Invalid(_("Give a patient or a context, not both."), code="both")
    if bool(drugs) != (basket is Basket.TYPED) or not (drugs or patient):
        raise Invalid(_("Give either drugs, or a patient and which orders."), code="no_drugs")
    is_doctor = holds(by, Right.SIGN)
    new = Prescription(
        id=(first := uuid4()),
        origin=first,
        organisation_id=by.organisation_id,
        patient=patient,
        basket=basket,
        reference=storable(reference).strip(),
        asker=by,
        prescriber=by if is_doctor else None,
        asked_at=timezone.now(),
        drugs=drugs,
    )
    # A chart does not say who wrote its orders, and the asker's rights would vouch for anybody's.
    is_own = is_doctor and basket is Basket.TYPED
    who = prescriber or (by_account(by) if is_own else Prescriber())
    checker = Checker(by.organisation)
    if patient:
        named = encounter_for(patient, encounter_id) if encounter_id else None
        new.encounter = named or foremost(list(encounters_of(patient)))
        if not (drugs or prescriber) and (earlier := _queued_like(new)):
            return rerun(earlier.id, by=by)
        _fill(new, checker.with_chart(new, who))
    else:
        _fill(new, checker.typed(drugs, current, replace(context or Context(), prescriber=who)))
    new.awaits_prescriber = new.interrupts and is_doctor
    return _stored(new, by)


@write
def rerun(prescription_id: UUID, *, by: User) -> Prescription:
    """On today's knowledge. One that is in the queue gives its place to a review of today's chart.

    Any other stands, and is compared with a review of exactly what it saw.
    """
    old = locked(prescription_id, by=by)
    require(by, Right.ASK_PHARMACY)
    return reviewed_again(old, Checker(by.organisation), by=by)


def reviewed_again(
    old: Prescription, checker: Checker, *, reason: str = "", by: User | Organisation
) -> Prescription:
    """The caller holds its lock, and has checked the right."""
    checked = checker.afresh(old) if old.is_queued else checker.as_it_was(old)
    if not checked.review.prescribed:
        return withdraw_stopped(old)
    same = ("origin", "patient", "encounter", "basket", "reference", "asker", "prescriber")
    new = Prescription(
        **{name: getattr(old, name) for name in same},
        organisation_id=old.organisation_id,
        asked_at=old.asked_at,
        rerun_of=old,
        state=old.state if old.is_queued else State.COMPARISON,
    )
    _fill(new, checked)
    is_news = old.awaits_prescriber or not set(new.alerts) <= set(old.alerts)
    new.awaits_prescriber = bool(old.is_queued and new.interrupts and new.prescriber and is_news)
    if old.is_queued:
        was_raised = Prescription.objects.filter(
            origin=old.origin, steps__move__in=[Move.RETURN, Move.ESCALATE]
        )
        new.needs_attention |= was_raised.exists()
        move(old, Move.RERUN, State.REPLACED, reason=reason, by=by)
    return _stored(new, by)


def withdraw_stopped(prescription: Prescription) -> Prescription:
    reason, hospital = _("Its orders were stopped or cancelled."), prescription.organisation
    move(prescription, Move.WITHDRAW, State.WITHDRAWN, reason=reason, by=hospital)
    return prescription


def review_new(new: Prescription, checker: Checker) -> Prescription:
    """Of orders that a link has brought, which already name its `origin`."""
    who = by_account(new.prescriber) if new.prescriber else Prescriber()
    _fill(new, checker.with_chart(new, who))
    new.awaits_prescriber = new.interrupts and new.prescriber is not None
    return _stored(new, new.organisation)


def _queued_like(new: Prescription) -> Prescription | None:
    """To ask twice about a chart's orders gives the pharmacy nothing more to do."""
    same = ("patient", "encounter", "basket", "reference", "asker")
    alike = Prescription.objects.filter(**{name: getattr(new, name) for name in same})
    return alike.filter(state__in=QUEUED).only("id").first()


def _typed(lines: Sequence[str]) -> list[str]:
    kept = [line for each in lines if (line := storable(each).strip())]
    if len(kept) > MOST_DRUGS or any(len(line) > LONGEST_ORDER for line in kept):
        message = _("A review takes up to %(drugs)d drugs, of up to %(length)d characters each.")
        raise Invalid(message % {"drugs": MOST_DRUGS, "length": LONGEST_ORDER}, code="too_large")
    return kept


def _fill(new: Prescription, checked: Checked) -> None:
    if not checked.review.prescribed:
        message = _("The chart holds no such orders in this encounter, so nothing was reviewed.")
        raise Invalid(message, code="no_orders", patient_id=new.patient_id)
    vars(new).update(columns_of(checked.review), review=checked.review)
    new.stored = packed(checked.review)
    new.order_sources = [s and [s.kind, s.id, s.version] for s in checked.sources]
    new.tool_version, new.needs_attention = _release(), checked.review.needs_attention


def _stored(new: Prescription, by: User | Organisation) -> Prescription:
    new.save(force_insert=True)
    audit.record(Act.PRESCRIPTION_REVIEWED, new, by=by, patient_id=new.patient_id)
    return new


@cache
def _release() -> str:
    return f"countersign {release_of('countersign')}"
