"""Adopting and editing: each save is a new version."""

from collections.abc import Mapping, Sequence, Set
from uuid import UUID

from django.utils.translation import gettext as _

from agents.checking.checker import Verdict
from agents.runs.models import Run, Sentence, State
from governance.accounts.models import User
from governance.audit.models import Act
from governance.audit.refusals import Invalid, Refusal, write
from portal.documents import queries
from portal.documents.actions.edits import Edit, require_room
from portal.documents.actions.guards import StaleVersion, lock, record, target_of_run, to_write_in
from portal.documents.holds import Held, holds_on, holds_on_void, lift
from portal.documents.models import Document, Line, Section, Version
from portal.documents.provenance import Tracer
from portal.documents.sections import sections_for, tidied, with_text
from portal.documents.withheld import refuse_withheld, require_cleared


@write
def adopt(
    run_id: UUID, edit: Edit, *, patient_id: UUID | None, assistant: str | None, by: User
) -> Version:
    """Save text drafted from a run."""
    document, run, skill = target_of_run(run_id, edit, patient_id, assistant, by)
    _hold_open(run)
    if skill.assistant.needs_review:
        require_cleared(run)
    latest = lock(document)
    return _save(document, latest, sections_for(latest, run, skill), edit, run, by)


@write
def revise(document_id: UUID, edit: Edit, *, patient_id: UUID | None, by: User) -> Version:
    document = to_write_in(document_id, patient_id, by)
    latest = lock(document)
    return _save(document, latest, latest.sections if latest else [], edit, None, by)


def _hold_open(run: Run) -> None:
    """Refuse a run that has left nothing. One that is cancelled now waits until this is saved."""
    state = (
        Run.objects.select_for_update(no_key=True).values_list("state", flat=True).get(id=run.id)
    )
    refusals = {
        State.FAILED: _("This draft failed, so it cannot be adopted."),
        State.CANCELLED: _("This draft was cancelled, so nothing in it can be adopted."),
    }
    if message := refusals.get(State(state)):
        raise Refusal(message, code=f"run_{state}", patient_id=run.grant.patient_id)


def _save(
    document: Document,
    latest: Version | None,
    before: Sequence[Section],
    edit: Edit,
    run: Run | None,
    by: User,
) -> Version:
    sections = _edited(before, edit.texts)
    edit.copy_among(document.working_copies.filter(author=by)).delete()  # A refusal undoes this.
    unchanged = latest is not None and sections == latest.sections
    if latest and latest.number != edit.base and not unchanged:
        raise StaleVersion(latest)
    saved = queries.lines_of(latest) if latest else []
    texts = {section["field"]: section["text"] for section in sections}
    held = {line for hold in holds_on(saved) for line in hold.lines}
    if latest and unchanged and (latest.is_signed or not held):
        return latest
    lines = Tracer(_ranked(saved, held, queries.drafted_for(document, run, by=by))).lines(texts)
    if latest and latest.is_signed and not edit.amendment.strip():
        raise Invalid(_("This document is signed. Say why you are amending it."), code="amendment")
    refuse_withheld(texts, saved, document, by=by)
    holds = [*holds_on(lines), *holds_on_void(lines, saved)]
    if unanswered := lift(holds, edit.reasons):
        raise Held(unanswered, document.patient_id)
    version = Version.objects.create(
        document=document,
        number=latest.number + 1 if latest else 1,
        sections=sections,
        author=by,
        run=run,
        amendment=_amendment(latest, edit),
    )
    if holds:
        codes = sorted({hold.code for hold in holds})
        record(Act.OVERRODE, version, by, holds=codes, keys=[hold.key for hold in holds])
    _keep(lines, version, saved)
    return version


def _amendment(latest: Version | None, edit: Edit) -> str:
    """The reason goes on through further saves, to the version that is signed in the end."""
    if latest is None:
        return ""
    return edit.amendment.strip() if latest.is_signed else latest.amendment


def _ranked(
    saved: Sequence[Line], held: Set[Line], drafted: Sequence[Sentence]
) -> list[Line | Sentence]:
    """A saved line keeps its origin unless it is held and a newer draft says the same."""
    return [
        *(line for line in saved if line not in held),
        *(sentence for sentence in drafted if sentence.verdict != Verdict.UNSUPPORTED),
        *(line for line in saved if line in held),
        *(sentence for sentence in drafted if sentence.verdict == Verdict.UNSUPPORTED),
    ]


def _edited(sections: Sequence[Section], texts: Mapping[str, str]) -> list[Section]:
    if unknown := texts.keys() - {section["field"] for section in sections}:
        raise Invalid(_("This document has no section “%s”.") % min(unknown), code="no_section")
    require_room(texts)
    edited = [with_text(s, tidied(texts.get(s["field"], s["text"]))) for s in sections]
    if not any(section["text"] for section in edited):
        raise Invalid(_("There is nothing to save. Adopt a paragraph or write one."), code="empty")
    return edited


def _keep(lines: Sequence[Line], version: Version, saved: Sequence[Line]) -> None:
    for line in lines:
        line.version = version
    Line.objects.bulk_create(lines)
    known = {None, *(line.origin_id for line in saved)}
    if adopted := [line for line in lines if line.origin_id not in known]:
        counts = {
            "sentences": len(adopted),
            "edited": sum(line.edited for line in adopted),
            "with_reason": sum(bool(line.reasons) for line in adopted),
        }
        record(Act.ADOPTED, version, version.author, **counts)
    record(Act.DOCUMENT_SAVED, version, version.author)
