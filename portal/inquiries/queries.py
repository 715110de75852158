"""Reads for a compliance officer. A restricted chart opens only to one whom it names."""

from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from governance.access.rights import Right, patient_for, patients_open_to, require
from governance.accounts.models import User
from governance.audit.refusals import Absent
from governance.subjects.models import Patient
from portal.documents.models import Line, Signature, TraineeSignature, Version
from portal.inquiries.models import Case


def patients_for(by: User) -> QuerySet[Patient]:
    require(by, Right.AUDIT)
    return patients_open_to(by, Right.REPLAY)


def patient_to_look_into(patient_id: UUID, *, by: User) -> Patient:
    require(by, Right.AUDIT)
    return patient_for(patient_id, Right.REPLAY, by=by)


def signed_versions() -> QuerySet[Version]:
    """Each says whether it `is_amended`: a later version has been signed."""
    later = Signature.objects.filter(
        version__document=OuterRef("document"), version__number__gt=OuterRef("number")
    )
    signed = Version.objects.filter(signature__isnull=False).annotate(is_amended=Exists(later))
    related = ("document__patient", "signature__signer", "trainee_signature__signer")
    return signed.select_related(*related).defer("sections").order_by("-signature__signed_at")


def signatures_of(version: Version) -> list[TraineeSignature | Signature]:
    """Of two, the second is the countersignature."""
    given = (getattr(version, name, None) for name in ("trainee_signature", "signature"))
    return list(filter(None, given))


def line_for(line_id: int, *, by: User) -> Line:
    require(by, Right.AUDIT)
    lines = Line.objects.filter(id=line_id, version__document__organisation=by.organisation_id)
    line = lines.select_related("version__document", "origin__step__run__grant__operator").first()
    if line is None:
        raise Absent
    line.version.document.patient = patient_to_look_into(line.version.document.patient_id, by=by)
    return line


def cases_open_to(by: User) -> QuerySet[Case]:
    cases = Case.objects.filter(organisation=by.organisation_id, patient__in=patients_for(by))
    return cases.select_related("patient", "opened_by", "seal").defer("seal__inventory")


def case_for(case_id: UUID, *, by: User) -> Case:
    require(by, Right.AUDIT)
    cases = Case.objects.filter(id=case_id, organisation=by.organisation_id)
    if (case := cases.select_related("seal", "opened_by").first()) is None:
        raise Absent
    case.patient = patient_to_look_into(case.patient_id, by=by)
    return case
