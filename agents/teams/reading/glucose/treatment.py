"""Whether the patient has diabetes, and which medicines bear on glucose at a given time."""

from datetime import datetime, timedelta
from functools import lru_cache

from agents.teams.reading.chart import Chart, in_order, once
from agents.teams.reading.directions import in_use, timing_of
from agents.teams.reading.drugs import (
    NOT_TAKEN,
    Use,
    has_ended,
    is_in,
    only_in_notes,
    regimen,
)
from agents.teams.reading.problems import Diagnosis, diseases_of, standing_diagnoses
from agents.teams.reading.routes import is_local
from knowledge.facts import Fact, Kind, Status

SECRETAGOGUES = ("sulfonylureas", "repaglinide", "nateglinide", "mitiglinide")
CAUSE_LOWS = ("insulins", *SECRETAGOGUES)
_NOT_RUNNING = (*NOT_TAKEN, Status.HELD)


def diagnosed(chart: Chart, disease: str) -> list[Diagnosis]:
    """On the list or else in a note's history, and neither over nor in doubt."""
    lists = (standing_diagnoses(each) for each in (chart, chart.with_extracts))
    found = ([d for d in each if any(c.is_a(disease) for c in diseases_of(d))] for each in lists)
    return next(filter(None, found), [])


@lru_cache(maxsize=4096)
def is_of(name: str, classes: tuple[str, ...]) -> bool:
    return is_in(name, *classes)


def taken_now(chart: Chart, *classes: str) -> list[Fact]:
    """On a ward its orders, and elsewhere what is taken at home, even on a note's word."""
    noted = [] if chart.is_stay and chart.is_open else [fact for fact, _ in only_in_notes(chart)]
    running = (f for f in (*in_use(chart), *noted) if f.status not in _NOT_RUNNING)
    return [fact for fact in running if is_of(fact.name, classes)]


def steroids_now(chart: Chart) -> list[Fact]:
    return [fact for fact in taken_now(chart, "corticosteroids") if not is_local(fact)]


def given_between(chart: Chart, start: datetime, end: datetime, *classes: str) -> list[Fact]:
    """With an infusion that began earlier and ran into that time."""
    return [
        fact
        for fact in _doses(chart)
        if fact.at and fact.at.time <= end and (fact.until or fact.at).time >= start
        if is_of(fact.name, classes)
    ]


def ordered_between(chart: Chart, start: datetime, end: datetime, *classes: str) -> list[Fact]:
    """The orders in force at some time between these and, outside a stay, the home medicines."""
    orders = [f for f in chart.here(Kind.MEDICINE, "order") if f.status not in NOT_TAKEN]
    is_at_home = not chart.is_stay or not chart.start or start < chart.start.time
    found = dict.fromkeys([*orders, *(_at_home(chart) if is_at_home else ())])
    return in_order(f for f in found if is_of(f.name, classes) and _ran(chart, f, start, end))


def changed_since(chart: Chart, time: datetime, classes: tuple[str, ...] = ()) -> list[Fact]:
    """Standing orders of this encounter that began or ended later. A single dose changes none."""
    return [
        fact
        for fact in chart.here(Kind.MEDICINE, "order", "discharge")
        if is_of(fact.name, classes or ("antidiabetics",)) and fact.status is not Status.CANCELLED
        if any(end and time < end.time <= chart.as_of for end in (fact.at, fact.until))
        if timing_of(fact).key != "single_dose"
    ]


def _ran(chart: Chart, order: Fact, start: datetime, end: datetime) -> bool:
    """A home medicine's date may be only that of the history."""
    if order.category != "home" and order.at and order.at.time > end:
        return False
    if order.until:
        return order.until.time >= start
    is_recent = order.at is not None and order.at.time >= start - timedelta(days=1)
    return is_recent or not (has_ended(chart, order) or order.status is Status.HELD)


@once
def _at_home(chart: Chart) -> list[Fact]:
    """Also what was stopped here, perhaps for the very low in question."""
    listed = (fact for fact, use in regimen(chart.with_extracts) if use is not Use.DOUBTFUL)
    ended = (f for f in chart.before(Kind.MEDICINE, "order", "discharge") if f.until)
    return [*listed, *ended]


@once
def _doses(chart: Chart) -> list[Fact]:
    return [f for f in chart.of(Kind.MEDICINE, "given") if f.status not in _NOT_RUNNING]
