"""A missing item as a task on the worklist, which closes when the plan shows it met."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.utils import translation
from django.utils.translation import gettext as _

from agents.teams.compute.perioperative.plans import KIND, finding_about
from governance.access.rights import Right
from governance.accounts.languages import LOCALES
from governance.accounts.models import Organisation, Role, User
from governance.audit.refusals import Absent, Refusal, write
from knowledge.facts import Language, Text
from knowledge.preconditions.truth import Truth
from portal.plans.actions.recording import locked, require_open
from portal.plans.models import Plan
from portal.plans.queries import plan_for
from portal.plans.shelf import source_of
from portal.plans.states import State, state_of, wiring_of
from portal.worklist import actions as worklist
from portal.worklist.models import Item, Move
from portal.worklist.models import State as ItemState
from portal.worklist.moving import lock, move
from portal.worklist.occurrences import key_of


@write
def make_task(plan_id: UUID, part_id: str, *, by: User) -> Item:
    plan = locked(plan_for(plan_id, Right.PLAN, by=by).id)
    require_open(plan)
    wiring = wiring_of(plan.definition_id)
    if not (part := wiring.evidenced.get(part_id)):
        raise Absent(patient_id=plan.patient_id)
    with state_of(plan) as state:
        if state.logic.truth(part.id) is Truth.MET:  # Only a change would close its task.
            message = _("This has been met in the meantime, so no task was made.")
            raise Refusal(message, code="met", patient_id=plan.patient_id)

    def role(language: Language) -> str:
        with translation.override(LOCALES[language]):
            return str(Role(part.supplier).label)

    title = wiring.definition.title
    text = Text(
        f"{title.zh}尚缺：{part.title.zh}（{role('zh')}）。",
        f"{title.en} still needs: {part.title.en} ({role('en')}).",
    )
    finding = finding_about(source_of(plan), part.id, text.zh)
    item = worklist.remind(
        finding, patient=plan.patient, encounter=plan.encounter_id, text=text, recurs=True, by=by
    )
    return worklist.accept(item.id, by=by)


def tasks_for(plan: Plan, part_ids: Collection[str]) -> dict[str, Item]:
    """The open ones, by part."""
    parts = {key_of(finding_about(source_of(plan), id, "")): id for id in part_ids}
    items = Item.objects.filter(patient=plan.patient_id, key__in=parts, closed_at=None)
    return {parts[item.key]: item for item in items}


def close_what_is_met(plan: Plan, state: State, parts: Collection[str], **_more: Any) -> None:
    met = [id for id in parts if state.logic.truth(id) is Truth.MET]
    waiting = Item.objects.filter(patient=plan.patient_id, kind=KIND, closed_at=None)
    if met and waiting.exists():  # Before a key is worked out for each of thousands.
        lock(plan.patient_id)
        for item in tasks_for(plan, met).values():
            move(
                item,
                Move.CONFIRMED,
                ItemState.CONFIRMED,
                by=plan.organisation,
                cites=[source_of(plan)],
            )


def dismiss_all(plan: Plan, by: User | Organisation, **_more: Any) -> None:
    """Nothing could confirm them now. The reason for cancelling is theirs too."""
    lock(plan.patient_id)
    for item in Item.objects.filter(patient=plan.patient_id, kind=KIND, closed_at=None):
        if source_of(plan) in item.sources:
            move(item, Move.DISMISSED, ItemState.DISMISSED, by=by, note=plan.ended_why)
