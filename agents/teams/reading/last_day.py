"""The 24 hours before a note is written, and the 24 before those."""

from collections.abc import Iterable
from datetime import timedelta

from agents.teams.reading import drugs
from agents.teams.reading.chart import Chart, once
from knowledge.facts import Fact, Kind, Moment, Status

DAY = timedelta(hours=24)


def is_in_day(chart: Chart, moment: Moment | None, *, back: int = 0) -> bool:
    """Whether it falls in the last 24 hours, or in those `back` days before them."""
    if moment is None or moment.precision in ("year", "month"):
        return False
    age = chart.as_of - moment.time
    return age < DAY * (back + 1) and (not back or age >= DAY * back)


def of_last_day(chart: Chart, facts: Iterable[Fact], *, back: int = 0) -> list[Fact]:
    return [f for f in facts if chart.is_here(f) and is_in_day(chart, f.at, back=back)]


@once
def orders(chart: Chart) -> list[Fact]:
    """This encounter's, without fluids and flushes."""
    every = chart.here(Kind.MEDICINE, "order")
    return [f for f in every if f.status not in drugs.NOT_TAKEN and not drugs.is_supply(f.name)]


@once
def running(chart: Chart) -> list[Fact]:
    """The latest order under each name that has not ended. One that is on hold has not."""
    return list({f.name: f for f in orders(chart) if not drugs.has_ended(chart, f)}.values())


def being_given(chart: Chart) -> list[Fact]:
    return [fact for fact in running(chart) if fact.status is not Status.HELD]
