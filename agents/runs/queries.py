from collections.abc import Sequence
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from agents.catalog.models import Skill
from agents.runs.models import PassageRead, Run, State, Step
from agents.runs.outputs import Output
from agents.runs.questions import Question
from agents.tools.registry import BUILT_IN
from governance.access.keeping import first_of
from governance.access.models import Grant
from governance.access.rights import Right, holds, over_notes, patient_for, patients_open_to
from governance.accounts.models import User
from governance.audit.refusals import Absent, Forbidden
from governance.statements import columns, every, execute, loaded
from governance.subjects.models import Encounter, Patient
from knowledge.library.queries import versions_open_to

# Every open stream asks every few seconds, and so does each new state of a live draft.
WITH_GRANT = f"""
SELECT {columns(Run, Grant, User, Patient, Encounter)} FROM runs_run
JOIN access_grant ON access_grant.id = runs_run.grant_id
JOIN accounts_user ON accounts_user.id = access_grant.operator_id
LEFT JOIN subjects_patient ON subjects_patient.id = access_grant.patient_id
LEFT JOIN subjects_encounter ON subjects_encounter.id = access_grant.encounter_id
WHERE runs_run.id = %(run)s AND runs_run.organisation_id = %(organisation)s
"""


def newest_runs(patient: Patient, encounter: Encounter | None, most: int, *, by: User) -> list[Run]:
    """About one encounter or, given none, about no encounter."""
    rows = Run.objects.select_related("grant__operator", "team")
    about = patient.id, encounter and encounter.id
    runs = first_of(by, _runs_about, *about, most=most, rows=rows)
    readable = open_among(runs, by)
    return [run for run in runs if run.id in readable]


def _runs_about(by: User, patient_id: UUID, encounter_id: UUID | None) -> QuerySet[Run]:
    open_to_them = patients_open_to(by, Right.REPLAY).filter(id=patient_id)
    return Run.objects.filter(grant__patient__in=open_to_them, grant__encounter=encounter_id)


def run_for(run_id: UUID, *, by: User, patient_id: UUID | None = None) -> Run:
    """The run. Given a patient, only if it is about that patient."""
    run = _with_grant(run_id, by.organisation_id)
    if run is None or patient_id not in (None, run.grant.patient_id):
        raise Absent
    if run.grant.patient_id:
        patient_for(run.grant.patient_id, Right.REPLAY, by=by)
    elif run.grant.operator != by and not holds(by, Right.AUDIT):
        raise Absent
    if is_closed_to(by, run):
        raise Absent(patient_id=run.grant.patient_id)
    return run


def run_to_cancel(run_id: UUID, *, by: User) -> Run:
    """One's own, a colleague's on one's patient or, for information staff, any in the hospital."""
    runs = Run.objects.filter(id=run_id, organisation=by.organisation_id)
    if run := (runs if holds(by, Right.MANAGE) else runs.filter(grant__operator=by)).first():
        return run
    run = run_for(run_id, by=by)
    if run.grant.patient_id is None:
        raise Forbidden
    patient_for(run.grant.patient_id, right_to_draft(run), by=by)
    return run


def right_to_draft(run: Run) -> Right:
    """What it took to ask for this run."""
    return right_to_run(skills_of(run), has_patient=bool(run.grant.patient_id))


def right_to_run(skills: Sequence[Skill], *, has_patient: bool) -> Right:
    """With no patient, any clinician may ask for what makes no document, such as an answer."""
    if has_patient:
        return over_notes(Right.DRAFT, *(c for skill in skills for c in skill.categories))
    return Right.DRAFT if any(skill.assistant.is_document for skill in skills) else Right.ASSIST


def is_closed_to(by: User, run: Run) -> bool:
    return not open_among([run], by)


def open_among(runs: Sequence[Run], by: User) -> list[UUID]:
    """The ids of those that are `within_audience`. Most neither read the library nor quote it."""
    tools = set(_library_tools())
    doubtful = {run.id for run in runs if run.context or tools.intersection(run.grant.tools)}
    if doubtful:
        cleared = within_audience(Run.objects.filter(id__in=doubtful), by)
        doubtful -= set(cleared.values_list("id", flat=True))
    return [run.id for run in runs if run.id not in doubtful]


def within_audience(runs: QuerySet[Run], by: User) -> QuerySet[Run]:
    """Less those that have read a library document that is not for this person.

    Someone else's run is closed too while it has reading to do: it might read such a document
    between this check and the showing of its draft.
    """
    if holds(by, Right.AUDIT):
        return runs
    read = PassageRead.objects.filter(step__run=OuterRef("id"))
    to_read = Step.objects.filter(
        ~Q(run__grant__operator=by),
        ~Q(kind=Step.Kind.COMPOSE),  # Any other may read, or plan a step that does.
        run=OuterRef("id"),
        run__grant__tools__has_any_keys=_library_tools(),
        state=Step.State.PENDING,
    )
    hidden = read.exclude(passage__document__in=versions_open_to(by))
    return runs.filter(~Exists(hidden), ~Exists(to_read))


def skills_of(run: Run) -> list[Skill]:
    """The lead first."""
    return [step.skill for step in members_of(run)]


def members_of(run: Run) -> list[Step]:
    """The first step of each assistant, with its skill. The lead's is first."""
    return every(_members, run.id)


def skill_of(run: Run, slug: str | None) -> Skill:
    """The version of one assistant that the run used; by default, of its lead."""
    for skill in skills_of(run):
        if slug in (None, "", skill.slug):
            return skill
    raise Absent(patient_id=run.grant.patient_id)


def questions_of(run: Run) -> list[Question]:
    """Those that it is waiting on."""
    if run.state != State.NEEDS_INPUT:
        return []
    waiting = run.steps.filter(state=Step.State.PENDING).values_list("output", flat=True)
    return [question for output in waiting for question in Output.load(output).questions]


def _with_grant(run_id: UUID, organisation_id: UUID) -> Run | None:
    if not (rows := execute(WITH_GRANT, {"run": run_id, "organisation": organisation_id})):
        return None
    row = iter(rows[0])
    run, grant = loaded(Run, row), loaded(Grant, row)
    run.grant, grant.operator = grant, loaded(User, row)
    if grant.patient_id:
        grant.patient = loaded(Patient, row)
        if grant.encounter_id:
            grant.encounter = loaded(Encounter, row)
    return run


def _members(run_id: UUID) -> QuerySet[Step]:
    return Step.objects.filter(run=run_id, part=0).order_by("position").select_related("skill")


def _library_tools() -> list[str]:
    return [tool.name for tool in BUILT_IN.values() if tool.reads_library]
