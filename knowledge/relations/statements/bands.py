"""The values of tests in a line, in one unit for each test."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from knowledge.calculators.units import molar_mass
from knowledge.relations.statements.lines import Figure, Line
from knowledge.relations.statements.values import Band, Range
from knowledge.terms.table import Concept, ConceptKind, concepts
from knowledge.text.quantities import Amount
from knowledge.text.units import AGE, MONTHS, Unit

KIDNEY, WEIGHT = "egfr", "weight"
SYSTOLIC, DIASTOLIC = "systolic_blood_pressure", "diastolic_blood_pressure"
ADULT = 21  # Years. "18 or over" narrows nothing.
_AGED = re.compile(r"(?:\baged?|年龄|adults|patients|people|children|those)\W{0,3}$")
_OLD = re.compile(r" ?(?:or|and) (?:older|over|younger)")
_COUNTED = re.compile(r"[级期型次片粒倍个]$|[级期型倍]|times\b|x\b| ?(?:times|fold)")
_NEAR = 60  # Characters from a test's name to its value.


class Reading(NamedTuple):
    band: Band
    start: int
    end: int


@lru_cache(maxsize=64)
def readings_in(line: Line, otherwise: Concept | None) -> list[Reading]:
    return [
        Reading(band, figure.start, figure.end)
        for figure in line.figures
        for band in _bands(line, figure, otherwise)
    ]


def is_weight(amount: Amount) -> bool:
    return amount.unit.dimension == "g" and amount.unit.factor >= 1000


def _bands(line: Line, figure: Figure, otherwise: Concept | None) -> Iterator[Band]:
    amount, unit = figure.amount, figure.amount.unit.dimension
    if _is_age(line, figure):
        years = _as_written(amount)
        if years.low > ADULT or years.high < 100:
            yield Band(AGE, years, "")
    elif is_weight(amount):
        yield Band(WEIGHT, Range.of(amount), unit)
    elif unit == "l/min" and amount.unit.factor < 1:
        yield Band(KIDNEY, _as_written(amount), "")
    elif test := _test_of(line, figure) or (otherwise if unit or amount.comparator else None):
        yield from _of_test(test, amount)
    elif unit == "mmhg":
        yield from _of_test(concepts()["blood_pressure"], amount)


def _is_age(line: Line, figure: Figure) -> bool:
    unit = figure.amount.unit
    if unit.dimension not in ("", MONTHS):
        return unit.dimension == AGE
    is_aged = _AGED.search(line.text, 0, figure.start) or _OLD.match(line.text, figure.end)
    return bool(is_aged) and unit.factor in (1, 12)


def _test_of(line: Line, figure: Figure) -> Concept | None:
    """The last test named before it. A drug has a level, too."""
    is_level = figure.amount.unit.dimension.endswith("/l")
    if _COUNTED.match(line.text, figure.end - 1) or _COUNTED.match(line.text, figure.end):
        return None
    before = [name for name in line.names if name.end <= figure.start]
    tests = [name for name in before if name.concept.kind is ConceptKind.TEST]
    if tests and (figure.amount.unit.dimension or figure.start - tests[-1].end < _NEAR):
        return tests[-1].concept
    drugs = [name for name in before if name.concept.kind is ConceptKind.DRUG]
    return drugs[-1].concept if drugs and is_level else None


def _of_test(test: Concept, amount: Amount) -> Iterator[Band]:
    unit = amount.unit.dimension
    if unit and not unit.endswith(("/l", "%", "mmhg", "cmh2o", "cel", "/m2", "/mol")):
        return
    if test.is_a("blood_pressure") and unit in ("", "mmhg"):
        halves = (SYSTOLIC, DIASTOLIC) if amount.joint == "/" else (test.id,)
        numbers = [(n,) for n in amount.numbers] if amount.joint == "/" else [amount.numbers]
        for half, own in zip(halves, numbers, strict=True):
            yield Band(half, Range.of(replace(amount, numbers=own)), "")
    elif test.id in (KIDNEY, "creatinine_clearance"):
        yield Band(KIDNEY, _as_written(amount), "")
    elif amount.joint in ("", "-"):
        if unit == "g/l" and (mass := float(molar_mass(test.id) or 0)):
            yield Band(test.id, Range.of(amount).times(Range(1 / mass, 1 / mass)), "mol/l")
        else:
            yield Band(test.id, Range.of(amount), "" if unit in ("%", "mmhg") else unit)


def _as_written(amount: Amount) -> Range:
    return Range.of(replace(amount, unit=Unit()))
