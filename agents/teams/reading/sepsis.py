"""The latest suspicion of infection, and the SOFA score that the patient had before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from agents.teams.reading import drugs
from agents.teams.reading.antimicrobials import courses_of, cultures_of
from agents.teams.reading.chart import Chart, in_order, once
from agents.teams.reading.inputs.scores import given_for, score_of
from agents.teams.reading.inputs.series import score_at, score_over_time
from agents.teams.reading.problems import Diagnosis, diagnoses_here, diseases_of, fact_of
from agents.teams.reading.tables import any_is
from knowledge.calculators.inputs import YES
from knowledge.calculators.knowing import Given, Range
from knowledge.calculators.scores import kidney_injury
from knowledge.calculators.scores import sofa as organs
from knowledge.calculators.scores.sofa import sofa
from knowledge.calculators.scoring import score
from knowledge.facts import Cited, Fact, Kind, Moment, Status
from knowledge.text.folding import fold

RISE = 2
DAY = timedelta(hours=24)
# Seymour (JAMA 2016;315:762): antibiotics within 72 hours after a culture, or 24 before it.
AFTER_A_CULTURE, BEFORE_A_CULTURE = 3 * DAY, DAY
LATER = DAY / 4  # Until then, a rise is only the first results coming back.
NEW_COURSE = 2 * DAY  # With no antimicrobial, after which the next is for a new infection.

_INFECTIONS = frozenset({"infection", "sepsis", "pneumonia", "urinary_tract_infection"})
_NAMED = re.compile(
    r"(?<!非)感染|脓|肺炎|肾盂肾炎|胆管炎|腹膜炎|脑膜炎|蜂窝织炎|菌血|infect|(?<!a)sep[st]i|pneumonia|abscess"
    r"|pyelonephritis|cholangitis|peritonitis|meningitis|cellulitis|bacter[ae]+mia|empyema"
)
_PREVENTIVE = re.compile(r"预防|prophyla|pre-?op")
_OF_BLOOD = re.compile(r"blood|血")
_SCREEN = re.compile(r"screen|筛查|surveillance")


@dataclass(frozen=True, slots=True)
class Suspicion:
    """Each of its grounds is the first of its kind in this episode."""

    at: Moment
    culture: Fact | None
    blood_culture: Fact | None
    antimicrobial: Fact | None  # A dose or, where none is charted, an order.
    diagnosis: Diagnosis | None

    @property
    def cited(self) -> list[Cited]:
        diagnosis = self.diagnosis and fact_of(self.diagnosis)
        return [each for each in (diagnosis, self.culture, self.antimicrobial) if each]


@dataclass(frozen=True, slots=True)
class Baseline:
    points: Decimal
    cited: tuple[Cited, ...]  # None: it is taken to be zero, as Sepsis-3 allows.


@once
def suspicion_of(chart: Chart) -> Suspicion | None:
    """A culture with a new course, a fresh blood culture with none, or a diagnosis."""
    cultures, named = _cultures(chart), diagnosed(chart, _INFECTIONS, _NAMED)
    courses = list(_new_courses(chart))
    treated_until = courses[-1][1] if courses else None
    for first, until in reversed(courses):
        fresh = _fresh_blood(chart, cultures, after=until)
        if fresh and until is treated_until:
            break
        start = _time(first)
        near = [f for f in cultures if -AFTER_A_CULTURE <= _time(f) - start <= BEFORE_A_CULTURE]
        if near or named:
            began = min([first, *near], key=_time)
            return _suspicion(
                began.at, [f for f in cultures if _time(f) >= _time(began)], first, named
            )
    if fresh := _fresh_blood(chart, cultures, after=treated_until):
        return _suspicion(fresh[0].at, fresh, None, named)
    since = named and (fact_of(named).at or chart.start)
    return _suspicion(since, cultures, None, named) if since else None


def diagnosed(
    chart: Chart, concepts: frozenset[str], named: re.Pattern[str] | None = None
) -> Diagnosis | None:
    for each in diagnoses_here(chart):
        words = fold(each.name if isinstance(each, Fact) else each.typed)
        is_one = any_is(diseases_of(each), concepts) or (named and named.search(words))
        if is_one and fact_of(each).status is not Status.RESOLVED:
            return each
    return None


@once
def baseline_of(chart: Chart) -> Baseline:
    """By results from before the encounter or, if that is worse, two days before a late onset."""
    found, suspicion = [_chronic(chart)], suspicion_of(chart)
    if suspicion and chart.start and suspicion.at.time - chart.start.time > 3 * DAY:
        then = score_at(sofa, chart, suspicion.at.time - 2 * DAY)
        knowns = (k for row in then.rows if row.points.low for k in row.knowns if not k.doubt)
        cited = tuple(each for k in knowns if k.given for each in k.given.cited)
        found.append(Baseline(then.range.low if then.range else Decimal(0), cited))
    return max(found, key=lambda baseline: baseline.points)


def rise_of(chart: Chart) -> Range | None:
    found, base = score_of(sofa, chart).range, baseline_of(chart).points
    return found and Range(found.low - base, found.high - base)


def time_zero(chart: Chart, suspicion: Suspicion) -> Moment:
    """The suspicion, unless SOFA rose in the day before it, or only well after it."""
    limit, since = baseline_of(chart).points + RISE, suspicion.at.time
    risen = (p.at for p in score_over_time(sofa, chart) if p.range.low >= limit)
    first = next(risen, suspicion.at)
    return (
        first if since - DAY <= first.time < since or first.time > since + LATER else suspicion.at
    )


def _suspicion(
    at: Moment | None, cultures: list[Fact], drug: Fact | None, diagnosis: Diagnosis | None
) -> Suspicion:
    assert at
    blood = next(filter(_is_of_blood, cultures), None)
    return Suspicion(at, next(iter(cultures), None), blood, drug, diagnosis)


def _time(fact: Fact) -> datetime:
    assert fact.at
    return fact.at.time


def _is_of_blood(culture: Fact) -> bool:
    return _OF_BLOOD.search(fold(f"{culture.name} {culture.site}")) is not None


def _fresh_blood(chart: Chart, cultures: list[Fact], after: datetime | None) -> list[Fact]:
    late = (f for f in cultures if chart.within(3, f.at) and not (after and _time(f) <= after))
    return list(filter(_is_of_blood, late))


def _cultures(chart: Chart) -> list[Fact]:
    drawn = (f for f in chart.here(Kind.PROCEDURE) if re.search("cultur|培养", fold(f.name)))
    every = (f for f in (*cultures_of(chart), *drawn) if f.status is not Status.CANCELLED)
    taken = (f for f in every if f.at and f.at.time <= chart.as_of)
    return in_order(f for f in taken if not _SCREEN.search(fold(f"{f.name} {f.site}")))


def _new_courses(chart: Chart) -> Iterator[tuple[Fact, datetime]]:
    """The first dose of each unbroken stretch of treatment, and when that stretch ended."""
    every = (f for course in courses_of(chart) for f in course.facts if chart.is_here(f) and f.at)
    treating = (f for f in every if not _PREVENTIVE.search(fold(f"{f.reason} {f.comment}")))
    first, until = None, chart.as_of
    for fact in in_order(f for f in treating if f.category in ("order", "given")):
        if _time(fact) > chart.as_of:
            break
        runs = fact.category == "order" and not drugs.has_ended(chart, fact)
        end = chart.as_of if runs else fact.until.time if fact.until else _time(fact)
        if first and _time(fact) - until > NEW_COURSE:
            yield first, until
            first = None
        first, until = first or fact, max(until, end) if first else end
    if first:
        yield first, until


def _chronic(chart: Chart) -> Baseline:
    now, givens = Moment(chart.as_of), dict[str, list[Given]]()
    for input in (organs.PLATELETS, organs.BILIRUBIN, organs.CREATININE):
        earlier = (g for g in given_for(input, chart) if _is_from_before(chart, g))
        givens[input.id] = [Given(g.value, now, g.cited) for g in earlier][-1:]
    rows = score(sofa, givens, chart.as_of).rows
    points = {row.item: row.points.low for row in rows}
    cited = [each for some in givens.values() for given in some for each in given.cited]
    for given in given_for(kidney_injury.LONG_TERM, chart)[-1:]:
        if given.value == YES:  # Whatever the kidneys score, they scored before.
            today = {row.item: row.points.low for row in score_of(sofa, chart).rows}
            points[organs.KIDNEYS] = max(
                points[organs.KIDNEYS], today.get(organs.KIDNEYS, Decimal())
            )
            cited += given.cited
    return Baseline(sum(points.values(), Decimal()), tuple(cited))


def _is_from_before(chart: Chart, given: Given) -> bool:
    """A result from the day of arrival may already be of this illness."""
    return bool(given.at and chart.start and DAY < chart.start.time - given.at.time <= 365 * DAY)
