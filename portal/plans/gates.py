"""A signature or a team's stage that waits for a plan's step."""

from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from agents.runs.failures import Failure
from agents.runs.leases import Lease
from agents.runs.models import FailureStage
from agents.runs.models import Step as RunStep
from governance import statements
from governance.accounts.languages import active_language
from governance.approval.queries import approved
from governance.audit.refusals import Refusal
from knowledge.preconditions.definitions import Step
from knowledge.preconditions.truth import Truth
from portal.documents.models import Version
from portal.plans.actions import recheck
from portal.plans.models import Attempt, Plan, PlanDefinition
from portal.plans.states import state_of, wiring_of

CODE = "precondition"


def before_signing(version: Version, **_more: Any) -> None:
    document = version.document
    gate, ours = f"signature:{document.category}", document.patient.organisation_id
    if why := _held(gate, ours, document.encounter_id):
        raise Refusal(why, code=CODE, patient_id=document.patient_id)


def before_stage(step: RunStep, lease: Lease) -> None:
    """A member of the stage waits when it is run alone, too."""
    run = lease.run
    if not (run.team and run.grant.patient_id):
        return
    number = next(n for n, stage in enumerate(run.team.stages, 1) if step.skill.slug in stage)
    gate = f"stage:{run.team.slug}:{number}"
    if why := _held(gate, run.organisation_id, run.grant.encounter_id):
        raise Failure(FailureStage.TOOL, CODE, why)


def _held(gate: str, organisation_id: UUID, encounter_id: UUID | None) -> str | None:
    for slug, id in statements.rows(_in_force, organisation_id):
        definition = wiring_of(id).definition
        for step in definition.steps:
            if gate in step.required_for and not _stands(step.id, slug, encounter_id):
                language = active_language()
                about = {"step": step.title[language], "plan": definition.title[language]}
                return _("This waits for the step “%(step)s” of the plan “%(plan)s”.") % about
    return None


def _in_force(organisation_id: UUID) -> QuerySet[PlanDefinition, Any]:
    return approved(PlanDefinition, organisation_id).values_list("slug", "id")


def _stands(step_id: str, slug: str, encounter_id: UUID | None) -> bool:
    """Done and not undone. While the plan is open, still ready too, unless it was overridden."""
    plans = Plan.objects.filter(encounter=encounter_id, slug=slug, patient=F("encounter__patient"))
    if not (plan := plans.exclude(state=Plan.State.CANCELLED).first()):
        return False
    done = plan.attempts.filter(step=step_id, state=Attempt.State.DONE).last()
    if done is None:
        return False
    is_excused = plan.state == Plan.State.REACHED or bool(done.override)
    with state_of(recheck(plan.id)) as state:
        logic, step = state.logic, state.logic.definition.parts[step_id]
        is_ready = isinstance(step, Step) and logic.readiness(step) is Truth.MET
        return logic.truth(step_id) is Truth.MET and (is_ready or is_excused)
