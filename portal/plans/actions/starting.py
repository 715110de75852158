"""Starting a plan, and giving one up."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.access.rights import Right, encounter_for, patient_for
from governance.accounts.models import Organisation, User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, write
from governance.subjects.models import Encounter
from portal.plans.actions.recording import (
    cancelled,
    locked,
    require_open,
    require_settled,
    require_supplier,
    typed,
)
from portal.plans.models import Plan
from portal.plans.queries import definitions_for, has_a_part, plan_for
from portal.plans.states import wiring_of


@write
def start(slug: str, *, patient_id: UUID, encounter_id: UUID, goal: str = "", by: User) -> Plan:
    """Or find the one that is open for this encounter. `recheck` then fills it from the chart."""
    patient = patient_for(patient_id, Right.PLAN, by=by)
    encounter = encounter_for(patient, encounter_id)
    definition = definitions_for(by).defer("body").filter(slug=slug).first()
    if definition is None or not has_a_part(by, definition.id):
        raise Absent(patient_id=patient_id)
    _end_misfiled(encounter, slug, by.organisation)
    new = {"organisation_id": by.organisation_id, "definition": definition, "started_by": by}
    new["goal"] = typed(goal, Plan(patient=patient))
    plan, is_new = Plan.objects.get_or_create(
        patient=patient, encounter=encounter, slug=slug, state=Plan.State.OPEN, defaults=new
    )
    if is_new:
        audit.record(Act.PLAN_STARTED, plan, by=by, patient_id=patient.id, of=str(definition))
    return plan


@write
def cancel(plan_id: UUID, reason: str, *, by: User) -> None:
    """For whoever started it, or the role that would reach its goal."""
    plan = locked(plan_for(plan_id, Right.PLAN, by=by).id)
    if plan.started_by_id != by.id:
        require_supplier(wiring_of(plan.definition_id).definition.steps[-1], plan, by)
    require_open(plan)
    require_settled(plan)
    _give_up(plan, typed(reason, plan, is_needed=True), by)


def _end_misfiled(stay: Encounter, slug: str, hospital: Organisation) -> None:
    """One that was begun while the stay was in another patient's chart has read that chart."""
    open_ = Plan.objects.filter(encounter=stay, slug=slug, state=Plan.State.OPEN)
    for plan in open_.exclude(patient=stay.patient_id).select_for_update(no_key=True):
        _give_up(plan, _("Its stay was moved to another patient."), hospital)


def _give_up(plan: Plan, why: str, by: User | Organisation) -> None:
    plan.state, plan.ended_why, plan.ended_at = Plan.State.CANCELLED, why, timezone.now()
    plan.save(update_fields=["state", "ended_why", "ended_at"])
    audit.record(Act.PLAN_ENDED, plan, by=by, patient_id=plan.patient_id, state=plan.state)
    cancelled.send(None, plan=plan, by=by)
