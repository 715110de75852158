from typing import Any

from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write
from governance.budgets import tally, wording
from governance.budgets.models import Budget
from governance.budgets.queries import time_left


class Spent(Refusal):
    status = 429


def admit(by: User) -> None:
    """Refuse a run for want of time alone. The other budgets bind the model, not code's draft."""
    for limit, seconds in time_left(tally.standing_of(by.id, by.organisation)):
        if seconds <= 0:
            code = wording.code_of(limit, "seconds")
            raise Spent(str(wording.SENTENCES[code]), code=code)


@write
def set_budget(budget: Budget, *, by: User) -> None:
    budget.organisation_id = budget.organisation_id or by.organisation_id
    _require_ours(budget, by)
    alike = {name: getattr(budget, name) for name in ("scope", "period", "person", "department")}
    if by.organisation.budgets.filter(**alike).exclude(pk=budget.pk).exists():
        raise Refusal(_("This budget is set already: change that one."), code="budget_exists")
    budget.save()
    most: dict[str, Any] = {measure: str(amount) for measure, amount in budget.limit.most.items()}
    audit.record(Act.BUDGET_CHANGED, budget, by=by, **most)


@write
def remove_budget(budget: Budget, *, by: User) -> None:
    _require_ours(budget, by)
    audit.record(Act.BUDGET_CHANGED, budget, by=by, removed=True)
    budget.delete()


def _require_ours(budget: Budget, by: User) -> None:
    require(by, Right.MANAGE)
    named = (each for each in (budget, budget.person, budget.department) if each)
    if any(each.organisation_id != by.organisation_id for each in named):
        raise Absent
