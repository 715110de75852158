"""Results, a row for each test, the ones that need attention first."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from agents.teams.reading.chart import Chart
from agents.teams.reading.results import NO_RESULT, VITALS, has_value, test_name, vital_of
from agents.teams.wording import rounded, unit_of
from knowledge.facts import Fact, Kind, Quantity
from knowledge.text.extraction.identity import note_of, subject_of
from knowledge.text.folding import fold, narrow
from knowledge.text.sentences import language_of
from portal.chart.narrowing import SUPPLIED
from portal.chart.pages.readings import Result, quantities
from portal.chart.pages.trends import HEIGHT, WIDTH, Reading, Trend, first_dot, trend

TITLES = {"vital": _("Vital signs"), "laboratory": _("Laboratory"), "": _("Other observations")}
SHOWN = {"vital": 12, "laboratory": 14, "": 4}  # The rest is folded, unless it is flagged.


@dataclass(frozen=True, slots=True)
class Series:
    """The results of one test in one unit, oldest first."""

    results: list[Result]

    @property
    def name(self) -> str:
        """The record's own, but for LOINC's long names."""
        fact = self.latest.fact
        if not any("loinc" in code.system for code in fact.codes):
            return fact.name
        name = test_name(fact, language_of(fact.name))
        return name.capitalize() if name.islower() else name

    @property
    def latest(self) -> Result:
        """A test that was cancelled or is still awaited hides no earlier value."""
        return next((r for r in reversed(self.results) if has_value(r.fact)), self.results[-1])

    def trend(self, width: int = WIDTH, height: int = HEIGHT) -> Trend | None:
        plotted = defaultdict(list)
        for result in self.results:
            if (at := result.fact.at) and result.fact.status not in NO_RESULT:
                for line, value in enumerate(quantities(result.fact)):
                    plotted[line].append((at.time, value, result))
        lines = [_readings(points, width) for points in plotted.values()]
        last = self.latest.fact
        return trend(lines, low=last.low, high=last.high, width=width, height=height)


@dataclass(frozen=True, slots=True)
class Table:
    title: StrOrPromise
    shown: list[Series]
    folded: list[Series]


def series_of(chart: Chart) -> list[Series]:
    """Tests are told apart by code, since blood and urine glucose may share a name and a unit."""
    tests: dict[Hashable, list[Result]] = defaultdict(list)
    facts = [fact for fact in chart.of(Kind.OBSERVATION) if fact.category != SUPPLIED]
    coded = {subject_of(fact): _key(fact) for fact in facts if not note_of(fact)}
    for fact in facts:
        # A value from a note joins the row of the test that it names.
        key = coded.get(subject_of(fact), subject_of(fact)) if note_of(fact) else _key(fact)
        tests[key].append(Result(fact, chart))
    return [Series(held) for results in tests.values() for held in _by_unit(results)]


def results(chart: Chart) -> list[Table]:
    grouped = defaultdict(list)
    for series in sorted(series_of(chart), key=_precedence):
        category = series.latest.fact.category
        grouped[category if category in TITLES else ""].append(series)
    return [_table(name, grouped[name]) for name in TITLES if grouped[name]]


def _readings(points: list[tuple[datetime, Quantity, Result]], width: int) -> list[Reading]:
    """Only those that get a dot are judged."""
    first = first_dot(len(points), width)
    return [
        Reading(time, rounded(value), n >= first and bool(result.mark), not value.comparator)
        for n, (time, value, result) in enumerate(points)
    ]


def _key(fact: Fact) -> Hashable:
    return frozenset(fact.codes) or fold(fact.name), fact.site


def _by_unit(results: list[Result]) -> list[list[Result]]:
    """An entry that has no value has no unit either, and joins the last that has one."""
    units = [
        tuple(unit_of(narrow(value.unit)) for value in quantities(result.fact))
        if has_value(result.fact) or result.mark
        else None
        for result in results
    ]
    usual = next((unit for unit in reversed(units) if unit is not None), None)
    held = defaultdict(list)
    for unit, result in zip(units, results, strict=True):
        held[usual if unit is None else unit].append(result)
    return list(held.values())


def _precedence(series: Series) -> tuple[int, int, int, str]:
    """Among their like, vital signs keep the order in which a ward reads them."""
    latest, sign = series.latest, vital_of(series.latest.fact)
    day = latest.fact.at.time.toordinal() if latest.fact.at else 0
    place = VITALS.index(sign) if sign else len(VITALS)
    return -latest.concern, -day, place, latest.fact.name.casefold()


def _table(name: str, rows: list[Series]) -> Table:
    shown = max(SHOWN[name], sum(series.latest.concern > 0 for series in rows))
    return Table(TITLES[name], rows[:shown], rows[shown:])
