from uuid import UUID

from django.utils.translation import gettext as _

from agents.catalog.models import Skill
from agents.runs.models import Run, Sentence
from agents.runs.queries import right_to_draft, run_for, skill_of
from agents.teams.drafts import BACKGROUND
from governance.access.rights import patient_for
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Forbidden, Invalid, Refusal, write
from knowledge.text.storing import storable
from portal.feedback.models import Due, Objection, Rating, Reason, Sample

LONGEST_COMMENT = 1000


@write
def rate(
    run_id: UUID, value: Rating.Value, *, patient_id: UUID, assistant: str = "", by: User
) -> Rating:
    """It replaces this doctor's earlier rating of the draft."""
    run = _run(run_id, patient_id, by)
    skill = skill_of(run, assistant)
    rating, _is_new = Rating.objects.update_or_create(
        run=run, skill=skill, by=by, defaults={"value": value}
    )
    note(Act.RATED, run, skill, by, rating=str(value))
    return rating


@write
def object_to(
    run_id: UUID,
    reason: Reason,
    *,
    patient_id: UUID | None,
    assistant: str = "",
    field: str = "",
    sentence: UUID | None = None,
    comment: str = "",
    by: User,
) -> Objection:
    """Disagree with a sentence or a paragraph or, given neither, veto the draft.

    It replaces this doctor's earlier objection to the same thing, and queues a patient's draft for
    review.
    """
    run = _run(run_id, patient_id, by)
    skill, field = _subject(run, assistant, field, sentence)
    comment = commented(comment, run)
    if reason == Reason.OTHER and not comment:
        raise Invalid(_("Say what the other reason is."), code="comment", patient_id=patient_id)
    if run.grant.patient_id:
        Sample.objects.update_or_create(run=run, skill=skill, defaults={"is_waiting": True})
    about = {"run": run, "skill": skill, "field": field, "sentence_id": sentence, "by": by}
    Objection.objects.filter(**about).delete()
    objection = Objection.objects.create(**about, reason=reason, comment=comment)
    note(Act.DISAGREED if field else Act.VETOED, run, skill, by, objection=str(reason))
    return objection


@write
def withdraw(run_id: UUID, objection_id: UUID, *, patient_id: UUID, by: User) -> None:
    """One's own. If nothing else put the draft in the queue, it leaves."""
    run = _run(run_id, patient_id, by)
    if not (objection := Objection.objects.filter(id=objection_id, run=run, by=by).first()):
        raise Absent(patient_id=patient_id)
    draft = {"run": run, "skill": objection.skill}
    sample = Sample.objects.select_for_update().get(**draft)
    objection.delete()
    left = Objection.objects.filter(**draft)
    if score := sample.scores.first():
        sample.is_waiting &= left.filter(at__gt=score.seen_at).exists()
        sample.save()
    elif not (sample.is_drawn or left.exists()):
        sample.delete()
    note(Act.OBJECTION_WITHDRAWN, run, objection.skill, by, objection=objection.reason)


def commented(comment: str, run: Run) -> str:
    if len(comment := storable(comment).strip()) > LONGEST_COMMENT:
        message = _("A comment may hold %d characters.") % LONGEST_COMMENT
        raise Invalid(message, code="too_long", patient_id=run.grant.patient_id)
    return comment


def note(act: Act, run: Run, skill: Skill, by: User, **detail: object) -> None:
    """For the trail, and for the dashboard."""
    audit.record(act, run, by=by, patient_id=run.grant.patient_id, version=str(skill), **detail)
    Due.objects.create(run_id=run.id)


def _run(run_id: UUID, patient_id: UUID | None, by: User) -> Run:
    run = run_for(run_id, patient_id=patient_id, by=by)
    if patient_id := run.grant.patient_id:
        patient_for(patient_id, right_to_draft(run), by=by)
    elif run.grant.operator != by:
        raise Forbidden
    if run.is_void:
        message = _("This run failed or was cancelled, so it has no draft.")
        raise Refusal(message, code=f"run_{run.state}", patient_id=patient_id)
    return run


def _subject(run: Run, assistant: str, field: str, sentence_id: UUID | None) -> tuple[Skill, str]:
    if sentence_id:
        sentences = Sentence.objects.filter(id=sentence_id, step__run=run).exclude(field=BACKGROUND)
        if sentence := sentences.first():
            return sentence.step.skill, sentence.field
        message = _("This draft has no such sentence.")
        raise Invalid(message, code="no_sentence", patient_id=run.grant.patient_id)
    skill = skill_of(run, assistant)
    if field and field not in (each.name for each in skill.assistant.fields):
        message = _("This draft has no such paragraph.")
        raise Invalid(message, code="no_paragraph", patient_id=run.grant.patient_id)
    return skill, field
