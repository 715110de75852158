"""What one run has read, indexed once and shared by all of its compute functions."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from weakref import WeakKeyDictionary

from dateutil.relativedelta import relativedelta

from agents.teams.definition import Compute, Output, Settings, computes
from agents.teams.prose import Pen
from knowledge.facts import Fact, Facts, Kind, Moment, Status
from knowledge.text.extraction.identity import note_of
from knowledge.text.extraction.repeats import new_history, new_measurements

T = TypeVar("T")
P = ParamSpec("P")

ADULT_AGE = 18
_UNKNOWN = object()


def when(fact: Fact) -> float:
    return fact.at.time.timestamp() if fact.at else -float("inf")


def in_order(facts: Iterable[Fact]) -> list[Fact]:
    """Oldest first, with ties broken so that a draft never depends on the order of reading."""
    return sorted(facts, key=lambda f: (when(f), f.name, f.source.id, f.category))


class Chart:
    """A draft quotes a note in its own words, so what was extracted from it is held apart.

    `with_extracts` has that too. Allergies, and confirmed results and medicines, are in both.
    """

    def __init__(self, facts: Facts, as_of: datetime, *, has_extracts: bool = False) -> None:
        self.as_of = as_of
        self.memo: dict[object, Any] = {}
        self._id = facts.encounter
        self._facts: dict[Kind, list[Fact]] = defaultdict(list)
        unique = {(f.source, f.category, f.encounter): f for f in facts}  # Reads may overlap.
        self._apart: list[Fact] = []
        for fact in in_order(unique.values()):
            is_apart = not has_extracts and _is_only_in_a_note(fact)
            (self._apart if is_apart else self._facts[fact.kind]).append(fact)
        self._encounters = {f.source.id: f for f in self.of(Kind.ENCOUNTER)}
        self.patient = next(iter(self.of(Kind.PATIENT)), None)
        self.encounter = next((f for f in self.here(Kind.ENCOUNTER) if is_whole(f)), None)
        self.start = self.encounter.at if self.encounter else None
        self.end = self.encounter.until if self.encounter else None

    @cached_property
    def with_extracts(self) -> "Chart":
        """`Pen` marks each sentence that rests on one that is unconfirmed."""
        if not self._apart:
            return self
        every = [*(fact for facts in self._facts.values() for fact in facts), *self._apart]
        news = new_history(new_measurements(every))  # Each read has seen only its own repeats.
        return Chart(Facts(news, encounter=self._id), self.as_of, has_extracts=True)

    def of(self, kind: Kind, *categories: str) -> list[Fact]:
        return [f for f in self._facts[kind] if not categories or f.category in categories]

    def here(self, kind: Kind, *categories: str) -> list[Fact]:
        return [f for f in self.of(kind, *categories) if self.is_here(f)]

    def before(self, kind: Kind, *categories: str) -> list[Fact]:
        """The history: whatever was read and is not of this encounter."""
        return [f for f in self.of(kind, *categories) if not self.is_here(f)]

    def is_here(self, fact: Fact) -> bool:
        return fact.encounter is not None and fact.encounter == self._id

    def stay_of(self, fact: Fact) -> Fact | None:
        """The inpatient stay that it belongs to, if any."""
        encounter = self._encounters.get(fact.encounter or "")
        return encounter if encounter and encounter.category == "inpatient" else None

    def days_since(self, moment: Moment) -> int:
        """In calendar days, as a ward counts them."""
        return (self.as_of.astimezone(moment.time.tzinfo).date() - moment.time.date()).days

    def within(self, days: float, moment: Moment | None) -> bool:
        """Whether this is known to be at most so many days before `as_of`, or later."""
        return moment is not None and self.as_of - moment.time <= timedelta(days=days)

    def is_early(self, moment: Moment | None) -> bool:
        """Whether this can be of the encounter's first day, rather than known to be later."""
        return not moment or not self.start or moment.time - self.start.time <= timedelta(days=1)

    def dating(self, fact: Fact) -> Fact:
        """What gives a fact its date: itself, or else its encounter."""
        return fact if fact.at else self._encounters.get(fact.encounter or "", fact)

    def age_at(self, moment: Moment | None) -> relativedelta | None:
        if not self.patient or not self.patient.at:
            return None
        birth = self.patient.at.time
        day = moment.time if moment else self.as_of.astimezone(birth.tzinfo)
        return relativedelta(day.date(), birth.date())

    def is_adult_at(self, moment: Moment | None) -> bool:
        age = self.age_at(moment)
        return age is not None and age.years >= ADULT_AGE

    @property
    def now(self) -> Moment:
        """`as_of`, in the zone in which the record's own times are."""
        dated = self.start or (self.patient and self.patient.at)
        return Moment(self.as_of.astimezone(dated.time.tzinfo) if dated else self.as_of)

    @property
    def is_stay(self) -> bool:
        return self.encounter is not None and self.encounter.category == "inpatient"

    @property
    def is_open(self) -> bool:
        return self.end is None and bool(self.encounter and self.encounter.status != Status.DONE)


def _is_only_in_a_note(fact: Fact) -> bool:
    """One confirmed diagnosis of five must not pass for the list, nor an old operation for new."""
    if fact.extracted_from:
        return fact.kind is not Kind.ALLERGY
    return fact.kind in (Kind.CONDITION, Kind.PROCEDURE) and note_of(fact) is not None


def is_whole(encounter: Fact) -> bool:
    """A stay or a visit, rather than a part of one."""
    return encounter.encounter == encounter.source.id


_charts: WeakKeyDictionary[Facts, Chart] = WeakKeyDictionary()


def chart_of(facts: Facts, as_of: datetime) -> Chart:
    chart = _charts.get(facts)
    if chart is None or chart.as_of != as_of:
        chart = _charts[facts] = Chart(facts, as_of)
    return chart


def writes(function: Callable[[Chart, Pen], Output]) -> Compute:
    """Register a compute function that reads a `Chart` and writes with a `Pen`."""

    @wraps(function)
    def compute(facts: Facts, settings: Settings, as_of: datetime) -> Output:
        chart = chart_of(facts, as_of)
        return function(chart, Pen(settings.language, chart.patient))

    return computes(compute)


def once(function: Callable[Concatenate[Chart, P], T]) -> Callable[Concatenate[Chart, P], T]:
    """Work something out once for a chart and its other arguments. It goes with the run's facts."""

    @wraps(function)
    def remembered(chart: Chart, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = function, args, *kwargs.items()
        if (found := chart.memo.get(key, _UNKNOWN)) is _UNKNOWN:
            found = chart.memo[key] = function(chart, *args, **kwargs)
        return cast(T, found)

    return remembered
