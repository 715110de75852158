from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.catalog.models import Skill
from agents.catalog.queries import Lineup, lineup_of_assistant, lineup_of_team
from agents.runs import endings, live, passages, tasks
from agents.runs.leases import term
from agents.runs.models import Run, State, Step
from agents.runs.queries import questions_of, right_to_run, run_for, run_to_cancel, skills_of
from agents.runs.questions import written_out
from agents.runs.repeats import Mark
from agents.runs.variants import variant_to_use
from governance import statements
from governance.access import grants
from governance.access.rights import encounter_for, encounters_of, patient_for, require
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.audit.models import Act
from governance.audit.refusals import Forbidden, Refusal, write
from governance.budgets.actions import admit
from governance.budgets.queries import LIMITS_TIME
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Language
from knowledge.text.sentences import language_of
from knowledge.text.storing import storable

LONGEST_REQUEST = 20_000  # An hour's dictation in Chinese, or twenty minutes' in English.
MOST_AT_ONCE = 100  # Unfinished runs of one person.
MOST_IN_BATCHES = 5000  # These are counted apart, so that they never shut a doctor out.
# Not a join, which could start from all the grants that this person has ever had.
HAS_ROOM = f"""
SELECT {LIMITS_TIME.format("%(organisation_id)s")} FROM runs_run
WHERE state IN ('queued', 'running', 'needs_input') AND (
    SELECT operator_id = %(operator_id)s AND is_batch = %(is_batch)s
    FROM access_grant WHERE access_grant.id = grant_id)
HAVING count(*) < %(most)s
"""


class Incomplete(Refusal):
    status = 400


class TooLate(Refusal):
    pass


class TooMany(Refusal):
    status = 429


@write
def request_run(
    lineup: Lineup,
    *,
    patient_id: UUID | None,
    encounter_id: UUID | None = None,
    request: str = "",
    context: Mapping[str, Any] | None = None,
    variant: str = "",
    language: Language | None = None,
    is_batch: bool = False,
    key: str = "",
    joins: bool = False,
    attempt_of: Run | None = None,
    by: User,
) -> Run:
    """Make a grant and a run. By default, the draft is in the chart's language, or the request's.

    A request with a `key` that this person has used gets the run that it made then. One with none
    that `joins` gets the run of the same request, if that was just made and is still under way.
    """
    right = right_to_run(lineup.skills, has_patient=bool(patient_id))
    patient = patient_for(patient_id, right, by=by) if patient_id else None
    require(by, right)
    encounter = encounter_to_use(patient, encounter_id, lineup.skills) if patient else None
    if patient is None and any(skill.assistant.needs_patient for skill in lineup.skills):
        raise Incomplete(_("This assistant works on a patient: name one."), code="no_patient")
    asked = (lineup.purpose, patient_id, encounter_id, request, variant, language, is_batch)
    mark = Mark.of((*asked, attempt_of, context or {}), key=key, by=by)
    if (key or joins) and (earlier := mark.earlier_run()):
        return earlier
    grant = grants.make(
        purpose=lineup.purpose,
        tools=(read.tool for skill in lineup.skills for read in skill.assistant.scope),
        patient=patient,
        encounter=encounter,
        is_batch=is_batch,
        by=by,
    )
    now = timezone.now()
    run = Run(
        organisation=by.organisation,
        grant=grant,
        team=lineup.team,
        attempt_of=attempt_of,
        key=mark.key,
        digest=mark.digest,
        request=request,
        context=context or {},
        variant=variant_to_use(lineup, variant, encounter),
        language=language or (patient.language if patient else _language_of(request)),
        as_of=encounter.as_of(now) if encounter else now,
        due_at=now + term() / 3,
    )
    store(run, lineup, Step.Kind.GATHER)
    if attempt_of and context:
        passages.pass_on(passages.behind(attempt_of), run)
    transaction.on_commit(lambda: tasks.wake(lanes=1) if is_batch else tasks.wake([run.id]))
    return run


@write
def try_again(run_id: UUID, *, key: str = "", by: User) -> Run:
    """A new attempt at the same request, with today's chart, rights and approved versions."""
    run = run_for(run_id, by=by)
    if not run.is_finished:
        message = _("This draft is still being written. Wait for it, or cancel it first.")
        raise Refusal(message, code="run_unfinished", patient_id=run.grant.patient_id)
    grant = run.grant
    is_alone = [skill.slug for skill in skills_of(run)] == [grant.purpose]
    return request_run(
        (lineup_of_assistant if is_alone else lineup_of_team)(grant.purpose, by=by),
        patient_id=grant.patient_id,
        encounter_id=grant.encounter_id,
        request=run.told,
        context=run.context,
        variant=run.variant,
        language=run.language,
        key=key,
        joins=True,
        attempt_of=run,
        by=by,
    )


