"""A calculator on a chart, with what its notes state and what clinicians have supplied."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from agents.teams.reading import inputs
from agents.teams.reading.chart import Chart, once
from agents.teams.reading.inputs.finders import FINDERS, Finder
from agents.teams.reading.inputs.history import answered
from agents.teams.reading.inputs.measures import values_of
from knowledge.calculators.calculator import Calculator
from knowledge.calculators.inputs import Input, Question
from knowledge.calculators.knowing import Basis, Given, Givens, order_of
from knowledge.calculators.scoring import Score, score
from knowledge.facts import Kind

SUPPLIED = "score-input"  # The system of the code under which a clinician's value is a fact.
AHEAD = 3600  # Seconds by which a clock may be fast. A later value has a mistyped date.


def score_of(calculator: Calculator, chart: Chart) -> Score:
    if calculator not in chart.memo:
        chart.memo[calculator] = score(calculator, givens_of(calculator, chart), chart.as_of)
    found: Score = chart.memo[calculator]
    return found


def givens_of(calculator: Calculator, chart: Chart) -> Givens:
    return {input.id: given_for(input, chart) for input in calculator.inputs}


def given_for(input: Input, chart: Chart) -> list[Given]:
    """Oldest first."""
    chart, key = chart.with_extracts, (Given, input.id)
    if key not in chart.memo:
        latest = chart.as_of.timestamp() + AHEAD
        found = [each for each in _recorded(input, chart) if order_of(each) <= latest]
        chart.memo[key] = sorted([*found, *_supplied(chart).get(input.id, ())], key=order_of)
    given: list[Given] = chart.memo[key]
    return given


def _recorded(input: Input, chart: Chart) -> Iterable[Given]:
    if finder := _finders().get(input.id):
        return finder(chart)
    if isinstance(input, Question):
        return answered(chart, input)
    return values_of(chart, input)


@once
def _supplied(chart: Chart) -> dict[str, list[Given]]:
    found = defaultdict(list)
    for fact in chart.of(Kind.OBSERVATION, "supplied"):
        for code in (code for code in fact.codes if code.system == SUPPLIED):
            value = fact.quantity or fact.text
            found[code.code].append(Given(value, fact.at, (fact,), Basis.SUPPLIED))
    return found


@cache
def _finders() -> dict[str, Finder]:
    for module in walk_packages(inputs.__path__, f"{inputs.__name__}."):
        import_module(module.name)
    return FINDERS
