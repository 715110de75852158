"""May this person? A right needs a role and, for a patient, a basis."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from governance import statements
from governance.access.models import Basis, CareTeam, Pass, PatientRight
from governance.accounts.models import Role, User
from governance.audit import context
from governance.audit.refusals import Absent, Forbidden
from governance.subjects.models import Encounter, Patient, is_restricted

CARE_FOR = "care_for"


class Right(Enum):
    READ = auto()  # The chart.
    ADD = auto()  # Notes and files, to the chart.
    DRAFT = auto()  # Run assistants, adopt and save.
    SIGN = auto()
    NURSING = auto()  # Both of those, for what is filed as a nursing note and nothing else.
    PHARMACY = auto()  # The same for a pharmacy note, as the reviews of medicines are filed.
    ASSIST = auto()  # The least of those: it is asked before the assistant or the note is known.
    COUNTERSIGN = auto()  # What a trainee has signed.
    SHARE = auto()  # Invite to a consultation, restrict the chart, and name who may open it.
    PLAN = auto()  # Start a plan, and supply or do what its definition gives to one's role.
    OVERRIDE = auto()  # Take a plan's step that is not ready, in an emergency.
    ASK_PHARMACY = auto()  # Have a prescription reviewed.
    VET = auto()  # Pass, return or escalate the prescriptions of the whole hospital.
    REPLAY = auto()  # Runs, documents and the sources that they cite.
    SEARCH = auto()  # The library, within each document's audience.
    AUDIT = auto()  # The trail, with the names of its patients but nothing from their charts.
    MANAGE = auto()  # People, teams, skills and deployments.
    FORMULARY = auto()  # Write drug rules, drug names and the policy, for a reviewer.
    APPROVE = auto()
    CONFIRM = auto()  # Be the second person for someone's roles.
    TRY = auto()  # Any version of an assistant or a team, on a synthetic chart.


ROLES = {
    Right.READ: (Role.DOCTOR, Role.NURSE, Role.PHARMACIST),
    Right.ADD: (Role.DOCTOR, Role.NURSE),
    Right.DRAFT: (Role.DOCTOR,),
    Right.SIGN: (Role.DOCTOR,),
    Right.NURSING: (Role.DOCTOR, Role.NURSE),
    Right.PHARMACY: (Role.DOCTOR, Role.PHARMACIST),
    Right.ASSIST: (Role.DOCTOR, Role.NURSE, Role.PHARMACIST),
    Right.COUNTERSIGN: (Role.DOCTOR,),
    Right.SHARE: (Role.DOCTOR,),
    Right.PLAN: (Role.DOCTOR, Role.NURSE, Role.PHARMACIST, Role.ENGINEER),
    Right.OVERRIDE: (Role.DOCTOR,),
    Right.ASK_PHARMACY: (Role.DOCTOR, Role.PHARMACIST),
    Right.VET: (Role.PHARMACIST,),
    Right.REPLAY: (Role.DOCTOR, Role.NURSE, Role.PHARMACIST, Role.COMPLIANCE),
    Right.SEARCH: tuple(Role),
    Right.AUDIT: (Role.COMPLIANCE,),
    Right.MANAGE: (Role.IT,),
    Right.FORMULARY: (Role.PHARMACIST, Role.IT),
    Right.APPROVE: (Role.REVIEWER,),
    Right.CONFIRM: (Role.REVIEWER, Role.COMPLIANCE),
    Right.TRY: (Role.IT, Role.REVIEWER),
}
NOT_FOR_TRAINEES = {Right.COUNTERSIGN, Right.SHARE, Right.OVERRIDE}
# The likeliest come first, and an emergency counts only where nothing else does.
BY_A_TEAM = (Basis.CARE_TEAM, Basis.DEPARTMENT)
IN_CHARGE = (*BY_A_TEAM, Basis.NAMED)
CLINICAL = (*IN_CHARGE, Basis.CONSULTATION, Basis.EMERGENCY)
BASES: dict[Right, tuple[Basis, ...]] = {
    **dict.fromkeys((Right.READ, Right.ADD, Right.DRAFT, Right.SIGN, Right.REPLAY), CLINICAL),
    **dict.fromkeys((Right.COUNTERSIGN, Right.SHARE), IN_CHARGE),
    **dict.fromkeys((Right.NURSING, Right.PHARMACY, Right.ASSIST), CLINICAL),
    **dict.fromkeys((Right.PLAN, Right.OVERRIDE), CLINICAL),
    Right.AUDIT: (Basis.COMPLIANCE,),
}


def holds(by: User, right: Right) -> bool:
    return by.has_role(*ROLES[right]) and not (by.is_trainee and right in NOT_FOR_TRAINEES)


def over_notes(right: Right, *categories: str) -> Right:
    """What it takes to draft or to sign notes of all these categories."""
    own = {"nursing": Right.NURSING, "pharmacy": Right.PHARMACY}
    return own.get(categories[0], right) if len(set(categories)) == 1 else right


def require(by: User, *rights: Right) -> None:
    """Any one of them will do."""
    if not any(holds(by, right) for right in rights):
        raise Forbidden


def patients_open_to(by: User, right: Right = Right.READ) -> QuerySet[Patient]:
    """The one rule, as one statement."""
    patients = Patient.objects.filter(organisation=by.organisation_id)
    if not (bases := _bases(by, right)):
        return patients.none()
    if right is Right.AUDIT:
        return patients
    if Basis.COMPLIANCE in bases:
        return patients.filter(Q(is_restricted=False) | Q(id__in=_opened(by.id, Basis.NAMED)))
    return patients.filter(id__in=_opened(by.id, *bases))


def is_open_to(by: User, column: str, right: Right = Right.READ) -> Exists:
    """For one side of an "or". There, `__in` would list the whole hospital for an officer."""
    return Exists(patients_open_to(by, right).filter(id=OuterRef(column)))


def opening(patient_id: UUID, right: Right, *, by: User) -> tuple[Patient, Basis] | None:
    """The same rule for one patient, with the reason. Its SQL is kept."""
    for basis in _bases(by, right):
        if patient := statements.first(
            opened_on, patient_id, right, basis, by.id, by.organisation_id
        ):
            context.note_basis(patient_id, basis.value, by=by)
            return patient, basis
    context.note_basis(patient_id, "", by=by)
    return None


def basis_of(patient_id: UUID, by: User) -> str:
    """Why the patient is open to this person, for the trail. Empty where they are not."""
    found = opening(patient_id, Right.REPLAY, by=by) or opening(patient_id, Right.AUDIT, by=by)
    return found[1].value if found else ""


def note_bases(patient_ids: Collection[UUID], *, by: User) -> None:
    """For the events of a page that reads many charts, in as many statements however many."""
    for basis in reversed(_bases(by, Right.READ)):
        opened = Patient.objects.filter(id__in=patient_ids).filter(id__in=_opened(by.id, basis))
        for patient_id in opened.values_list("id", flat=True):
            context.note_basis(patient_id, basis.value, by=by)


def patient_for(patient_id: UUID, right: Right = Right.READ, *, by: User) -> Patient:
    """The patient, or a refusal that tells an outsider nothing."""
    if found := opening(patient_id, right, by=by):
        return found[0]
    if opening(patient_id, Right.REPLAY, by=by):
        raise Forbidden(patient_id=patient_id)
    ours = Patient.objects.filter(id=patient_id, organisation=by.organisation_id).exists()
    raise Absent(patient_id=patient_id if ours else None)


def encounters_of(patient: Patient) -> QuerySet[Encounter]:
    """Whole stays and visits, newest first."""
    return patient.encounters.filter(part_of=None, is_withdrawn=False)


def encounter_for(patient: Patient, encounter_id: UUID) -> Encounter:
    """The patient's stay or visit with this id, or the one that has a part with this id."""
    found = patient.encounters.filter(id=encounter_id, is_withdrawn=False).first()
    if found is None:
        raise Absent(patient_id=patient.id)
    return found.part_of or found


