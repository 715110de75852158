"""Change over several visits, which no single value shows. The thresholds are in the docs."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import TypeVar

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.results import Reading, Series, test_of, vital_of, vitals
from agents.teams.wording import unit_of
from knowledge.facts import Fact

T = TypeVar("T")

_DAYS = 365
_POINTS = 4
_WEIGHT_LOST = Decimal("0.05")
_PRESSURE_RISE, _PRESSURE_REACHED = 15, 130


def worsening(series: Series) -> list[Reading]:
    """The last two values or, where each of more was worse than the one before, those."""
    mark, readings = series.last.mark, series.readings
    if not mark or mark.side == "abnormal" or not all(r.fact.quantity for r in readings):
        return readings[-2:]
    sign = 1 if mark.side == "high" else -1
    return max(readings[-2:], _climb(readings, lambda r: sign * _value(r.fact)), key=len)


@once
def drifting_signs(chart: Chart) -> list[list[Fact]]:
    """In an adult, weight that has fallen and blood pressure that has risen, visit by visit."""
    return list(_drifts(chart)) if chart.is_adult_at(chart.start) else []


def _drifts(chart: Chart) -> Iterator[list[Fact]]:
    if weights := [f for f in _by_visit(chart, "weight") if f.quantity]:
        fall = _climb([f for f in weights if _unit(f) == _unit(weights[-1])], lambda f: -_value(f))
        if len(fall) > 1 and _value(fall[-1]) <= _value(fall[0]) * (1 - _WEIGHT_LOST):
            yield fall
    pressures = [f for f in _by_visit(chart, "blood_pressure") if not chart.stay_of(f)]
    rise = _climb([fact for fact in pressures if _systolic(fact)], _systolic)
    tops = [_systolic(fact) for fact in rise]
    if len(rise) > 2 and tops[-1] >= _PRESSURE_REACHED and tops[-1] - tops[0] >= _PRESSURE_RISE:
        yield rise


def _climb(values: Sequence[T], height: Callable[[T], Decimal]) -> list[T]:
    """The unbroken rise with which the values end: its start, and its last few steps."""
    start = len(values) - 1
    while start > 0 and height(values[start - 1]) < height(values[start]):
        start -= 1
    return [*values[start : start + 1], *values[start + 1 :][1 - _POINTS :]]


def _by_visit(chart: Chart, sign: str) -> list[Fact]:
    recent = (f for f in vitals(chart) if vital_of(f) == sign and chart.within(_DAYS, f.at))
    last = set({fact.encounter or str(fact.at): fact for fact in recent}.values())
    return [fact for fact in vitals(chart) if fact in last]


def _value(fact: Fact) -> Decimal:
    return fact.quantity.value if fact.quantity else Decimal()


def _unit(fact: Fact) -> str:
    return unit_of(fact.quantity.unit).lower() if fact.quantity else ""


def _systolic(fact: Fact) -> Decimal:
    tops = (p for p in fact.parts if (c := test_of(p)) and c.id == "systolic_blood_pressure")
    return next((part.quantity.value for part in tops if part.quantity), Decimal())
