"""Abnormal results that nobody is recorded as having seen, apart from those that are stable."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from itertools import takewhile

from agents.teams.reading import seen
from agents.teams.reading.chart import Chart, once
from agents.teams.reading.critical.hits import Call, hits_of, results_of
from agents.teams.reading.critical.naming import is_of_another_fluid, key_of, problem_of
from agents.teams.reading.critical.words import findings_of, is_positive
from agents.teams.reading.passages import Passage
from agents.teams.reading.results import (
    MARGINS,
    Reading,
    Series,
    is_isolate,
    series_of,
    test_of,
    tests,
)
from knowledge.facts import Fact, Kind
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood
from knowledge.text.mentions import mentions

KIND = "unreviewed_result"
_STABLE_RUN = 3
# Per cent, where `MARGINS` has no figure: beyond the limit to be clear, and worse to have moved.
_HALF, _TWICE, _THRICE, _MOVED = 50, 100, 200, 20
_CULTURES = ("culture", "培养")
_MIXED = ("mixed", "contamina", "杂菌", "污染")
_NOT_FOUND = Mood.NEGATED | Mood.CONDITIONAL | Mood.RELATIVE


class State(Enum):
    CLEAR = auto()  # New or worse, and well beyond its limit.
    SLIGHT = auto()
    STABLE = auto()
    REVIEWED = auto()


@dataclass(frozen=True, slots=True)
class Abnormality:
    state: State
    fact: Fact
    readings: tuple[Reading, ...] = ()  # Of a number: what it is compared with, and itself.
    passage: Passage | None = None  # Of a report.

    @property
    def problem(self) -> str:
        return "culture" if is_isolate(self.fact) else problem_of(key_of(self.fact))


@once
def abnormalities(chart: Chart) -> list[Abnormality]:
    """The latest result of each test. Critical values are left to their own rule."""
    critical = {hit.fact.source for hit in hits_of(chart) if hit.call is Call.CRITICAL}
    every = series_of(chart, (fact for fact in tests(chart) if not fact.extracted_from))
    found = [_of_series(chart, series) for series in every if series.last.mark]
    listed = critical | {each.fact.source for each in found}
    found = [each for each in found if each.fact.source not in critical]
    return found + [each for each in _in_words(chart) if each.fact.source not in listed]


def is_clear(reading: Reading) -> bool:
    fact, mark = reading.fact, reading.mark
    if not (mark and fact.quantity):
        return bool(mark and _is_culture(fact))
    limit = mark.limit_for(fact)
    test = test_of(fact)
    if test and fact.quantity.unit == "%" and test.is_a("blood_count") and "count" in test.id:
        return False  # A share of the white cells, which moves whenever another does.
    if is_of_another_fluid(fact):
        return False
    usual = _HALF if mark.side == "low" else _TWICE if test else _THRICE
    margin = MARGINS.get(test.id, usual) if test else usual
    return bool(limit and abs(fact.quantity.value - limit) >= abs(limit) * margin / 100)


def has_worsened(before: Reading, after: Reading) -> bool:
    if not (before.fact.quantity and after.fact.quantity and after.mark):
        return False
    start, test = before.fact.quantity.value, test_of(after.fact)
    moved = (after.fact.quantity.value - start) * (-1 if after.mark.side == "low" else 1)
    share = min(_MOVED, MARGINS.get(test.id, _MOVED)) if test else _MOVED
    return moved > 0 and moved >= abs(start) * Decimal(share) / 100


def _of_series(chart: Chart, series: Series) -> Abnormality:
    last = series.last
    side = last.mark.side if last.mark else ""
    run = list(takewhile(lambda r: r.mark and r.mark.side == side, reversed(series.readings)))
    known = next((r for r in run if _is_known(chart, r.fact, side, last.fact)), None)
    baseline = known or (run[-1] if len(run) >= _STABLE_RUN else None)
    if known is last:
        state = State.REVIEWED
    elif baseline and not has_worsened(baseline, last):
        state = State.STABLE
    else:
        state = State.CLEAR if is_clear(last) else State.SLIGHT
    before = [baseline] if baseline and baseline is not last else series.readings[-2:-1]
    return Abnormality(state, last.fact, (*before, last))


def _is_known(chart: Chart, fact: Fact, side: str, last: Fact) -> bool:
    if fact.encounter != last.encounter or seen.is_settled(chart, fact, KIND):
        return True
    test = test_of(fact)
    if test and test.id not in MARGINS and seen.explained(chart, fact, side):
        return True
    return bool(seen.written_up(chart, fact, side) or seen.acted_on(chart, fact, side))


def _in_words(chart: Chart) -> Iterator[Abnormality]:
    """Cultures that grew, and reports that find or suspect a cancer."""
    worded = (fact for fact in results_of(chart) if not fact.quantity)
    for fact in {(fact.name, fact.site): fact for fact in worded}.values():
        passage, names = None, list[str]()
        if is_isolate(fact) or (_is_culture(fact) and is_positive(fact)):
            names = names_in(f"{fact.name} {fact.text}", "organism")
            if not is_isolate(fact) and (not names or _is_mixed_flora(fact)):
                continue
        elif fact.kind is Kind.REPORT:
            passage = next((p for p in findings_of(fact) if names_in(p.typed, "cancer")), None)
            if not passage:
                continue
            names = names_in(passage.typed, "cancer")
        else:
            continue
        is_seen = seen.is_settled(chart, fact, KIND) or seen.written_up(chart, fact, "", *names)
        yield Abnormality(State.REVIEWED if is_seen else State.CLEAR, fact, passage=passage)


def _is_culture(fact: Fact) -> bool:
    return any(word in fold(fact.name) for word in _CULTURES)


def _is_mixed_flora(culture: Fact) -> bool:
    """The laboratory calls it so, and names nothing more exact than "bacteria"."""
    named = {m.concept.id for m in mentions(culture.text) if m.concept.kind == "organism"}
    return named <= {"bacteria"} and any(word in fold(culture.text) for word in _MIXED)


def names_in(text: str, what: str) -> list[str]:
    found = (m.concept for m in mentions(text) if not m.mood & _NOT_FOUND)
    return [name for c in found if c.kind == what or c.is_a(what) for name in c.names]
