"""The left ventricle's ejection fraction: coded, in an echo report, or quoted in a note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from agents.teams.reading.cardiovascular.signs import unconfirmed
from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.inputs.measures import measured
from agents.teams.reading.passages import (
    Passage,
    notes_so_far,
    sentences_of,
)
from agents.teams.reading.results import NO_RESULT
from knowledge.facts import Fact, Kind, Quantity
from knowledge.text.folding import fold

LEAST, MOST = Decimal(5), Decimal(90)  # What a living ventricle can have, in per cent.
REDUCED, PRESERVED = 40, 50  # Heidenreich PA et al. Circulation 2022;145:e895.
_NAME = re.compile(r"射血分[数率]|ejection fraction|(?<![a-z])(?:lv ?)?ef(?![a-z])")
_VALUE = re.compile(
    rf"(?:{_NAME.pattern})(?: ?\([^()]{{0,30}}\))?(?P<between>[^\d,，;。<>≤≥]{{0,45}}?"
    r"(?:, (?:estimated|measured|calculated|at|about)[a-z ]{0,16}|[,，][约为])?)"
    r"(?P<sign>[<>≤≥]=?)? ?(?P<low>\d{1,2}(?:\.\d+)?|\.\d+)(?!\d) ?%?"
    r"(?: ?(?:[-–~至]|to) ?(?P<high>\d{1,2}(?:\.\d+)?))?"
    r"(?![\d./年月]\d|[年月天]| ?(?:[mc]m|ml|[ymwd]))"
)
_CHANGED_TO = re.compile(r" ?%? ?(?:[^\d,，;。(]{0,6}(?:至|到|→|->)|to) ?(\d{2})")
_OF_ANOTHER = re.compile(
    r"(?:右心?室|左心?房|胆囊|\b(?:rv|la|right ventric\w+|atrial|gall ?bladder))[ 的]?$"
)
_SUPPOSED = re.compile(r"[如若]|目标|正常值|参考|指征|\b(?:if|when|unless|goal|target|reference)\b")
_COMPARED = re.compile(r"^\W*(?:前次|上次|既往|previous|prior|compared)|由.{0,12}[至到]|from \d")
_LINKS = re.compile(
    r"(?:[ :=~,，约为是仅值]|大|测[得值]?|估[测计]|[降减]低|下降|明显|[轻中重]度"
    r"|正常|[升降回]|[至由从到高]|恢复"
    r"|[双单]平面|法|m型|[小低]于|\b(?:is|was|of|at|by|to|from|now|about|approx\w*|around|estimated"
    r"|visually|calculated|measured|biplane|simpson'?s?|method|\w+ly|reduced|depressed|normal"
    r"|preserved|improved|recovered|fell|has|be|the|range|in|less|more|greater|than)\b|simpson|\.)*"
)


class Class(Enum):
    REDUCED = auto()
    MILDLY_REDUCED = auto()
    PRESERVED = auto()
    IMPROVED = auto()


@dataclass(frozen=True, slots=True)
class Ejection:
    """In per cent. An estimate by eye, such as 35 to 40, has two ends."""

    low: Decimal
    high: Decimal
    fact: Fact


@once
def ejections(chart: Chart) -> list[Ejection]:
    """Oldest first. A note's count only where no measurement has the same value."""
    found = [*_coded(chart), *_reported(chart)]
    notes = notes_so_far(chart)
    quoted = (e for n in notes for p in n.passages for e in _in(p, unconfirmed(p)))
    known = {(each.low, each.high) for each in found}
    first: dict[tuple[Decimal, Decimal], Ejection] = {}
    for each in quoted:
        if (each.low, each.high) not in known:
            first.setdefault((each.low, each.high), each)
    once_a_day = {(e.fact.at and e.fact.at.day, e.low, e.high): e for e in found}
    return sorted([*first.values(), *once_a_day.values()], key=lambda each: when(each.fact))


def latest(chart: Chart) -> Ejection | None:
    """A note may quote a study of any age, so this encounter's own measurement outranks it."""
    every = ejections(chart)
    own = [e for e in every if e.fact.kind is not Kind.NOTE and chart.is_here(e.fact)]
    if own and every[-1].fact.kind is Kind.NOTE:
        return own[-1]
    return every[-1] if every else None


def classes_of(chart: Chart) -> list[Class]:
    """Several, where the latest value straddles a boundary."""
    if not (last := latest(chart)):
        return []
    found = [Class.REDUCED] if last.low <= REDUCED else []
    if last.high > REDUCED and any(each.high <= REDUCED for each in ejections(chart)):
        return [*found, Class.IMPROVED]
    if last.high > REDUCED and last.low < PRESERVED:
        found.append(Class.MILDLY_REDUCED)
    return [*found, Class.PRESERVED] if last.high >= PRESERVED else found


def fractions_in(text: str) -> Iterator[tuple[Decimal, Decimal]]:
    words = fold(text)
    for found in _VALUE.finditer(words):
        before = re.split(r"[,，;。]", words[max(0, found.start() - 40) : found.start()])[-1]
        between, low, high = found["between"], found["low"], found["high"]
        if _OF_ANOTHER.search(before) or _SUPPOSED.search(before) or not _LINKS.fullmatch(between):
            continue
        sign = found["sign"] or ""
        sign += "<" * bool(re.search("less|[小低]于", between))
        sign += ">" * bool(re.search("more|greater|[大高]于", between))
        values = [(low, high or low)]
        if re.search("from|[由从]", between) and (to := _CHANGED_TO.match(words, found.end("low"))):
            values = [(low, low), (to[1], to[1])]
        yield from filter(None, (_ends(Decimal(a), Decimal(b), sign) for a, b in values))


def _ends(low: Decimal, high: Decimal, sign: str) -> tuple[Decimal, Decimal] | None:
    if high < 1:
        low, high = (Decimal(f"{(end * 100).normalize():f}") for end in (low, high))
    if not LEAST <= low <= high <= MOST:
        return None
    if sign.startswith(("<", "≤")):
        return LEAST, high - (sign == "<")
    return (low + (sign == ">"), MOST) if sign else (low, high)


def _coded(chart: Chart) -> Iterator[Ejection]:
    for given in measured(chart).get("ejection_fraction", ()):
        value, fact = given.value, given.cited[0]
        if isinstance(value, Quantity) and isinstance(fact, Fact) and not fact.extracted_from:
            number = value.value if value.value < 1 else Decimal(round(value.value))
            if ends := _ends(number, number, value.comparator):
                yield Ejection(*ends, fact)


def _reported(chart: Chart) -> Iterator[Ejection]:
    """Its first value that is no comparison with an earlier study."""
    for fact in (*chart.of(Kind.REPORT), *chart.of(Kind.OBSERVATION, "exam", "other")):
        is_told = _NAME.search(fold(f"{fact.name} {fact.text}")) and not fact.quantity
        if is_told and fact.status not in NO_RESULT:
            bare = fractions_in(f"{fact.name} {fact.text[:20]}")
            told = sorted(sentences_of(fact), key=lambda passage: passage.has(_COMPARED))
            own = (found[-1 if p.has(_COMPARED) else 0] for p in told if (found := [*_in(p, fact)]))
            if first := next(own, None) or next((Ejection(*ends, fact) for ends in bare), None):
                yield first


def _in(passage: Passage, fact: Fact) -> Iterator[Ejection]:
    if passage.has(_NAME):
        yield from (Ejection(*ends, fact) for ends in fractions_in(passage.typed))
