"""What every step does first, and last."""

from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext as _

from governance.accounts.models import Organisation, User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Invalid, Refusal
from knowledge.text.storing import storable
from portal.pharmacy.models import STANDING, Move, Prescription, State
from portal.pharmacy.queries import prescription_for

LONGEST_REASON = 2000


def locked(prescription_id: UUID, *, by: User) -> Prescription:
    """As it is now that other writers wait."""
    found = prescription_for(prescription_id, by=by)
    found.refresh_from_db(
        fields=STANDING, from_queryset=Prescription.objects.select_for_update(no_key=True)
    )
    return found


def require_seen(prescription: Prescription, version: int, *states: State) -> None:
    """That the person is acting on what they saw, and that it can be acted on."""
    if prescription.version == version and prescription.state in states:
        return
    message = _("Nothing was changed, because this prescription is now: %(state)s.")
    words = message % {"state": prescription.get_state_display()}
    if prescription.version != version and (last := prescription.steps.last()):
        person = last.by or _("The record system")
        words += " " + _("%(person)s has acted on it in the meantime.") % {"person": person}
    raise Refusal(words, code="moved_on", patient_id=prescription.patient_id)


def stated(reason: str, prescription: Prescription, *, is_needed: bool = True) -> str:
    reason = storable(reason).strip()
    if len(reason) > LONGEST_REASON or (is_needed and not reason):
        message = _("Give a reason, of at most %d characters.") % LONGEST_REASON
        raise Invalid(message, code="no_reason", patient_id=prescription.patient_id)
    return reason


def move(
    prescription: Prescription,
    how: Move,
    to: State,
    *,
    reason: str = "",
    about: Iterable[str] = (),
    together: int = 1,
    by: User | Organisation,
) -> None:
    """Save its standing as the caller has changed it, with a step and an audit event."""
    prescription.steps.create(
        version=prescription.version,
        move=how,
        by=by if isinstance(by, User) else None,
        reason=reason,
        about=sorted(set(about)),
        together=together,
    )
    prescription.state, prescription.version = to, prescription.version + 1
    prescription.is_signed_together = together > 1
    if to not in (State.WAITING, State.ESCALATED):
        prescription.awaits_prescriber = to is State.RETURNED
    prescription.save(update_fields=STANDING)
    audit.record(
        Act.PRESCRIPTION_MOVED,
        prescription,
        by=by,
        patient_id=prescription.patient_id,
        prescription_step=how.value,
    )
