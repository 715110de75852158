"""Which document a run's text goes into."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models import Q, QuerySet

from agents.catalog.models import Skill
from agents.runs.models import Run
from governance import statements
from governance.accounts.models import User
from portal.documents.models import Document

# An encounter has one note of each of these, and any number of the others.
ONCE = ("admission", "first_progress", "discharge", "death", "outpatient", "emergency")
SHIFT = timedelta(hours=12)


def document_for_run(run: Run, skill: Skill, *, is_new: bool = False, by: User) -> Document:
    """The one that it has gone into, or would. One that has not been begun is not stored yet.

    Drafting again goes on with the note that this person left unsigned in the same shift,
    unless they say that this one `is_new`.
    """
    assistant, grant = run.assistant(skill), run.grant
    recurs = assistant.files_as not in ONCE
    of_kind = statements.every(_of_kind, grant.patient_id, grant.encounter_id, skill.slug)
    filed = [each for each in of_kind if each.category == assistant.files_as]
    found = next((each for each in filed if not recurs or each.begun_with_id == run.id), None)
    if filed and not (found or is_new):
        found = _to_go_on_with(filed, run, by)
    return found or Document(
        patient=grant.patient,
        encounter=grant.encounter,
        kind=skill.slug,
        category=assistant.files_as,
        organisation=run.organisation,
        begun_with=run if recurs else None,
        title=assistant.title[run.language],
        language=run.language,
    )


def _of_kind(patient_id: UUID | None, encounter_id: UUID | None, kind: str) -> QuerySet[Document]:
    documents = Document.objects.filter(patient=patient_id, encounter=encounter_id, kind=kind)
    return documents.select_related("encounter")


def _to_go_on_with(filed: Sequence[Document], run: Run, by: User) -> Document | None:
    documents = Document.objects.filter(id__in=[each.id for each in filed])
    theirs = Q(versions__author=by) | Q(working_copies__author=by)
    unsigned = (
        documents.filter(theirs, created_at__gt=run.created_at - SHIFT)
        .filter(created_at__lt=run.created_at + SHIFT)
        .exclude(versions__signature__isnull=False)
        .exclude(versions__trainee_signature__isnull=False)
    )
    beside_the_run = documents.filter(Q(versions__run=run) | Q(working_copies__run=run))
    return beside_the_run.first() or unsigned.first()


def begun(document: Document) -> Document:
    """Stored. Of two people who begin the same one at once, the second gets the first's."""
    if document.is_begun:
        return document
    place = ("patient", "encounter", "kind", "category", "begun_with")
    rest = ("organisation", "title", "language")
    return Document.objects.get_or_create(
        **{name: getattr(document, name) for name in place},
        defaults={name: getattr(document, name) for name in rest},
    )[0]
