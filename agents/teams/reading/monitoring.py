"""When each check is next due, from the medicines that are taken and the diagnoses that stand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.drugs import Use, drug_key, ingredients, regimen
from agents.teams.reading.investigations import Investigation, done, investigation
from agents.teams.reading.problems import Diagnosis, diseases_of, fact_of, standing_diagnoses
from agents.teams.reading.tables import any_is, ids, table_beside
from knowledge.facts import Fact, Kind
from knowledge.terms.table import Concept

_NEAR_ENOUGH = 0.7  # A check after this share of the wait counts as the one that was due.
_SETTLED_DAYS = 365  # A medicine begun longer ago is past its first checks, made or not.


@dataclass(frozen=True, slots=True)
class Rule:
    concepts: frozenset[str]
    checks: tuple[Investigation, ...]
    first: tuple[int, ...]
    every: int
    after_stay: int
    source: str


@dataclass(frozen=True, slots=True)
class Due:
    check: Investigation
    time: datetime
    last: Fact | None
    reasons: tuple[Diagnosis, ...]  # The medicines and diagnoses that call for it by then.
    is_dated: bool  # Otherwise it was never done, and nothing says since when it is wanted.

    @property
    def is_for_a_medicine(self) -> bool:
        return any(fact_of(reason).kind is Kind.MEDICINE for reason in self.reasons)


@cache
def rules() -> list[Rule]:
    return [
        Rule(
            ids(row, "for"),
            tuple(map(investigation, row["checks"].split())),
            tuple(map(int, row.get("first", "").split())),
            int(row.get("every", 0)),
            int(row.get("after_stay", 0)),
            row["source"],
        )
        for row in table_beside(__file__).values()
    ]


@once
def watched(chart: Chart) -> list[tuple[Diagnosis, tuple[Concept, ...]]]:
    """Each medicine and diagnosis that may need a check, with what it is."""
    taken = (fact for fact, use in regimen(chart) if use is Use.CURRENT)
    return [
        *((fact, ingredients(fact.name)) for fact in taken),
        *((diagnosis, diseases_of(diagnosis)) for diagnosis in standing_diagnoses(chart)),
    ]


def uncovered(chart: Chart) -> list[Diagnosis]:
    covered = frozenset[str]().union(*(rule.concepts for rule in rules()))
    return [reason for reason, named in watched(chart) if not any_is(named, covered)]


@once
def checks_due(chart: Chart) -> list[Due]:
    """For each check, the soonest date that any rule gives it. The soonest comes first."""
    wanted: dict[Investigation, list[tuple[datetime | None, Diagnosis]]] = defaultdict(list)
    for rule in rules():
        reasons = [reason for reason, named in watched(chart) if any_is(named, rule.concepts)]
        for reason in reasons:
            for check in rule.checks:
                wanted[check] += [(time, reason) for time in _times(chart, rule, check, reason)]
    found = (_soonest(chart, check, times) for check, times in wanted.items() if times)
    return sorted(found, key=lambda due: (due.time, due.check.id))


def _soonest(
    chart: Chart, check: Investigation, times: list[tuple[datetime | None, Diagnosis]]
) -> Due:
    """A date that a rule has worked out says more than "never done"."""
    time = min((time for time, _ in times if time), default=None)
    reasons = tuple(dict.fromkeys(reason for each, reason in times if each == time))
    return Due(check, time or chart.now.time, _last(chart, check), reasons, time is not None)


def _times(
    chart: Chart, rule: Rule, check: Investigation, reason: Diagnosis
) -> Iterator[datetime | None]:
    last = _last(chart, check)
    checked = last.at.time if last and last.at else None

    def unless_done(start: datetime, days: int) -> list[datetime]:
        is_done = checked and checked >= start + timedelta(days=days * _NEAR_ENOUGH)
        return [] if is_done else [start + timedelta(days=days)]

    if rule.first and (begun := _begun(chart, fact_of(reason))):
        yield from [time for days in rule.first for time in unless_done(begun, days)][:1]
    if rule.after_stay and (left := _left(chart, fact_of(reason))):
        yield from unless_done(left, rule.after_stay)
    if rule.every:
        yield checked and checked + timedelta(days=rule.every)


def _last(chart: Chart, check: Investigation) -> Fact | None:
    return next((fact for fact in reversed(done(chart, check)) if fact.at), None)


def _begun(chart: Chart, medicine: Fact) -> datetime | None:
    """The first order for this drug, unless it was taken before the record began."""
    orders = [f for f in chart.of(Kind.MEDICINE) if drug_key(f.name) == drug_key(medicine.name)]
    first = orders[0].at if orders else None
    is_new = chart.within(_SETTLED_DAYS, first) and all(f.category != "home" for f in orders)
    return first.time if first and is_new else None


def _left(chart: Chart, reason: Fact) -> datetime | None:
    """The end of the stay that it belongs to. One that is open is taken to end now."""
    stay = chart.stay_of(reason)
    if stay and stay.until:
        return stay.until.time if chart.within(_SETTLED_DAYS, stay.until) else None
    return chart.now.time if stay and chart.is_here(stay) else None
