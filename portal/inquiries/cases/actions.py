from typing import IO
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Refusal, write
from knowledge.facts import Language
from portal.inquiries import queries, tasks
from portal.inquiries.cases import archives
from portal.inquiries.cases.verifying import sealing_of, verify
from portal.inquiries.models import Case


@write
def open_case(patient_id: UUID, *, reference: str, matter: str, by: User) -> Case:
    """A worker seals it at once."""
    patient = queries.patient_to_look_into(patient_id, by=by)
    case = Case.objects.create(
        organisation_id=by.organisation_id,
        patient=patient,
        reference=reference,
        matter=matter,
        opened_by=by,
    )
    _ask_for_sealing(case, by)
    return case


@write
def try_again(case_id: UUID, *, by: User) -> None:
    case = queries.case_for(case_id, by=by)
    if case.has_failed and not sealing_of(case):
        Case.objects.filter(id=case.id).update(due_at=Now(), attempts=0, opened_by=by)
        _ask_for_sealing(case, by)


@write
def export(case_id: UUID, archive: str, language: Language, *, by: User) -> IO[bytes]:
    """`archive` is a key of `ARCHIVES`. Nothing leaves a case that is damaged."""
    case = queries.case_for(case_id, by=by)
    if not case.is_sealed:
        message = _("This case is not sealed yet, so there is nothing to export.")
        raise Refusal(message, code="not_sealed", patient_id=case.patient_id)
    if not verify(case).is_intact:
        message = _("This case is damaged, so nothing was exported. Its page names the damage.")
        raise Refusal(message, code="damaged", patient_id=case.patient_id)
    file, digest = archives.packed(case, archive, language)
    about = {"archive": archive, "language": language, "sha256": digest}
    audit.record(Act.EXPORTED, case, by=by, patient_id=case.patient_id, **about)
    return file


def _ask_for_sealing(case: Case, by: User) -> None:
    audit.record(Act.CASE_OPENED, case, by=by, patient_id=case.patient_id)
    transaction.on_commit(lambda: tasks.wake(case.id))
