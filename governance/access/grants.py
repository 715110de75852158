from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from governance import statements
from governance.access.models import Grant, Revocation
from governance.access.rights import Right, holds, opening
from governance.accounts.models import User
from governance.audit.refusals import Refusal
from governance.subjects.models import Encounter, Patient

LIFETIME = timedelta(hours=1)
BATCH_LIFETIME = timedelta(hours=12)  # It may wait behind a whole hospital's wards.


class GrantLapsed(Refusal):
    status = 403

    def __init__(self, grant: Grant) -> None:
        message = _("The right to read this chart ended while the assistant was working.")
        super().__init__(message, code="grant_lapsed", patient_id=grant.patient_id)


def issue(
    *,
    purpose: str,
    tools: Iterable[str],
    patient: Patient | None,
    encounter: Encounter | None,
    is_batch: bool = False,
    by: User,
) -> Grant:
    grant = Grant(
        organisation=by.organisation,
        operator=by,
        patient=patient,
        patient_version=patient.version if patient else None,
        encounter=encounter,
        encounter_version=encounter.version if encounter else None,
        purpose=purpose,
        tools=sorted(set(tools)),
        is_batch=is_batch,
        expires_at=timezone.now() + (BATCH_LIFETIME if is_batch else LIFETIME),
    )
    statements.execute("SELECT 1", {}, [grant])
    return grant


def revoke(grant: Grant) -> None:
    Revocation.objects.create(grant=grant)


def verify(grant: Grant) -> None:
    """Refuse unless the operator could be given this grant again now."""
    operator = statements.first(_operator_of, grant.id)
    allowed = operator and (
        opening(grant.patient_id, Right.DRAFT, by=operator)
        if grant.patient_id
        else holds(operator, Right.DRAFT) or holds(operator, Right.TRY)
    )
    if not allowed or grant.expires_at <= timezone.now():
        raise GrantLapsed(grant)


def _operator_of(grant_id: UUID) -> QuerySet[User]:
    return User.objects.filter(
        id__in=Grant.objects.filter(id=grant_id, revocation=None).values("operator")
    )
