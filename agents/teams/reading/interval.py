"""The moment when a doctor last took stock of the patient, and how medicines differ since."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from agents.teams.reading import drugs
from agents.teams.reading.chart import Chart, is_whole, once, when
from agents.teams.reading.directions import timing_of
from agents.teams.reading.passages import doctors_notes
from knowledge.facts import Fact, Kind, Moment, Status

_STOCKTAKING = ("admission", "first_progress", "progress", "round", "postoperative", "transfer")
_THIS_ROUND = timedelta(hours=6)  # A note as fresh as this is of the round now being made.


@dataclass(frozen=True, slots=True)
class Baseline:
    at: Moment
    fact: Fact | None  # The note or the encounter. None: the last 24 hours stand in.


@dataclass(frozen=True, slots=True)
class Switch:
    """One drug's orders at the baseline and now. Either may be empty."""

    before: list[Fact]
    after: list[Fact]


@once
def baseline(chart: Chart) -> Baseline | None:
    if chart.is_stay and chart.start:
        return _last_round(chart, chart.start)
    visits = (f for f in chart.before(Kind.ENCOUNTER) if is_whole(f) and f.at)
    begun = chart.start.time if chart.start else chart.as_of
    earlier = [f for f in visits if when(f) < begun.timestamp() and f.status not in drugs.NOT_TAKEN]
    last = max(earlier, key=lambda f: (f.until or f.at or Moment(begun)).time, default=None)
    moment = last and (last.until or last.at)
    return Baseline(moment, last) if moment else None


def is_since(chart: Chart, fact: Fact, moment: Moment | None = None) -> bool:
    """What was done at the last visit belongs to that visit, whatever its clock time."""
    base, moment = baseline(chart), moment or chart.dating(fact).at
    if not (base and moment):
        return False
    is_of_last_visit = not chart.is_stay and base.fact and fact.encounter == base.fact.encounter
    return moment.time > base.at.time and not (is_of_last_visit and moment.day <= base.at.day)


def since(chart: Chart, facts: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in facts if is_since(chart, fact)]


@once
def switches(chart: Chart) -> list[Switch]:
    """Drugs whose orders differ. An order renewed as it was is no change."""
    found = []
    for drug in drugs.by_drug(f for f in orders(chart) if f.at and not _is_one_dose(f)):
        before = [f for f in drug.facts if not is_since(chart, f) and _ran_past(chart, f)]
        after = [f for f in drug.facts if _runs(chart, f)]
        if before and any(is_since(chart, f) for f in after) and not chart.is_stay:
            after = [f for f in after if is_since(chart, f)]  # A new prescription replaces the old.
        if set(map(_directions, before)) != set(map(_directions, after)):
            found.append(Switch(_distinct(before), _distinct(after)))
    return found


def short_courses(chart: Chart) -> list[Fact]:
    """Single doses, and what was begun and ended within the interval."""
    running = {drugs.drug_key(f.name) for s in switches(chart) for f in [*s.before, *s.after]}
    standing = (f for f in orders(chart) if _runs(chart, f) and not _is_one_dose(f))
    running |= {drugs.drug_key(f.name) for f in standing}
    ended = {drugs.drug_key(f.name): f for f in since(chart, orders(chart)) if f.at}
    return [fact for key, fact in ended.items() if key not in running]


@once
def orders(chart: Chart) -> list[Fact]:
    """On a ward, the ward's orders. Between visits, what is taken at home."""
    if chart.is_stay:
        listed = chart.here(Kind.MEDICINE, "order")
    else:
        every = chart.of(Kind.MEDICINE, "order", "discharge", "home")
        listed = [fact for fact in every if drugs.is_for_home(chart, fact)]
    return [f for f in listed if f.status not in drugs.NOT_TAKEN and not drugs.is_supply(f.name)]


def _last_round(chart: Chart, start: Moment) -> Baseline:
    notes = (note.fact for note in doctors_notes(chart) if note.fact.category in _STOCKTAKING)
    for note in reversed(list(notes)):
        if note.at and note.at.time <= chart.as_of - _THIS_ROUND:
            return Baseline(note.at, note)
    day_ago: datetime = (chart.as_of - timedelta(days=1)).astimezone(start.time.tzinfo)
    return (
        Baseline(start, chart.encounter)
        if day_ago <= start.time
        else Baseline(Moment(day_ago), None)
    )


def _is_one_dose(order: Fact) -> bool:
    return timing_of(order).key == "single_dose"


def _ran_past(chart: Chart, order: Fact) -> bool:
    if order.until:
        return is_since(chart, order, order.until)
    return order.status not in (Status.DONE, Status.STOPPED)


def _runs(chart: Chart, order: Fact) -> bool:
    if order.until:
        return order.until.time >= chart.as_of and order.status is not Status.HELD
    return order.status not in (Status.DONE, Status.STOPPED)


def _directions(order: Fact) -> tuple[object, ...]:
    strength = "" if order.quantity and order.quantity.unit else order.name
    return strength, order.quantity, order.route, order.frequency, order.status is Status.HELD


def _distinct(facts: list[Fact]) -> list[Fact]:
    return list({_directions(fact): fact for fact in facts}.values())[-3:]
