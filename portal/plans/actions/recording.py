"""What every write to a plan does: lock it, and add to its history."""

from collections.abc import Iterable
from dataclasses import asdict, astuple
from typing import Any
from uuid import UUID

from django.dispatch import Signal
from django.utils.translation import gettext as _

from governance.accounts.languages import active_language
from governance.accounts.models import Role, User
from governance.audit.refusals import Invalid, Refusal
from governance.sources import Source
from knowledge.facts import Text
from knowledge.preconditions.definitions import Evidenced, Thing
from knowledge.text.storing import storable
from portal.plans.models import Observation, Plan, ThingVersion
from portal.plans.models.attempts import UNDER_WAY
from portal.plans.states import State

LONGEST_WORDS = 2000

changed = Signal()  # In the transaction, with the `plan`, its `state` and the `parts` that changed.
cancelled = Signal()  # In the transaction, with the `plan` and `by`.


def locked(plan_id: UUID) -> Plan:
    return Plan.objects.select_for_update(no_key=True).get(id=plan_id)


def require_open(plan: Plan) -> None:
    if plan.state != Plan.State.OPEN:
        message = _("This plan has ended, so nothing was changed. Start a new one.")
        raise Refusal(message, code="plan_ended", patient_id=plan.patient_id)


def require_settled(plan: Plan) -> None:
    if plan.attempts.filter(state__in=UNDER_WAY).exists():
        message = _("A step is still under way. Settle it first.")
        raise Refusal(message, code="under_way", patient_id=plan.patient_id)


def require_supplier(part: Evidenced | Thing, plan: Plan, by: User) -> None:
    """A definition can only narrow the right that `governance` has given."""
    if not by.has_role(role := Role(part.supplier)):
        about = {"part": part.title[active_language()], "role": role.label}
        refusal = Refusal(
            _("“%(part)s” is for this role: %(role)s.") % about,
            code="forbidden",
            patient_id=plan.patient_id,
        )
        refusal.status = 403
        raise refusal


def typed(words: str, plan: Plan, *, is_needed: bool = False) -> str:
    words = storable(words).strip()
    if len(words) > LONGEST_WORDS:
        message = _("Write at most %d characters.") % LONGEST_WORDS
        raise Invalid(message, code="too_long", patient_id=plan.patient_id)
    if is_needed and not words:
        message = _("Give a reason, of at most %d characters.") % LONGEST_WORDS
        raise Invalid(message, code="no_reason", patient_id=plan.patient_id)
    return words


def described(words: Text | str, sources: Iterable[Source] = ()) -> dict[str, Any]:
    both = Text(words, words) if isinstance(words, str) else words
    return {"words": asdict(both), "sources": [astuple(source) for source in sources]}


def record(plan: Plan, state: State, *entries: ThingVersion | Observation) -> None:
    """The plan is locked."""
    if not entries:
        return
    for entry in entries:
        plan.entries += 1
        entry.plan, entry.number = plan, plan.entries
    ThingVersion.objects.bulk_create(e for e in entries if isinstance(e, ThingVersion))
    Observation.objects.bulk_create(e for e in entries if isinstance(e, Observation))
    plan.save(update_fields=["entries"])
    changed.send(None, plan=plan, state=state, parts=state.take(*entries))