@write
def answer(
    run_id: UUID, text: str = "", *, answers: Mapping[str, str] | None = None, by: User
) -> Run:
    """Let a run that needs input go on: in free `text`, by its questions' keys, or with neither.

    The words are cited as those of whoever asked for the run, so nobody else may give them.
    """
    run = run_for(run_id, by=by)
    about = run.grant.patient_id
    if run.grant.operator_id != by.pk:
        raise Forbidden(patient_id=about)
    run.refresh_from_db(from_queryset=Run.objects.select_for_update(no_key=True))
    if run.state != State.NEEDS_INPUT:
        message = _("This run is not waiting for an answer, so yours was not used.")
        raise TooLate(message, code="not_waiting", patient_id=about)
    lines = [*written_out(questions_of(run), answers or {}), text.strip()]
    run.answer = storable("\n".join(filter(None, lines)))
    if len(run.told) > LONGEST_REQUEST:
        message = _("A request and its answer may hold %d characters together.") % LONGEST_REQUEST
        raise Incomplete(message, code="too_long", patient_id=about)
    run.state, run.answered_at = State.QUEUED, timezone.now()
    run.due_at = run.answered_at + term() / 3
    run.save(update_fields=["state", "answer", "answered_at", "due_at"])
    run.event(Act.RUN_ANSWERED, by=by).save()
    transaction.on_commit(lambda: tasks.wake([run.id]))
    transaction.on_commit(lambda: live.announce(run.id))
    return run


@write
def cancel(run_id: UUID, *, by: User) -> Run:
    """End a run now. Its worker can store and call nothing more, and soon cuts its streams."""
    run = run_to_cancel(run_id, by=by)
    run.refresh_from_db(from_queryset=Run.objects.select_for_update(no_key=True))
    if run.state == State.CANCELLED:
        return run
    if run.is_finished:
        message = _("This draft had already ended, so it was not cancelled.")
        raise TooLate(message, code="run_finished", patient_id=run.grant.patient_id)
    run.state, run.ended_at = State.CANCELLED, timezone.now()
    run.save(update_fields=["state", "ended_at"])
    grants.revoke(run.grant)
    run.steps.filter(state=Step.State.PENDING).update(state=Step.State.CANCELLED)
    event = run.event(Act.RUN_ENDED, by=by, state=run.state, code="")
    statements.insert(event, endings.charge(run))
    transaction.on_commit(lambda: live.announce(run.id))
    return run


def _language_of(request: str) -> Language:
    return language_of(request) if any(map(str.isalpha, request)) else active_language()


def _whole_encounter(patient_id: UUID, encounter_id: UUID) -> QuerySet[Encounter]:
    return encounters_of(Patient(id=patient_id)).filter(id=encounter_id)


def encounter_to_use(
    patient: Patient, encounter_id: UUID | None, skills: Iterable[Skill]
) -> Encounter | None:
    """The one asked for; else the newest that suits these assistants; else the newest."""
    if encounter_id:
        whole = statements.first(_whole_encounter, patient.id, encounter_id)
        return whole or encounter_for(patient, encounter_id)
    encounters, assistants = encounters_of(patient), (skill.assistant for skill in skills)
    kinds = {kind for each in assistants for kind in each.encounter_kinds or Encounter.Kind}
    return encounters.filter(kind__in=kinds).first() or encounters.first()


def store(run: Run, lineup: Lineup, kind: Step.Kind) -> None:
    """With its grant and each member's first step, if its operator has room and time for it."""
    staged = [(stage, skill) for stage, skills in enumerate(lineup.stages) for skill in skills]
    lead, optional, grant = lineup.lead, lineup.optional, run.grant
    staged.sort(key=lambda member: member[1].slug != lead)
    steps = [
        Step(
            run_id=run.id,
            skill_id=skill.id,
            stage=stage,
            position=position,
            kind=kind,
            is_critical=skill.slug not in optional,
        )
        for position, (stage, skill) in enumerate(staged)
    ]
    event = run.event(Act.RUN_REQUESTED, by=grant.operator, purpose=grant.purpose)
    most = MOST_IN_BATCHES if grant.is_batch else MOST_AT_ONCE
    found = statements.execute(HAS_ROOM, vars(grant) | {"most": most}, [grant, run, *steps, event])
    if not found:
        raise TooMany(_("Wait for some of your drafts to finish first."), code="too_many_runs")
    if found[0][0]:
        admit(grant.operator)  # Its refusal undoes the above.
