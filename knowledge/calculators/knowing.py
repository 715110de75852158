"""From the values that were given for an input to what is still possible, and why no less."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from itertools import product
from math import inf
from typing import Any

from knowledge.calculators.inputs import NO, YES, Choice, Formula, Input, Measure
from knowledge.calculators.units import converted
from knowledge.facts import Cited, Moment, Quantity

SUPPLIED_FOR = timedelta(days=30)  # Where an input has no window. The product's own choice.
_WRITTEN = re.compile(r"([<>]=?|)(-?\d+(?:\.\d+)?) ?(.*)")  # As `str` gives a quantity.


class Basis(StrEnum):
    RECORDED = "recorded"
    SUPPLIED = "supplied"  # By a clinician, for the score. It sets aside what came before it.
    UNLISTED = "unlisted"  # The record has a list that would hold it, and it is not there.


class Doubt(StrEnum):
    MISSING = "missing"
    OLD = "old"
    UNDATED = "undated"
    UNLISTED = "unlisted"
    UNIT = "unit"
    IMPLAUSIBLE = "implausible"
    UNREADABLE = "unreadable"  # Words where a number should be: "haemolysed".


@dataclass(frozen=True, slots=True)
class Given:
    value: Quantity | str  # Or an option. Empty: unknown then, so no earlier one may stand in.
    at: Moment | None = None
    cited: tuple[Cited, ...] = ()
    basis: Basis = Basis.RECORDED
    taken: Moment | None = None  # Where it is older than the time that it serves, as a baseline is.


Givens = Mapping[str, Sequence[Given]]  # By the input's id, oldest first.


def order_of(given: Given) -> float:
    """That a list leaves something out is the weakest word on it, whenever the list was read."""
    return given.at.time.timestamp() if given.at and given.basis is not Basis.UNLISTED else -inf


@dataclass(frozen=True, slots=True)
class Range:
    low: Decimal
    high: Decimal

    @classmethod
    def over(cls, values: Iterable[Decimal]) -> "Range":
        ordered = sorted(values)
        return cls(ordered[0], ordered[-1])

    @property
    def is_exact(self) -> bool:
        return self.low == self.high


@dataclass(frozen=True, slots=True)
class Known:
    input: Input
    possible: tuple[Decimal, ...] | tuple[str, ...]  # A measure's two ends, or a choice's options.
    given: Given | None = None  # What it rests on or, with a doubt, what could not be used.
    doubt: Doubt | None = None
    terms: tuple["Known", ...] = ()  # Of a formula that was worked out.

    @property
    def is_exact(self) -> bool:
        return self.possible[0] == self.possible[-1]

    @property
    def grounds(self) -> list["Known"]:
        """Itself or, for a formula, the inputs under it."""
        return [each for term in self.terms for each in term.grounds] or [self]


def known(input: Input, givens: Givens, as_of: datetime, *, trusts_lists: bool = False) -> Known:
    """A value that cannot be read is a gap. An older or a milder one never stands in for it."""
    given = standing(input, givens.get(input.id, ()), as_of)
    if usable := _in_window(input, given, as_of):
        return _picked(input, [_read(input, each, trusts_lists) for each in usable])
    if isinstance(input, Formula):
        terms = (known(term, givens, as_of, trusts_lists=trusts_lists) for term in input.terms)
        return _worked_out(input, tuple(terms))
    if not given:
        return Known(input, _anything(input), doubt=Doubt.MISSING)
    return Known(input, _anything(input), given[-1], Doubt.OLD if given[-1].at else Doubt.UNDATED)


def standing(input: Input, given: Sequence[Given], as_of: datetime) -> Sequence[Given]:
    """Less the supplied values that have lapsed, or that the record has since overruled."""
    supplied = Basis.SUPPLIED
    if not any(each.basis is supplied for each in given):
        return given
    kept: list[Given] = []
    recorded: list[Given] = []
    for each in given:
        if each.basis is not supplied:
            kept.append(each)
            recorded.append(each)
            continue
        value = _as_a_number(each) if isinstance(input, Measure) else each
        if not (_has_lapsed(input, value, as_of) or is_overruled(input, value, recorded)):
            kept.append(value)
    return kept


def is_overruled(input: Input, supplied: Given, recorded: Sequence[Given]) -> bool:
    """By what is dated before it, which may have arrived after it. A yes always stands."""
    usable = _in_window(input, recorded, supplied.at.time) if supplied.at else []
    if not usable or supplied.value == YES:
        return False
    record: tuple[Any, ...] = _picked(input, [_read(input, g, False) for g in usable]).possible
    own: tuple[Any, ...] = _read(input, supplied, False).possible
    if input.window and input.pick == "latest":  # It is a newer reading, and may well differ.
        return (record, own) == ((YES,), (NO,))
    if isinstance(input, Choice):
        return own[0] not in record
    return bool(own[-1] < record[0] or record[-1] < own[0])


def _has_lapsed(input: Input, supplied: Given, as_of: datetime) -> bool:
    """That nobody has had a stroke was true when it was said."""
    return input.window is None and bool(supplied.at and as_of - supplied.at.time > SUPPLIED_FOR)


def _as_a_number(supplied: Given) -> Given:
    """The chart keeps it in words, so that nothing that reads results takes it for one."""
    written: Any = isinstance(supplied.value, str) and _WRITTEN.fullmatch(supplied.value)
    if not written:
        return supplied
    return replace(supplied, value=Quantity(Decimal(written[2]), written[3], written[1]))


def _in_window(input: Input, given: Sequence[Given], as_of: datetime) -> list[Given]:
    """Newest first."""
    usable = []
    for each in reversed(given):
        if input.window is not None and (not each.at or as_of - each.at.time > input.window):
            break
        usable.append(each)
        if input.pick == "latest" or each.basis is Basis.SUPPLIED:
            break
    return usable


def _anything(input: Input) -> tuple[Decimal, ...] | tuple[str, ...]:
    if isinstance(input, Choice):
        return tuple(input.options)
    assert isinstance(input, Measure)
    return tuple(map(input.rounded, input.plausible))


def _read(input: Input, given: Given, trusts_lists: bool) -> Known:
    if given.value == "":
        return Known(input, _anything(input), doubt=Doubt.MISSING)
    doubt = Doubt.IMPLAUSIBLE
    if given.basis is Basis.UNLISTED and not trusts_lists:
        doubt = Doubt.UNLISTED
    elif isinstance(input, Choice) and isinstance(given.value, str):
        if given.value in input.options:
            return Known(input, (given.value,), given)
    elif isinstance(input, Measure) and isinstance(given.value, Quantity):
        value = converted(input.test or input.id, given.value, input.unit)
        if value is None:
            doubt = Doubt.UNIT
        elif ends := _ends(input, value, given.value.comparator):
            return Known(input, ends, given)
    elif isinstance(input, Measure):
        doubt = Doubt.UNREADABLE
    return Known(input, _anything(input), given, doubt)


def _ends(measure: Measure, value: Decimal, comparator: str) -> tuple[Decimal, Decimal] | None:
    """None for what no living patient has."""
    low, high = map(measure.rounded, measure.plausible)
    if not low <= value <= high:
        return None
    value = measure.rounded(value)
    short = measure.step if comparator in ("<", ">") else 0
    if comparator.startswith("<"):
        return low, max(value - short, low)
    return (min(value + short, high), high) if comparator else (value, value)


def _picked(input: Input, read: Sequence[Known]) -> Known:
    if len(read) == 1:
        return read[0]
    pick = min if input.pick == "lowest" else max
    if isinstance(input, Choice):
        options = list(input.options)
        ends = [[options.index(str(each.possible[end])) for each in read] for end in (0, -1)]
        possible: tuple[Decimal, ...] | tuple[str, ...] = tuple(
            options[pick(ends[0]) : pick(ends[1]) + 1]
        )
    else:
        low, high = (pick(Decimal(each.possible[end]) for each in read) for end in (0, -1))
        possible = low, high
    worst = 0 if pick is min else -1  # What could be the worst is what the doctor must see.
    shown = next(each for each in read if each.possible[worst] == possible[worst])
    return Known(input, possible, shown.given, shown.doubt)


def _worked_out(formula: Formula, terms: tuple[Known, ...]) -> Known:
    corners = product(*(dict.fromkeys(term.possible) for term in terms))
    found = Range.over(formula.rounded(formula.function(*corner)) for corner in corners)
    return Known(formula, (found.low, found.high), terms=terms)
