"""A result in a note that the chart does not have."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date, timedelta

from agents.teams.reading import cues
from agents.teams.reading.chart import Chart, when
from agents.teams.reading.discrepancies.clauses import (
    HISTORY,
    HOUR,
    Clause,
    Discrepancy,
    clauses_of,
)
from agents.teams.reading.discrepancies.measures import Measure, Stated, measures, stated_in
from agents.teams.reading.limits import mark_of
from agents.teams.reading.results import SIGNS
from knowledge.facts import Fact, Text
from knowledge.text.grammar import Mood, Role
from knowledge.text.sections import Topic

# Measured or worked out at the bedside, and not always charted.
_BEDSIDE = {
    *SIGNS,
    *("systolic_blood_pressure", "diastolic_blood_pressure", "mean_arterial_pressure"),
    *("glucose", "fasting_glucose", "postprandial_glucose", "random_glucose", "blood_ketones"),
    *("ph", "pao2", "paco2", "base_excess", "fio2", "pain_score", "urine_output"),
    *("creatinine_clearance", "egfr", "body_mass_index"),
}
_LEEWAY = {"weight": 0.1, "height": 0.03}  # Of the value: scales differ, and so do days.
_NORMAL = cues.any_of(r"正常", r"normal\w* wnl")
_AFEBRILE = cues.any_of(r"体温(?:已|恢复)?正常 [无未]再?发热", r"afebrile no_fevers?")
_FEVER = {"cel": 38.0, "degf": 100.4}
_PRESENT = (Topic.OPENING, Topic.INTERVAL, Topic.EXAMINATION, Topic.RESULTS, Topic.ASSESSMENT)
_EARLIER = cues.any_of(
    r"入院 术前 前 昨 曾 后 待 如 若", r"admission yesterday was were until if when once prior"
)


def value_discrepancies(chart: Chart, note: Fact) -> Iterator[Discrepancy]:
    for clause in clauses_of(chart, note) if measures(chart) else ():
        if clause.topic in HISTORY:
            continue
        for stated in stated_in(clause):
            if stated.test not in _BEDSIDE and (meant := _meant(chart, clause, stated)):
                right = meant.words
                correction = Text(f"核对后改为{right.zh}", f"check it and write {right.en}")
                yield _discrepancy(clause, meant, correction)
        if clause.topic in _PRESENT and note.at and not clause.follows(_EARLIER):
            yield from _called_normal(chart, clause)


def _meant(chart: Chart, clause: Clause, stated: Stated) -> Measure | None:
    """The result that the clause must mean, if no result that it can mean has its value."""
    series = measures(chart).get(stated.test, [])
    end = when(clause.fact) + HOUR if clause.fact.at else float("inf")
    reached = bisect_right(series, end, key=_time)
    leeway = _LEEWAY.get(stated.test, 0)
    days = _days(clause, stated)
    if not days and any(each.fits(stated.amount, leeway) for each in series[reached - 1 : reached]):
        return None  # The usual case, which must not cost a walk through a long stay's results.
    earlier = series[:reached]
    if days:
        series = [each for each in series if each.fact.at and each.fact.at.time.date() in days]
        earlier = [each for each in earlier if each.fact.at and each.fact.at.time.date() == days[0]]
    if not earlier or not chart.is_here(earlier[-1].fact):
        return None
    if any(each.fits(stated.amount, leeway) for each in reversed(series)):
        return None
    is_first = stated.token.phase == "admission" or clause.topic is Topic.ADMISSION_STATE
    meant = next(e for e in earlier if chart.is_here(e.fact)) if is_first else earlier[-1]
    return meant if meant.is_comparable(stated.amount) else None


def _days(clause: Clause, stated: Stated) -> list[date]:
    """The day that it is given for, and then those that may be confused with that day."""
    if not clause.fact.at:
        return []
    today, one = clause.fact.at.time.date(), timedelta(days=1)
    before = [token for token in clause.tokens if token.start < stated.token.start]
    if written := next((t.date for t in stated.token.when if t.date and t.date.day), None):
        try:
            day = date(written.year or today.year, written.month or today.month, written.day or 1)
        except ValueError:
            return []
        return [day, day - one, day + one]
    said = next((t.key for t in reversed(before) if t.key in ("today", "yesterday")), "")
    return {"today": [today], "yesterday": [today - one, today]}.get(said, [])


def _called_normal(chart: Chart, clause: Clause) -> Iterator[Discrepancy]:
    now = when(clause.fact)
    if clause.has(_AFEBRILE):
        last = _since(chart, "temperature", now - 6 * HOUR, now)[-1:]
        if last and last[0].value >= _FEVER.get(last[0].unit.dimension, float("inf")):
            yield _discrepancy(
                clause, last[0], Text("复测体温后改正", "take it again and correct this")
            )
    for token in clause.tokens if clause.has(_NORMAL) else ():
        if token.key == "normal" and not token.mood & ~(Mood.NARRATED | Mood.CURRENT | Mood.DONE):
            for test in (owner.key for owner in token.owners if owner.role is Role.TEST):
                recent = [] if test in _BEDSIDE else _since(chart, test, now - 24 * HOUR, now)
                if recent and all(_is_clearly_abnormal(chart, each) for each in recent):
                    correction = Text("按实际结果改正", "give the result as it is")
                    yield _discrepancy(clause, recent[-1], correction)


def _is_clearly_abnormal(chart: Chart, measure: Measure) -> bool:
    """A doctor may well call normal what is within a tenth of the limit."""
    mark, fact = mark_of(chart, measure.fact), measure.fact
    limit = mark and mark.limit_for(fact)
    is_far = bool(limit) and abs(measure.value / float(limit or 1) - 1) > 0.1
    return bool(mark and (mark.is_critical or is_far))


def _since(chart: Chart, test: str, start: float, end: float) -> list[Measure]:
    series = measures(chart).get(test, [])
    return series[bisect_left(series, start, key=_time) : bisect_right(series, end, key=_time)]


def _time(measure: Measure) -> float:
    return measure.time


def _discrepancy(clause: Clause, meant: Measure, correction: Text) -> Discrepancy:
    return Discrepancy(
        kind="value_conflict",
        about=meant.test,
        said=clause,
        witness=meant.where,
        shown=meant.shown,
        correction=correction,
    )
