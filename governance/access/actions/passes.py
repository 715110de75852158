"""Consultations, restricted charts and their named grants."""

from datetime import timedelta
from uuid import UUID

from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.access import queries
from governance.access.models import Basis, CareTeam, Pass
from governance.access.rights import Right, holds, opening, patient_for, require
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Invalid, Refusal, write
from governance.subjects.models import Patient

MOST_DAYS = {Basis.CONSULTATION: 14, Basis.NAMED: 365, Basis.PRESCRIPTION: 1}
LONGEST_REASON = 500


@write
def invite(patient_id: UUID, holder: User | CareTeam, *, days: int, reason: str, by: User) -> Pass:
    """Open one's own patient's chart to a colleague or a team, who cannot pass it on."""
    patient = _locked(patient_for(patient_id, Right.SHARE, by=by))
    if patient.is_restricted:
        message = _("This chart is restricted, so each reader needs a named grant.")
        raise Refusal(message, code="restricted", patient_id=patient.id)
    guests = queries.clinicians_beside(by) if isinstance(holder, User) else queries.teams_beside(by)
    if not guests.filter(id=holder.id).exists():
        message = _("Choose another clinician of this hospital, or a team that you are not on.")
        raise Invalid(message, code="no_guest", patient_id=patient.id)
    return _give(patient, Basis.CONSULTATION, holder, days, stated(reason, patient.id), by)


@write
def open_for_prescription(patient: Patient, *, by: User) -> Pass:
    """To a pharmacist, for a day. The caller has found a prescription that is under review."""
    require(by, Right.VET)
    if _locked(patient).is_restricted or patient.organisation_id != by.organisation_id:
        raise Absent(patient_id=patient.id)
    return _give(patient, Basis.PRESCRIPTION, by, MOST_DAYS[Basis.PRESCRIPTION], "", by)


@write
def restrict(patient_id: UUID, *, by: User) -> None:
    """Close a chart to all but those who are named. A doctor who closes it is the first of them."""
    patient = _locked(queries.patient_governed_by(by, patient_id))
    if patient.is_restricted:
        return
    if holds(by, Right.SHARE) and opening(patient.id, Right.SHARE, by=by):
        _give(patient, Basis.NAMED, by, MOST_DAYS[Basis.NAMED], "", by)
    _set_restricted(patient, True, by)


@write
def grant_by_name(
    patient_id: UUID, holder: User | CareTeam, *, days: int, reason: str, by: User
) -> Pass:
    patient = _locked(queries.patient_governed_by(by, patient_id))
    if not patient.is_restricted:
        raise Refusal(_("This chart is not restricted."), code="open", patient_id=patient.id)
    if not (isinstance(holder, User) and queries.nameable_by(by).contains(holder)):
        message = _("Choose another clinician or compliance officer of this hospital.")
        raise Invalid(message, code="no_guest", patient_id=patient.id)
    return _give(patient, Basis.NAMED, holder, days, stated(reason, patient.id), by)


@write
def lift(patient_id: UUID, *, by: User) -> None:
    """Only for someone who is named: an officer who is not would be opening it to themselves."""
    patient = _locked(queries.patient_governed_by(by, patient_id))
    if patient.is_restricted:
        if not opening(patient.id, Right.REPLAY, by=by):
            message = _("Only someone with a named grant can lift the restriction.")
            raise Refusal(message, code="own_access", patient_id=patient.id)
        _set_restricted(patient, False, by)


@write
def end(pass_id: UUID, *, patient_id: UUID, by: User) -> None:
    """For its holder, a doctor in charge of the patient, or a compliance officer."""
    passes = Pass.objects.filter(id=pass_id, patient=patient_id)
    if not (holds(by, Right.REPLAY) and passes.in_force().filter(person=by).exists()):
        queries.patient_governed_by(by, patient_id)
    if (found := passes.first()) is None:
        raise Absent(patient_id=patient_id)
    cut_short(found, by)


def cut_short(pass_: Pass, by: User) -> None:
    if Pass.objects.in_force().filter(id=pass_.id).update(ends_at=Now(), ended_by=by):
        _record(pass_, by, ended=pass_.basis)


def stated(reason: str, patient_id: UUID | None = None) -> str:
    if not 0 < len(reason := reason.strip()) <= LONGEST_REASON:
        message = _("Give a reason, of at most %d characters.") % LONGEST_REASON
        raise Invalid(message, code="no_reason", patient_id=patient_id)
    return reason


def _give(
    patient: Patient, basis: Basis, holder: User | CareTeam, days: int, reason: str, by: User
) -> Pass:
    """It takes the place of the holder's earlier one, so there is only ever one to end."""
    if not 1 <= days <= MOST_DAYS[basis]:
        message = _("This access can last from 1 to %d days.") % MOST_DAYS[basis]
        raise Invalid(message, code="bad_term", patient_id=patient.id)
    whose = {"basis": basis, "person" if isinstance(holder, User) else "team": holder}
    for earlier in Pass.objects.in_force().filter(patient=patient, **whose):
        cut_short(earlier, by)
    given = patient.passes.create(
        organisation=by.organisation,
        reason=reason,
        given_by=by,
        ends_at=timezone.now() + timedelta(days),
        **whose,
    )
    _record(given, by, opened=basis, expires=given.ends_at.isoformat())
    return given


def _set_restricted(patient: Patient, is_restricted: bool, by: User) -> None:
    """What the change closes is ended, so that it does not come back with the next change."""
    passes = Pass.objects.in_force().filter(patient=patient)
    for closed in passes.exclude(basis=Basis.NAMED) if is_restricted else passes:
        cut_short(closed, by)
    Patient.objects.filter(id=patient.id).update(is_restricted=is_restricted)
    audit.record(
        Act.RIGHTS_CHANGED, patient, by=by, patient_id=patient.id, restricted=is_restricted
    )


def _locked(patient: Patient) -> Patient:
    return Patient.objects.select_for_update(no_key=True).get(id=patient.id)


def _record(pass_: Pass, by: User, **detail: str) -> None:
    detail |= {"person": pass_.person.username} if pass_.person else {"team": str(pass_.team)}
    audit.record(Act.RIGHTS_CHANGED, pass_, by=by, patient_id=pass_.patient_id, **detail)
