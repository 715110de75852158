"""The items of `naming.yaml`, from observations and from notes, as they were given."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.flowsheet.naming import item_of, item_table
from agents.teams.reading.flowsheet.written import LINK, NUMBER, stated
from agents.teams.reading.results import NO_RESULT
from knowledge.calculators.knowing import Given
from knowledge.facts import Code, Fact, Kind, Part, Quantity
from knowledge.text.folding import fold

_ALSO_A_RHYTHM = re.compile("vt|tv")  # With no unit, a volume only beside a PEEP.
_SPELT = {unit.lower(): unit for unit in ("cmH2O", "mmHg", "kPa", "mL", "L")}
_A_RANGE_OR_DOSE = r"(?! ?(?:[-~/]|to ) ?\d| ?(?:[a-z]{0,2}/kg|mg|g\b|以[上下]))"


@once
def charted(chart: Chart, item: str) -> list[Given]:
    """Oldest first: a quantity, or folded words. Only what has a time."""
    return by_time([*_observed(chart, item), *_written(chart, item)])


def by_time(givens: Iterable[Given]) -> list[Given]:
    return sorted((given for given in givens if given.at), key=stamp)


def stamp(given: Given) -> float:
    assert given.at
    return given.at.time.timestamp()


def is_near(times: list[float], given: Given, seconds: float) -> bool:
    """Whether one of these stamps, which are in order, is so close to its time."""
    first = bisect_left(times, stamp(given) - seconds)
    return first < len(times) and times[first] <= stamp(given) + seconds


def in_unit(givens: Iterable[Given], unit: str) -> Iterator[Given]:
    """The numbers among them, for an item whose one unit many leave off."""
    for given in givens:
        if isinstance(given.value, Quantity):
            is_bare = given.value.unit in ("", "1")
            yield replace(given, value=replace(given.value, unit=unit)) if is_bare else given


def number_in(words: str) -> Decimal:
    return Decimal(words.replace(",", ""))


class Column(NamedTuple):
    """The observations, or parts of them, that have one name and code."""

    name: str
    codes: tuple[Code, ...]
    facts: list[Fact]

    def values(self) -> Iterator[tuple[Fact, Fact | Part]]:
        for fact in self.facts:
            if fact.at and fact.status not in NO_RESULT and fact.category != "supplied":
                whole: tuple[Fact | Part, ...] = (fact, *fact.parts)
                own = (each for each in whole if (each.name, each.codes) == (self.name, self.codes))
                yield from ((fact, each) for each in own if each.quantity or each.text)


@once
def columns(chart: Chart) -> list[Column]:
    """Each name is looked at once, and the rows under a name that nobody wants never are."""
    found: dict[tuple[str, tuple[Code, ...]], list[Fact]] = defaultdict(list)
    for fact in chart.of(Kind.OBSERVATION):
        found[fact.name, fact.codes].append(fact)
        for part in fact.parts:
            own = found[part.name, part.codes]
            if not own or own[-1] is not fact:
                own.append(fact)
    return [Column(name, codes, facts) for (name, codes), facts in found.items()]


def _observed(chart: Chart, item: str) -> Iterator[Given]:
    for column in columns(chart):
        if item_of(column.name, column.codes) == item:
            yield from (Given(_value(each), fact.at, (fact,)) for fact, each in column.values())


def _value(measured: Fact | Part) -> Quantity | str:
    if measured.quantity:
        return measured.quantity
    words = fold(measured.text).strip()
    bare = re.fullmatch(rf"(-?{NUMBER}) ?(%?)", words)
    return Quantity(number_in(bare[1]), bare[2]) if bare else words


def _written(chart: Chart, item: str) -> Iterator[Given]:
    row = item_table()[item]
    if "written" not in row:
        return
    lead = rf"(?:{row['written']})(?: ?\([a-z/\d]{{2,9}}\))?{LINK}"
    pattern = re.compile(rf"{lead}({NUMBER}){_A_RANGE_OR_DOSE} ?((?:{row['unit']})(?![a-z]))?")
    for match, clause in stated(chart, pattern):
        if (
            not match[2]
            and _ALSO_A_RHYTHM.match(match[0])
            and "peep" not in clause.before + clause.rest
        ):
            continue
        unit = _SPELT.get((match[2] or "").replace(" ", "").replace("₂", "2"), match[2] or "")
        yield Given(Quantity(number_in(match[1]), unit), clause.at, (clause.cited,))
