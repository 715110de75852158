"""Every measured value in a chart, under its test."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.critical.naming import is_of_another_fluid, key_of
from agents.teams.reading.results import NO_RESULT
from governance.sources import Source
from knowledge.calculators.inputs import Input
from knowledge.calculators.knowing import Given
from knowledge.facts import Code, Fact, Kind, Moment, Part, Quantity
from knowledge.terms.table import broader, concepts
from knowledge.text.extraction.scales import SIGNS, scale_of
from knowledge.text.folding import fold, narrow
from knowledge.text.quantities import COMPARATORS

APART = Decimal("0.5")  # Of the lower value. The product's own choice.

_PRESSURES = ("systolic_blood_pressure", "diastolic_blood_pressure")
_SIGN = "|".join(map(re.escape, sorted(COMPARATORS, key=len, reverse=True)))
_IN_WORDS = re.compile(
    rf"(?P<sign>{_SIGN})? ?(?P<number>\d{{1,3}}(?:,\d{{3}})+|\d{{0,7}}\.?\d{{1,6}}) ?"
    r"(?P<unit>(?:[x×*] ?10|/(?!\d)|[a-zμµ%°℃℉次斤公厘米])[^ ,;()↑↓~-]{0,15}?)?"
    r"\.?(?: ?[↑↓]+| \(?[hl]\)?)?",
    re.IGNORECASE,
)
_PAIR = re.compile(r"(\d{2,3}) ?/ ?(\d{2,3}) ?(?:mm ?hg)?")
_NOT_TAKEN = re.compile(
    r"未测|未查|拒|外出|请假|见\w{0,4}$|^[\W_]*$"
    r"|\b(?:not (?:done|taken|measured)|refus|declin|n/?a\b|see )"
)
SPECIMEN = ("specimen type", "标本类型")
_ARTERIAL = re.compile(r"\bart|动脉|sp?[ao]o?2|pulse|指|经皮")
_OF_BLOOD = re.compile(r"blood|ven|血")


@once
def measured(chart: Chart) -> dict[str, list[Given]]:
    """The numbers, oldest first. A blood pressure gives each of its parts."""
    found: dict[str, list[Given]] = defaultdict(list)
    for test, fact, each in _entries(chart, chart.of(Kind.OBSERVATION)):
        at = _no_earlier(chart, fact) if fact.at and fact.at.precision == "day" else fact.at
        if quantity := each.quantity or (each.text and _number_in(each.text)):
            quantity = quantity if quantity.unit else _with_its_unit(test, quantity)
            found[test].append(Given(quantity, at, (fact,)))
        elif test == "blood_pressure" and (pair := _PAIR.fullmatch(fold(each.text))):
            for side, digits in zip(_PRESSURES, pair.groups(), strict=True):
                found[side].append(Given(Quantity(Decimal(digits), "mmHg"), at, (fact,)))
    return dict(found)


def values_of(chart: Chart, input: Input) -> list[Given]:
    """With its narrower tests. A latest value that cannot be used stands last, in its own words."""
    numbers = [g for key, some in measured(chart).items() if input.id in broader(key) for g in some]
    spoilt = [g for key, g in _unreadable(chart).items() if input.id in broader(key)]
    newest = max((g.at.time for g in numbers if g.at), default=None)
    spoilt = [g for g in spoilt if not newest or (g.at and g.at.time > newest)]
    if input.pick == "latest":
        spoilt += _at_odds([g for g in numbers if g.at and g.at.time == newest])
    return [*numbers, *spoilt]


def _at_odds(together: list[Given]) -> Iterator[Given]:
    """Two results of one test at one time, too far apart for either to pass as the latest."""
    cited = tuple(each for given in together for each in given.cited)
    values = [given.value for given in together if isinstance(given.value, Quantity)]
    is_reported = all(
        isinstance(f, Fact) and f.category == "laboratory" and not f.extracted_from for f in cited
    )
    if is_reported and len({value.unit for value in values}) == 1:
        low, high = (pick(values, key=lambda each: each.value) for pick in (min, max))
        if high.value - low.value > abs(low.value) * APART:
            yield Given(f"{low} / {high}", together[0].at, cited)


@once
def _unreadable(chart: Chart) -> dict[str, Given]:
    """The last of each test. That one was not taken spoils nothing."""
    found: dict[str, Given] = {}
    worded = (f for f in chart.of(Kind.OBSERVATION) if f.text or any(p.text for p in f.parts))
    for test, fact, each in _entries(chart, worded):
        words = each.text
        if each.quantity or not words or _number_in(words) or _NOT_TAKEN.search(fold(words)):
            continue
        is_a_pair = test == "blood_pressure"
        if not (is_a_pair and (fact.parts or _PAIR.fullmatch(fold(words)))):
            found |= dict.fromkeys(
                _PRESSURES if is_a_pair else [test], Given(words, fact.at, (fact,))
            )
    return found


def _entries(chart: Chart, facts: Iterable[Fact]) -> Iterator[tuple[str, Fact, Fact | Part]]:
    for fact in facts:
        if fact.status in NO_RESULT or fact.category == "supplied":
            continue
        test = key_of(fact)
        if test != "oxygen_saturation" or _is_arterial(chart, fact):
            yield test, fact, fact
        for part in fact.parts:
            if not _is_elsewhere(part.name, part.codes, f"{fact.name} {fact.site}"):
                yield key_of(part), fact, part


def _no_earlier(chart: Chart, fact: Fact) -> Moment | None:
    """What bears only the date of the encounter's first day was not taken before it began."""
    if chart.start and fact.at and chart.is_here(fact) and chart.start.day == fact.at.day:
        return Moment(chart.start.time, "day")
    return fact.at


@lru_cache(maxsize=4096)
def _is_elsewhere(name: str, codes: tuple[Code, ...], panel: str) -> bool:
    """The "glucose" of a urinalysis is the urine's, though its own name does not say so."""
    alone = Fact(source=Source("", "", 0), kind=Kind.OBSERVATION, name=name, codes=codes)
    return is_of_another_fluid(replace(alone, site=panel))


def _is_arterial(chart: Chart, fact: Fact) -> bool:
    """A gas analyser gives a vein's saturation under the same name as an artery's."""
    is_of_blood = (fact.site and _OF_BLOOD.search(fold(fact.site))) or "静脉" in fact.name
    if not is_of_blood or _ARTERIAL.search(fold(f"{fact.name} {fact.site}")):
        return True
    return fact.at in _arterial_samples(chart)


@once
def _arterial_samples(chart: Chart) -> set[Moment | None]:
    told = (f for f in chart.of(Kind.OBSERVATION) if f.text and fold(f.name) in SPECIMEN)
    return {fact.at for fact in told if _ARTERIAL.search(fold(fact.text))}


@lru_cache(maxsize=4096)
def _number_in(words: str) -> Quantity | None:
    if not (found := _IN_WORDS.fullmatch(narrow(words).strip())):
        return None
    sign: Any = COMPARATORS.get((found["sign"] or "").lower(), "")
    return Quantity(Decimal(found["number"].replace(",", "")), found["unit"] or "", sign)


@lru_cache(maxsize=4096)
def _with_its_unit(test: str, bare: Quantity) -> Quantity:
    """A temperature of 38 can be on only one scale, and a weight of 150 on three."""
    scale = scale_of(concepts()[test], bare.value, None) if test in SIGNS else None
    return replace(bare, unit=scale.unit) if scale else bare
