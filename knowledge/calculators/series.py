"""A score at every time that one of its inputs was recorded, in one pass over them.

Most new values change no points. So each input is reduced to the moments at which it crosses a
limit, and each group of items is worked out once for every way that its inputs can stand.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache
from math import inf
from operator import itemgetter

from knowledge.calculators.calculator import Band, Calculator
from knowledge.calculators.crossings import Standing, changes
from knowledge.calculators.knowing import Givens, Range, order_of, standing
from knowledge.calculators.scoring import Score, State, score
from knowledge.facts import Moment


@dataclass(frozen=True, slots=True)
class Point:
    at: Moment
    range: Range
    as_listed: Range
    state: State
    least: Band | None  # The band of the range's lower end.


def over_time(calculator: Calculator, givens: Givens, as_of: datetime) -> list[Point]:
    """Oldest first, and the last is at `as_of`. None for a patient whom the score refuses."""
    if score(calculator, givens_at(givens, as_of), as_of).refusal:
        return []
    givens = {i.id: standing(i, givens.get(i.id, ()), as_of) for i in calculator.inputs}
    stamps = {each.id: [order_of(g) for g in givens.get(each.id, ())] for each in calculator.inputs}
    moments, now = dict[float, Moment | None](), as_of.timestamp()
    for input in (each for each in calculator.inputs if each.window):
        moments.update(zip(stamps[input.id], (g.at for g in givens.get(input.id, ())), strict=True))
    moments[now] = Moment(as_of)
    parts = _parts(calculator)
    steps = [
        (time, index, found)
        for index, part in enumerate(parts)
        for time, found in _steps(part, givens, stamps, as_of)
    ]
    pending = sorted(steps, key=itemgetter(0))[::-1]
    current, points, total = dict[int, Score](), [], None
    totals: dict[tuple[int, ...], tuple[Range, Range, State, Band | None]] = {}
    for time in sorted(time for time in moments if -inf < time <= now):
        while pending and pending[-1][0] <= time:
            _, index, current[index] = pending.pop()
            total = None
        if total is None:
            key = tuple(map(id, current.values()))
            total = totals[key] = totals.get(key) or _total(calculator, list(current.values()))
        points.append(Point(moments[time] or Moment(as_of), *total))
    return points


def givens_at(givens: Givens, time: datetime) -> Givens:
    """What had been recorded by then."""
    end = time.timestamp()
    return {id: some[: bisect_right(some, end, key=order_of)] for id, some in givens.items()}


@cache
def _parts(calculator: Calculator) -> list[Calculator]:
    bare = replace(calculator, exclusions=(), bands=())
    return [replace(bare, items=group) for group in calculator.groups] or [bare]


def _total(calculator: Calculator, parts: list[Score]) -> tuple[Range, Range, State, Band | None]:
    def combined(ranges: list[Range | None]) -> Range:
        ends = zip(*((each.low, each.high) for each in ranges if each), strict=True)
        return Range(*(Decimal(calculator.combine(end)) for end in ends))

    found, listed = combined([p.range for p in parts]), combined([p.as_listed for p in parts])
    state = State.MISSING if found == _widest(calculator) and not listed.is_exact else State.RANGED
    state = parts[0].state if calculator.formula else state
    return found, listed, State.COMPUTED if found.is_exact else state, calculator.band_of(found.low)


@cache
def _widest(calculator: Calculator) -> Range | None:
    return score(calculator, {}, datetime.min.replace(tzinfo=UTC)).range


def _steps(
    part: Calculator, givens: Givens, stamps: dict[str, list[float]], as_of: datetime
) -> Iterator[tuple[float, Score]]:
    crossed = [
        (time, index, kinds)
        for index, input in enumerate(part.inputs)
        for time, kinds in changes(part, input, givens.get(input.id, ()), stamps[input.id], as_of)
    ]
    standings: list[Standing] = [()] * len(part.inputs)
    scores: dict[tuple[Standing, ...], Score] = {}
    for time, index, kinds in [(-inf, 0, ()), *sorted(crossed, key=itemgetter(0))]:
        standings[index] = kinds
        if (key := tuple(standings)) not in scores:
            examples = ([kind.example for kind in each] for each in key)
            ids = (input.id for input in part.inputs)
            scores[key] = score(part, dict(zip(ids, examples, strict=True)), as_of)
        yield time, scores[key]
