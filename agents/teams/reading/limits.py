"""Whether a result is out of range. The laboratory's word comes first, and no word is not normal.

`limits.csv` holds general adult limits for results that come with none; docs/assistants.md has
their sources. A value is out of range beyond `low` or `high`, and a vital sign is critical at or
beyond the others. The critical limits of tests are in `critical/`.
"""

import csv
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Literal

from agents.teams.reading.chart import Chart
from agents.teams.reading.critical.bounds import breach_of, limit_in
from agents.teams.reading.critical.naming import is_of_another_fluid
from agents.teams.wording import rounded, unit_of
from knowledge.facts import Fact, Flag, Part, Quantity
from knowledge.terms.table import concept_of

Side = Literal["low", "high", "abnormal"]


@dataclass(frozen=True, slots=True)
class Mark:
    side: Side
    is_critical: bool = False
    our_limit: Decimal | None = None  # Set where the judgement is ours, not the laboratory's.
    is_listed: bool = False  # That limit is from the list of critical values.

    def limit_for(self, fact: Fact) -> Decimal | None:
        """The one that this result has passed."""
        return self.our_limit or (fact.low if self.side == "low" else fact.high)


@dataclass(frozen=True, slots=True)
class Limits:
    critical_low: Decimal | None = None
    low: Decimal | None = None
    high: Decimal | None = None
    critical_high: Decimal | None = None


_FLAGS = {
    Flag.LOW: Mark("low"),
    Flag.HIGH: Mark("high"),
    Flag.ABNORMAL: Mark("abnormal"),
    Flag.CRITICAL_LOW: Mark("low", is_critical=True),
    Flag.CRITICAL_HIGH: Mark("high", is_critical=True),
    Flag.CRITICAL: Mark("abnormal", is_critical=True),
}
_ROWS = csv.reader(Path(__file__).with_suffix(".csv").read_text("utf-8").splitlines()[1:])
LIMITS = {
    (test, sex, unit_of(unit).lower()): Limits(*(Decimal(n) if n else None for n in numbers))
    for test, sex, unit, *numbers, _source in _ROWS
}


def has_own_range(fact: Fact) -> bool:
    return fact.flag is not None or fact.low is not None or fact.high is not None


def mark_of(chart: Chart, fact: Fact) -> Mark | None:
    """Many laboratories flag potassium 7.0 as merely high, so our critical limits always apply."""
    theirs = their_mark(fact)
    measured: list[Fact | Part] = [fact, *fact.parts]
    marks = filter(None, (_our_mark(chart, fact, each) for each in measured))
    ours = max(marks, key=lambda mark: mark.is_critical, default=None)
    if ours and ours.is_critical and not (theirs and theirs.is_critical):
        return ours
    return theirs if has_own_range(fact) else ours


def their_mark(fact: Fact) -> Mark | None:
    if fact.flag or not fact.quantity:
        return _FLAGS.get(fact.flag) if fact.flag else None
    if _is_below(fact.quantity, fact.low):
        return Mark("low")
    return Mark("high") if _is_above(fact.quantity, fact.high) else None


def _our_mark(chart: Chart, fact: Fact, measured: Fact | Part) -> Mark | None:
    concept, value = concept_of("test", measured.name, measured.codes), measured.quantity
    if value and (rule := breach_of(chart, fact, measured)):
        return Mark(rule.side, True, limit_in(rule, value.unit), is_listed=True)
    if not (concept and value and chart.patient) or is_of_another_fluid(measured):
        return None
    unit = unit_of(value.unit).lower()
    limits = LIMITS.get((concept.id, chart.patient.category, unit)) or LIMITS.get(
        (concept.id, "", unit)
    )
    if not limits or not chart.is_adult_at(fact.at):
        return None
    if _is_below(value, limits.critical_low, or_at=True):
        return Mark("low", True, limits.critical_low)
    if _is_above(value, limits.critical_high, or_at=True):
        return Mark("high", True, limits.critical_high)
    if _is_below(value, limits.low):
        return Mark("low", False, limits.low)
    return Mark("high", False, limits.high) if _is_above(value, limits.high) else None


def _is_below(quantity: Quantity, limit: Decimal | None, *, or_at: bool = False) -> bool:
    """A result of >60 is not known to be below anything, and one of <3 is below 3."""
    if limit is None or ">" in quantity.comparator:
        return False
    value = rounded(quantity)
    return value < limit or (value == limit and (or_at or quantity.comparator == "<"))


def _is_above(quantity: Quantity, limit: Decimal | None, *, or_at: bool = False) -> bool:
    if limit is None or "<" in quantity.comparator:
        return False
    value = rounded(quantity)
    return value > limit or (value == limit and (or_at or quantity.comparator == ">"))
