"""Diagnoses that count only at one site, in one degree or when recent, and states in notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from agents.teams.reading import cues
from agents.teams.reading.chart import Chart, in_order, once
from agents.teams.reading.inputs.scores import given_for
from agents.teams.reading.passages import Passage, notes_here
from agents.teams.reading.problems import diseases_in, fact_of
from agents.teams.reading.tables import any_is
from knowledge.calculators.inputs import NO, YES, question
from knowledge.calculators.knowing import Basis, Given
from knowledge.facts import Code, Fact, Kind, Status
from knowledge.text.folding import fold
from knowledge.text.sections import Topic

MONTH = 30
_NOT_HAD = (Status.CANCELLED, Status.REFUTED, Status.SUSPECTED, Status.PENDING)
_OLD = re.compile(
    r"陈旧|后遗症|恢复期|史|既往|\b(?:old|history|hx|h/o|sequelae?|late effects?|prior|previous)\b"
)
_CLAUSE = re.compile(r"(?:[^,，;。.]|\.\d)+")
_DENIED = re.compile(
    r"[未否]|无(?![创力痛])|不(?![齐全适稳]|完全|对称|规则|缓解)|停(?!搏)|拒绝|解除"
    r"|\b(?:no|not|non(?![ -](?:specific|pitting))|without|nor|off|denie[sd]|refus\w+|declin\w+)\b"
)
_SUPPOSED = re.compile(
    r"[如若]|避免|警惕|必要时|可能|建议|拟|明[日天]|鼓励|[父母]"
    r"|\b(?:if|avoid\w*|consider\w*|may|will|tomorrow|encourag\w+|father|mother)\b"
)
_NOT_OF_NOW = (Topic.PAST_HISTORY, Topic.BACKGROUND, Topic.REASONING)


@dataclass(frozen=True, slots=True)
class Sign:
    """Any of `concepts`, or else `words`. The patterns read a folded name."""

    concepts: str = ""
    words: str = "(?!)"
    only: str = ""
    unless: str = "(?!)"


def ever(chart: Chart, sign: Sign) -> list[Fact]:
    """The diagnoses and procedures that show it, oldest first."""
    entries = _entries(chart.with_extracts).items()
    return in_order(fact for key, facts in entries if _fits(sign, *key) for fact in facts)


def lately(chart: Chart, sign: Sign, days: int = MONTH) -> list[Fact]:
    return [fact for fact in ever(chart, sign) if _is_recent(chart, fact, days)]


def still(chart: Chart, sign: Sign) -> list[Fact]:
    """Of any age, unless the record has closed it."""
    return [fact for fact in ever(chart, sign) if not is_over(chart, fact)]


def now(chart: Chart, sign: Sign) -> list[Fact]:
    """Of this illness, and not over."""
    return [
        fact for fact in lately(chart, sign) if chart.is_here(fact) and not is_over(chart, fact)
    ]


def is_over(chart: Chart, fact: Fact) -> bool:
    has_ended = fact.kind is Kind.CONDITION and fact.until and fact.until.time <= chart.as_of
    return bool(has_ended or fact.status is Status.RESOLVED or _OLD.search(fold(fact.name)))


def answer(
    chart: Chart, found: Sequence[Fact | Passage], sign: Sign | None = None
) -> Iterator[Given]:
    """A note that denies the disease outright denies every narrower form of it too."""
    if found:
        yield Given(YES, fact_of(found[-1]).at, (found[-1],))
        return
    if chart.with_extracts.of(Kind.CONDITION):
        yield Given(NO, chart.now, basis=Basis.UNLISTED)
    if sign and sign.concepts:
        any_form = question(f"any of {sign.concepts}", "", "", sign.concepts)
        yield from (each for each in given_for(any_form, chart)[-1:] if each.value == NO)


def noted(chart: Chart, cue: re.Pattern[str]) -> list[tuple[Passage, bool]]:
    """What this encounter's notes say of a state, oldest first, and whether it was present."""
    notes = (note for note in notes_here(chart) if note.fact.category != "consent")
    return list(stated((p for n in notes for p in n.passages if p.topic not in _NOT_OF_NOW), cue))


def stated(passages: Iterable[Passage], cue: re.Pattern[str]) -> Iterator[tuple[Passage, bool]]:
    for passage in (each for each in passages if each.has(cue)):
        for clause in _CLAUSE.findall(passage.folded):
            if (found := cue.search(clause)) and not _SUPPOSED.search(clause):
                yield passage, not _DENIED.search(clause, 0, found.end())


def unconfirmed(passage: Passage) -> Fact:
    """To cite for what code read in it, so that the sentence says that nobody has confirmed it."""
    return replace(passage.fact, extracted_from=passage.source)


def _is_recent(chart: Chart, fact: Fact, days: int) -> bool:
    is_past_history = fact.extracted_from and fact.category in ("problem", "surgery")
    if is_past_history or _OLD.search(fold(fact.name)):
        return False
    if fact.at:
        return fact.at.precision != "year" and chart.within(days, fact.at)
    is_of_now = chart.is_here(fact) or chart.within(days, chart.dating(fact).at)
    return is_of_now and fact.category != "problem"


@once
def _entries(chart: Chart) -> dict[tuple[Kind, str, tuple[Code, ...]], list[Fact]]:
    found: dict[tuple[Kind, str, tuple[Code, ...]], list[Fact]] = {}
    for fact in (*chart.of(Kind.PROCEDURE), *chart.of(Kind.CONDITION)):
        if fact.status not in _NOT_HAD and not cues.DOUBT.search(fold(fact.name)):
            found.setdefault(
                (fact.kind, f"{fact.name} {fact.site}".strip(), fact.codes), []
            ).append(fact)
    return found


@lru_cache(maxsize=16384)
def _fits(sign: Sign, kind: Kind, name: str, codes: tuple[Code, ...]) -> bool:
    """A scan for a clot is no clot."""
    words = fold(name)
    named = [c for c in diseases_in(name, codes) if kind is Kind.CONDITION or c.kind == "procedure"]
    is_named = any_is(named, frozenset(sign.concepts.split()))
    is_it = is_named or re.search(sign.words, words)
    return bool(is_it and re.search(sign.only, words) and not re.search(sign.unless, words))