def _bases(by: User, right: Right) -> tuple[Basis, ...]:
    bases = BASES.get(right, ()) if holds(by, right) else ()
    if right in (Right.READ, Right.REPLAY) and holds(by, Right.VET):
        bases = *bases, Basis.PRESCRIPTION
    if right is Right.REPLAY and holds(by, Right.AUDIT):
        return *(bases if holds(by, Right.READ) else [Basis.NAMED]), Basis.COMPLIANCE
    return bases


def opened_on(
    id_: UUID, right: Right, basis: Basis, person: int, hospital: UUID
) -> QuerySet[Patient]:
    # A record that was merged away is empty: to restrict or to seal it would miss the chart.
    patient = Patient.objects.filter(id=id_, organisation=hospital, merged_into=None)
    if basis is not Basis.COMPLIANCE:
        return patient.filter(id__in=_opened(person, basis))
    return patient if right is Right.AUDIT else patient.filter(is_restricted=False)


@lru_cache(maxsize=4096)
def _opened(person: int, *bases: Basis) -> RawSQL:
    """The ids of the patients whom these bases open. Of a restricted chart, only a name does.

    A page asks many times, and the ORM takes longer to write this than PostgreSQL to run it.
    """
    found: list[QuerySet[Any, Any]] = []
    if groups := [_groups(person, basis) for basis in bases if basis in BY_A_TEAM]:
        # guardian's shortcuts would open every chart to a superuser or a model-wide permission.
        held = PatientRight.objects.filter(group__in=_all(groups), permission__codename=CARE_FOR)
        found.append(held.filter(~is_restricted("content_object")).values("content_object"))
    if others := [basis for basis in bases if basis not in BY_A_TEAM]:
        passes = Pass.objects.held_by(person).filter(basis__in=others).order_by()
        is_named = ExpressionWrapper(Q(basis=Basis.NAMED), BooleanField())
        found.append(passes.filter(patient__is_restricted=is_named).values("patient"))
    return RawSQL(*_all(found).query.sql_with_params())


def _groups(person: int, basis: Basis) -> QuerySet[Any, Any]:
    if basis is Basis.CARE_TEAM:
        return User.groups.through.objects.filter(user=person).values("group")
    shared = CareTeam.objects.filter(is_shared=True, department__people=person)
    return shared.order_by().values("group")


def _all(parts: Sequence[QuerySet[Any, Any]]) -> QuerySet[Any, Any]:
    return parts[0].union(*parts[1:], all=True)
