"""The statements that every model call runs. The ORM would take longer to write them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from math import ceil
from typing import Any

from django.utils import timezone

from governance import statements
from governance.access.models import Grant
from governance.accounts.models import Organisation, User
from governance.budgets import limits
from governance.budgets.limits import MEASURES, Amounts, Limit, Scope
from governance.budgets.models import TALLIED, Budget, DailyUse, RunUse

_OF_BUDGET = ("scope", "period", "person_id", "department_id", *MEASURES[:-1], "minutes")
_STANDING = f"""
    SELECT s.*, {", ".join(f"b.{column}" for column in _OF_BUDGET)}
    FROM standing s LEFT JOIN {Budget._meta.db_table} b ON b.organisation_id = %(organisation)s
        AND (b.person_id IS NULL OR b.person_id = %(person)s)
        AND (b.department_id IS NULL OR b.department_id = s.department_id)
"""
_READ = f"""
    WITH standing AS (
        SELECT department_id, %(day)s FROM {User._meta.db_table} WHERE id = %(person)s
    )
    {_STANDING}
"""
_ADD = f"""
    INSERT INTO {RunUse._meta.db_table} AS r
        (grant_id, person_id, department_id, day, {", ".join(TALLIED)})
    SELECT %(grant)s, id, department_id, %(day)s, {", ".join(f"%({c})s" for c in TALLIED)}
    FROM {User._meta.db_table} WHERE id = %(person)s AND {{condition}}
    ON CONFLICT (grant_id) DO UPDATE SET {", ".join(f"{c} = r.{c} + EXCLUDED.{c}" for c in TALLIED)}
    RETURNING department_id, day, {", ".join(MEASURES)}
"""
_CHARGE = f"WITH standing AS ({_ADD.format(condition='true')}) {_STANDING}"
_CHARGE_ALONG = _ADD.format(condition=statements.IF_FOUND)
_LOCK = (
    "SELECT pg_advisory_xact_lock(hashtextextended(name, 0)) FROM unnest(%(names)s::text[]) name"
)
_SUM = f"""
    SELECT {", ".join(f"COALESCE(sum({measure}), 0)" for measure in MEASURES)}
    FROM {DailyUse._meta.db_table}
    WHERE {{scope}}_id = %(holder)s AND day BETWEEN %(first)s AND %(last)s
"""


@dataclass(frozen=True, slots=True)
class Standing:
    """The limits on one person's work on one day."""

    day: date
    of_run: Limit
    shared: list[tuple[Limit, int]]  # With other runs. Each has its holder; a person's come first.
    run_use: Amounts


def standing_of(person_id: int, organisation: Organisation) -> Standing:
    return _standing(_READ, _about(person_id, organisation))


def charge(grant: Grant, **amounts: int | Decimal) -> Standing:
    """Add to a run's use, and so to its person's and its department's."""
    return _standing(_CHARGE, _added(grant, amounts))


def charge_for_time(grant: Grant, seconds: float) -> statements.Change:
    """To be stored with the run's end."""
    return statements.Change(_CHARGE_ALONG, _added(grant, {"seconds": max(ceil(seconds), 0)}))


def queue_for(shared: Iterable[tuple[Limit, int]]) -> None:
    """Wait for the calls that are being admitted under these budgets, and hold off the next.

    These locks are taken nowhere else, so nothing but another admission is ever waited for.
    """
    if names := [f"budget:{limit.scope}:{holder}" for limit, holder in shared]:
        statements.execute(_LOCK, {"names": names})


def used(limit: Limit, holder: int, day: date) -> Amounts:
    """It sums at most a row for each person and day, however many calls they made."""
    first, last = limit.days(day)
    values = {"holder": holder, "first": first, "last": last}
    [sums] = statements.execute(_SUM.format(scope=Scope(limit.scope)), values)
    return dict(zip(MEASURES, sums, strict=True))


def _about(person: int, organisation: Organisation) -> dict[str, Any]:
    today = timezone.localdate(timezone=organisation.zone)
    return {"person": person, "organisation": organisation.id, "day": today}


def _added(grant: Grant, amounts: Amounts) -> dict[str, Any]:
    about = _about(grant.operator_id, grant.organisation)
    return {**about, "grant": grant.id, **dict.fromkeys(TALLIED, 0), **amounts}


def _standing(sql: str, values: dict[str, Any]) -> Standing:
    rows, person = statements.execute(sql, values), values["person"]
    department, day, *use = rows[0][: -len(_OF_BUDGET)]
    found = [_limit(row[-len(_OF_BUDGET) :]) for row in rows if row[-len(_OF_BUDGET)]]
    shared = [
        (limit, holder)
        for scope, holder in ((Scope.PERSON, person), (Scope.DEPARTMENT, department))
        for limit in limits.binding(found, scope, holder)
    ]
    return Standing(day, limits.of_run(found), shared, dict(zip(MEASURES, use, strict=False)))


def _limit(row: Sequence[Any]) -> Limit:
    return Budget(**dict(zip(_OF_BUDGET, row, strict=True))).limit
