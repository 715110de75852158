"""Who can be let into a chart, and who has been."""

from uuid import UUID

from django.db.models import QuerySet

from governance.access.models import CareTeam, Pass
from governance.access.rights import ROLES, Right, holds, opening, patient_for, patients_open_to
from governance.accounts.models import User
from governance.subjects.models import Patient


def patient_governed_by(by: User, patient_id: UUID) -> Patient:
    """For a doctor in charge of the patient, or a compliance officer."""
    if found := opening(patient_id, Right.SHARE, by=by):
        return found[0]
    return patient_for(patient_id, Right.AUDIT if holds(by, Right.AUDIT) else Right.SHARE, by=by)


def clinicians_beside(by: User) -> QuerySet[User]:
    return nameable_by(by).filter(roles__overlap=ROLES[Right.READ])


def nameable_by(by: User) -> QuerySet[User]:
    people = by.organisation.people.filter(is_active=True, roles__overlap=ROLES[Right.REPLAY])
    return people.exclude(id=by.id).select_related("department").order_by("department", "username")


def teams_beside(by: User) -> QuerySet[CareTeam]:
    """Not one's own, through which one would keep a patient who has been handed on."""
    return by.organisation.care_teams.exclude(group__user=by).order_by("name")


def teams_caring_for(patient: Patient) -> QuerySet[CareTeam]:
    teams = CareTeam.objects.filter(group__in=patient.rights.values("group"))
    return teams.select_related("department").prefetch_related("group__user_set")


def passes_to(patient: Patient) -> QuerySet[Pass]:
    """Newest first. The caller has opened the patient."""
    return patient.passes.select_related("person", "team", "given_by", "ended_by")


def passes_held_by(by: User) -> QuerySet[Pass]:
    return Pass.objects.held_by(by.id).filter(patient__in=patients_open_to(by))
