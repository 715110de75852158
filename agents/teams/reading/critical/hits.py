"""Every result that a rule, or its laboratory, says that a doctor must be told of."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum, auto

from agents.teams.reading.chart import Chart, in_order, once, when
from agents.teams.reading.critical import words
from agents.teams.reading.critical.bounds import breached, listed, may_be_beyond, rules_for
from agents.teams.reading.critical.naming import key_of, problem_of
from agents.teams.reading.critical.rules import How, Rule, rules_of
from agents.teams.reading.limits import their_mark
from agents.teams.reading.passages import Passage
from agents.teams.reading.results import NO_RESULT, has_value, is_isolate, susceptibility_of
from agents.teams.wording import as_shown
from knowledge.calculators.units import converted
from knowledge.facts import Fact, Kind, Part, Quantity
from knowledge.text.folding import fold

_HAEMOLYSED = re.compile(
    r"(?<!not )(?<!non-)(?<!no )\bha?emoly[sz]|(?<![无未])(?<!未见)溶血(?!性|.{0,4}[球杆弧]菌)"
)
_OFF_SCALE = re.compile(
    r"^\W*(?:hi|high|lo|low)\W*$|\d|超出|too (?:high|low)|out of range|溶血|ha?emoly"
)


CRITICAL_VALUE, UNJUDGED_RESULT = "critical_value", "unjudged_result"  # Kinds of finding.


class Call(IntEnum):
    CRITICAL = auto()
    CHANGE = auto()
    UNJUDGED = auto()  # It has a limit, which could not be applied to it.

    @property
    def kind(self) -> str:
        """A sharp change and the critical value that it leads to are one matter."""
        return UNJUDGED_RESULT if self is Call.UNJUDGED else CRITICAL_VALUE


@dataclass(frozen=True, slots=True, eq=False)
class Hit:
    call: Call
    fact: Fact
    measured: Fact | Part
    test: str
    side: str = "abnormal"
    rule: Rule | None = None  # None: on the laboratory's word alone.
    earlier: Fact | None = None  # What a change is measured from.
    passage: Passage | None = None

    @property
    def problem(self) -> str:
        return problem_of(self.test)


def is_haemolysed(fact: Fact) -> bool:
    return _HAEMOLYSED.search(fold(f"{fact.comment} {fact.reason} {fact.text}")) is not None


@once
def results_of(chart: Chart) -> list[Fact]:
    """As their departments reported them. What a note retells was known to whoever wrote it."""
    results = [*chart.of(Kind.OBSERVATION), *chart.of(Kind.REPORT)]
    reported = (f for f in results if not f.extracted_from and f.status not in NO_RESULT)
    return in_order(f for f in reported if not susceptibility_of(f))


@once
def by_test(chart: Chart) -> dict[str, list[Fact]]:
    found = defaultdict(list)
    for fact in results_of(chart):
        if fact.quantity:
            found[key_of(fact)].append(fact)
    return found


@once
def hits_of(chart: Chart) -> list[Hit]:
    """Oldest first."""
    hits = [hit for fact in results_of(chart) for hit in _hits_in(chart, fact)]
    called = {hit.fact.source for hit in hits}
    changes = (hit for test in by_test(chart) for hit in _changes_in(chart, test))
    hits += [hit for hit in changes if hit.fact.source not in called]
    return sorted(hits, key=lambda hit: when(hit.fact))


def _hits_in(chart: Chart, fact: Fact) -> list[Hit]:
    measured: list[Fact | Part] = [fact, *fact.parts]
    hits = [*(h for m in measured for h in _by_number(chart, fact, m)), *_by_words(chart, fact)]
    mark = their_mark(fact)
    if mark and mark.is_critical and not any(hit.call is Call.CRITICAL for hit in hits):
        return [Hit(Call.CRITICAL, fact, fact, key_of(fact), mark.side)]
    return hits


def _by_number(chart: Chart, fact: Fact, measured: Fact | Part) -> Iterator[Hit]:
    if fact.kind is not Kind.OBSERVATION:
        return
    test = key_of(measured)
    if not (rules := rules_for(chart, fact, test, How.LIMIT)):
        return
    if rule := breached(rules, measured):
        yield Hit(Call.CRITICAL, fact, measured, test, rule.side, rule)
        return
    if measured.quantity:
        rules = [rule for rule in rules if may_be_beyond(rule, measured.quantity)]
    elif not _OFF_SCALE.search(fold(measured.text or fact.reason)):
        return
    if rules and not _is_called_normal(fact):
        yield Hit(Call.UNJUDGED, fact, measured, test, rule=rules[0])


def _is_called_normal(fact: Fact) -> bool:
    has_range = bool(fact.quantity) and (fact.low is not None or fact.high is not None)
    is_exact = not (fact.quantity and fact.quantity.comparator)
    return (bool(fact.flag) or (has_range and is_exact)) and not their_mark(fact)


def _by_words(chart: Chart, fact: Fact) -> Iterator[Hit]:
    if fact.quantity or not (has_value(fact) or is_isolate(fact) or fact.flag):
        return
    test = key_of(fact)
    if is_isolate(fact) and not fact.site:
        test = _grown_in(chart).get(when(fact), test)
    for rule in rules_for(chart, fact, test, How.POSITIVE)[:1]:
        if words.is_positive(fact):
            yield Hit(Call.CRITICAL, fact, fact, test, rule=rule)
    is_read = fact.kind is Kind.REPORT or fact.category == "exam"
    for name in _watched_words(chart) if is_read and fact.category != "pathology" else ():
        for rule in rules_for(chart, fact, name, How.SAYS):
            if passage := words.saying(fact, rule.words):
                yield Hit(Call.CRITICAL, fact, fact, name, rule=rule, passage=passage)
                break


@once
def _grown_in(chart: Chart) -> dict[float, str]:
    """An isolate may not name its specimen. Its culture has the same time, and no result itself."""
    cultures = (f for f in results_of(chart) if f.at and not (f.quantity or is_isolate(f)))
    watched = (f for f in cultures if rules_for(chart, f, key_of(f), How.POSITIVE))
    return {when(f): key_of(f) for f in watched if not words.is_negative(f)}


@once
def _watched_words(chart: Chart) -> list[str]:
    return [n for n, rules in rules_of(chart).items() if any(r.how is How.SAYS for r in rules)]


def _changes_in(chart: Chart, test: str) -> Iterator[Hit]:
    if not listed(chart, test, How.CHANGE):
        return
    series = [fact for fact in by_test(chart)[test] if fact.at]
    for index, fact in enumerate(series):
        for rule in sorted(rules_for(chart, fact, test, How.CHANGE), key=lambda r: r.hours):
            if earlier := _changed_from(rule, series, index):
                yield Hit(Call.CHANGE, fact, fact, test, rule.side, rule, earlier)
                break


def _changed_from(rule: Rule, series: list[Fact], index: int) -> Fact | None:
    """The nearest value that this is far enough from, while it is still moving that way."""
    fact, now = series[index], when(series[index])
    for back in range(index - 1, -1, -1):
        earlier = series[back]
        if (seconds := now - when(earlier)) > rule.hours * 3600:
            break
        moved = _moved(rule, earlier.quantity, fact.quantity) if seconds > 0 else None
        if moved is not None and moved <= 0:
            break
        if moved and rule.amount and moved >= rule.amount.value:
            return earlier
    return None


def _moved(rule: Rule, before: Quantity | None, after: Quantity | None) -> Decimal | None:
    """In the rule's direction and unit."""
    if not (before and after and rule.amount):
        return None
    is_share = rule.amount.unit == "%"
    unit = after.unit if is_share else rule.amount.unit
    start, end = (converted(rule.test, as_shown(each), unit) for each in (before, after))
    if not start or end is None:
        return None
    moved = (end - start) * (1 if rule.side == "high" else -1)
    return moved * 100 / start if is_share else moved
