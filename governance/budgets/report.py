"""Use against each limit, for information staff."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from math import ceil

from django.db.models import Q, Sum
from django.utils import timezone

from governance.access.rights import ROLES, Right, require
from governance.accounts.models import Department, User
from governance.budgets import limits
from governance.budgets.admission import lacks_price
from governance.budgets.limits import MEASURES, Limit, Period, Scope
from governance.budgets.models import TALLIED, DailyUse
from governance.gateway.models import Deployment
from governance.gateway.queries import in_order_of_use


@dataclass(frozen=True, slots=True)
class Gauge:
    measure: str
    used: int | Decimal
    most: int | Decimal | None

    @property
    def share(self) -> float:
        if self.most is None:
            return 0
        return float(self.used / self.most) if self.most else 1

    @property
    def percent(self) -> int:
        return int(self.share * 100)

    def __str__(self) -> str:
        return " / ".join(
            in_words(self.measure, amount)
            for amount in (self.used, self.most)
            if amount is not None
        )


@dataclass(frozen=True, slots=True)
class Row:
    holder: User | Department
    period: Period
    gauges: list[Gauge]
    unpriced: int  # Calls that its money leaves out.


def in_words(measure: str, amount: int | Decimal) -> str:
    if measure == "money":
        return f"{amount:,.2f}" if amount >= 1 or not amount else f"{amount:.4f}"
    return f"{ceil(amount / 60) if measure == 'seconds' else amount:,}"


def use_of(scope: Scope, *, by: User) -> list[Row]:
    """Today's and this month's, nearest to a limit first. Idle people with no exception are out."""
    require(by, Right.MANAGE)
    ours = by.organisation
    set_ = [budget.limit for budget in ours.budgets.all()]
    totals = _totals(scope, timezone.localdate(timezone=ours.zone), by)
    excepted = [limit.holder for limit in set_ if limit.scope == Scope.PERSON and limit.holder]
    people = ours.people.filter(id__in=[*totals, *excepted]).order_by("username")
    holders: list[User | Department] = [
        *(people if scope == Scope.PERSON else ours.departments.all())
    ]
    pairs = [
        list(_rows(holder, limits.binding(set_, scope, holder.id), totals.get(holder.id, {})))
        for holder in holders
    ]
    pairs.sort(key=lambda rows: -max(gauge.share for row in rows for gauge in row.gauges))
    return [row for rows in pairs for row in rows]


def unpriced_deployments(by: User) -> list[Deployment]:
    """Those in use whose calls a money budget cannot count, where there is such a budget."""
    if not by.organisation.budgets.exclude(money=None).exists():
        return []
    return [each for each in in_order_of_use(by.organisation_id) if lacks_price(each)]


def outside_departments(by: User) -> int:
    """How many people could ask for runs that no department's budget would count."""
    if not by.organisation.budgets.filter(scope=Scope.DEPARTMENT).exists():
        return 0
    able = by.organisation.people.filter(is_active=True, roles__overlap=ROLES[Right.ASSIST])
    return able.filter(department=None).count()


def _totals(scope: Scope, today: date, by: User) -> dict[int, dict[str, int | Decimal]]:
    sums = {
        f"{period}_{column}": Sum(column, filter=Q(day__gte=since), default=0)
        for period, since in ((Period.DAY, today), (Period.MONTH, today.replace(day=1)))
        for column in TALLIED
    }
    month = DailyUse.objects.filter(
        person__organisation=by.organisation_id, day__range=(today.replace(day=1), today)
    )
    return {row[scope]: row for row in month.values(scope).annotate(**sums)}


def _rows(
    holder: User | Department, binding: list[Limit], totals: dict[str, int | Decimal]
) -> Iterator[Row]:
    for period in Period:
        most = next((limit.most for limit in binding if limit.period == period), {})
        gauges = [Gauge(m, totals.get(f"{period}_{m}", 0), most.get(m)) for m in MEASURES]
        yield Row(holder, period, gauges, int(totals.get(f"{period}_unpriced", 0)))
