"""What every write to a document does first, and last."""

from uuid import UUID

from django.utils.translation import gettext as _

from agents.catalog.models import Skill
from agents.runs.models import Run
from agents.runs.queries import run_for, skill_of
from governance.access.rights import Right, holds, over_notes, patient_for
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Forbidden, Invalid, Refusal
from portal.documents import filing, queries
from portal.documents.actions.edits import Edit
from portal.documents.models import Document, Version


class StaleVersion(Refusal):
    def __init__(self, latest: Version) -> None:
        message = _("%(author)s has saved version %(number)d since you opened this document.")
        names = {"author": latest.author, "number": latest.number}
        super().__init__(
            message % names, code="stale_version", patient_id=latest.document.patient_id
        )
        self.latest = latest


def target_of_run(
    run_id: UUID, edit: Edit, patient_id: UUID | None, assistant: str | None, by: User
) -> tuple[Document, Run, Skill]:
    """The document of that run's own patient and encounter, begun if need be."""
    run = run_for(run_id, patient_id=patient_id, by=by)
    if run.grant.patient_id is None:
        raise Absent
    skill = skill_of(run, assistant)
    patient_for(run.grant.patient_id, over_notes(Right.DRAFT, *skill.categories), by=by)
    if not skill.assistant.is_document:
        raise Invalid(_("This assistant's output is not a document."), code="no_document")
    return filing.begun(filing.document_for_run(run, skill, is_new=edit.is_new, by=by)), run, skill


def to_write_in(
    document_id: UUID, patient_id: UUID | None, by: User, right: Right = Right.DRAFT
) -> Document:
    """Whoever drafts has the same bases, so past that only the role is in question."""
    document = queries.document_for(document_id, Right.ASSIST, patient_id=patient_id, by=by)
    if not holds(by, over_notes(right, document.category)):
        raise Forbidden(patient_id=document.patient_id)
    return document


def lock(document: Document) -> Version | None:
    """Make other writers wait, check that the encounter is still this patient's, and look."""
    Document.objects.select_for_update().values_list("id").get(id=document.id)
    if document.is_misfiled:
        message = _("This encounter has been withdrawn or moved to another patient.")
        raise Refusal(message, code="encounter_changed", patient_id=document.patient_id)
    return queries.latest_of(document)


def record(act: Act, version: Version, by: User, **detail: str | int | list[str]) -> None:
    document = version.document
    about = {"kind": document.kind, "version": version.number} | detail
    audit.record(act, version, by=by, patient_id=document.patient_id, **about)
