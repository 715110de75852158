"""Pregnancy and breastfeeding, by the latest word on each. Silence is unknown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.passages import Passage, notes_so_far
from knowledge.facts import Fact, Kind, Status
from knowledge.text.folding import fold
from knowledge.text.sections import Topic

TERM_WEEKS = 42
DENIAL_DAYS = 28  # The product's own choice: for so long, "not pregnant" is still known.
NURSING_DAYS = 180
CHILDBEARING = range(9, 60)  # Years. The product's own choice.
_WEEKS = re.compile(
    r"(?<![于在至])(?:孕|妊娠)(\d{1,2})(?:\+\d)?周(?![时后前行])"
    r"|\b(\d{1,2})(?:\+\d|w\dd)?[ -](?:weeks?|wks?)'? ?(?:of )?(?:gestation|pregnant)"
)
_PREGNANT = re.compile(
    r"早孕(?!反应|期)|[中晚]孕(?!期)|宫内[孕妊]|妊娠(?:状态|期|合并)|[已现]怀孕|孕妇"
    r"|\b(?:is|currently) pregnant|\bpregnant (?:woman|patient|female)"
)
_DIAGNOSED = re.compile(r"pregnan|gestation|eclampsia|妊娠|[早中晚怀]孕|孕\d+|子痫")
_OVER = re.compile(
    r"post-?partum|puerper|\bdelivered\b|miscarriage|(?<!threatened )abortion"
    r"|产后|产褥|已分娩|娩出|(?<!先兆)流产|剖宫产术后|顺产"
)
_DENIED = re.compile(
    r"\bno[tn][ -]?pregnant|denies (?:being )?pregnan|(?:pregnancy test|hcg)\W+(?:is |was )?neg"
    r"|(?:否认|排除|[未非])(?:妊娠(?![高糖])|怀孕|早孕|孕[妇期])|无(?:早孕(?!反应)|妊娠$)"
    r"|(?:妊娠试验|hcg)[:( ]*(?:阴性|-\))"
)
_NOT_NOW = re.compile(
    r"史|既往|曾|拟|计划|[如若]|禁用|慎用|避免|待排|可能|\?|[不未][能除]|妻|母亲|女儿"
    r"|\b(?:history|previous|prior|plan\w*|if|avoid|possibl\w+|wife|mother|daughter)\b"
)
PREGNANCY_TEST = re.compile(
    r"hcg|choriogonadotropin|pregnancy (?:test|status)|绒毛膜促性腺|妊娠试验"
)
_POSITIVE = re.compile(r"^(?:pos|pregnant|弱?阳性|\(?\+)")
_NEGATIVE = re.compile(r"^(?:neg|not pregnant|阴性|\(?-)")
_NURSING = re.compile(r"哺乳|母乳喂养|breast-?feeding|lactating")
_NOT_NURSING = re.compile(r"[未不非无停]\w?(?:哺乳|母乳)|否认|\b(?:not|no|stopped|denies)\b")
_HISTORIES = (Topic.PAST_HISTORY, Topic.BACKGROUND)
_VOID = (Status.CANCELLED, Status.REFUTED, Status.RESOLVED, Status.SUSPECTED, Status.PENDING)


@dataclass(frozen=True, slots=True)
class Pregnancy:
    fact: Fact
    is_pregnant: bool
    weeks: int | None = None  # Today.


@once
def pregnancy_of(chart: Chart) -> Pregnancy | None:
    if not chart.patient or _cannot_be(chart):
        return Pregnancy(chart.patient, False) if chart.patient else None
    words = [*_diagnosed(chart), *_tested(chart), *_written(chart)]
    words.sort(key=lambda word: (when(chart.dating(word.fact)), word.is_pregnant))
    if not words:
        return None
    last, at = words[-1], chart.dating(words[-1].fact).at
    if not last.is_pregnant:
        return last if chart.within(DENIAL_DAYS, at) else None
    if not (chart.is_here(last.fact) or at is None or chart.within(TERM_WEEKS * 7, at)):
        return None
    counted = next((w for w in reversed(words) if w.weeks or not w.is_pregnant), last)
    if not counted.weeks or not (then := chart.dating(counted.fact).at):
        return last
    weeks = counted.weeks + max(chart.as_of - then.time, timedelta()).days // 7
    if weeks <= TERM_WEEKS:
        return Pregnancy(counted.fact, True, weeks)
    return None if counted is last else last


@once
def breastfeeding_of(chart: Chart) -> tuple[Fact, bool] | None:
    if chart.patient and _cannot_be(chart):
        return chart.patient, False
    said = [(f, fold(f.name)) for f in chart.of(Kind.CONDITION) if f.status not in _VOID]
    said += [
        (p.fact, clause)
        for p in _passages(chart)
        if p.topic not in _HISTORIES
        for clause in _clauses(p)
    ]
    words = [
        (fact, not _NOT_NURSING.search(text))
        for fact, text in said
        if _NURSING.search(text) and not _NOT_NOW.search(text)
        if chart.is_here(fact) or chart.within(NURSING_DAYS, chart.dating(fact).at)
    ]
    return max(reversed(words), key=lambda word: when(word[0]), default=None)


def _cannot_be(chart: Chart) -> bool:
    """In a baby's chart, the weeks of pregnancy and the breastfeeding are the mother's."""
    age = chart.age_at(None)
    is_male = chart.patient is not None and chart.patient.category == "male"
    return is_male or (age is not None and age.years < CHILDBEARING.start)


def _diagnosed(chart: Chart) -> Iterator[Pregnancy]:
    for fact in chart.of(Kind.CONDITION):
        name = fold(fact.name)
        if fact.status in _VOID or _NOT_NOW.search(name) or PREGNANCY_TEST.search(name):
            continue
        if _OVER.search(name) or _DENIED.search(name):
            yield Pregnancy(fact, False)
        elif _DIAGNOSED.search(name):
            yield Pregnancy(fact, True, _weeks(name))


def _tested(chart: Chart) -> Iterator[Pregnancy]:
    for fact in (*chart.of(Kind.OBSERVATION), *chart.of(Kind.REPORT, "laboratory")):
        if fact.text and fact.status not in _VOID and PREGNANCY_TEST.search(fold(fact.name)):
            result = fold(fact.text)
            if _POSITIVE.match(result) or _NEGATIVE.match(result):
                yield Pregnancy(fact, bool(_POSITIVE.match(result)))


def _written(chart: Chart) -> Iterator[Pregnancy]:
    """A delivery counts only in a diagnosis, since a note tells of earlier ones in such words."""
    for passage in _passages(chart):
        for clause in _clauses(passage):
            if _NOT_NOW.search(clause):
                continue
            if _DENIED.search(clause):
                yield Pregnancy(passage.fact, False)
            elif passage.topic in _HISTORIES or _OVER.search(clause):
                continue
            elif _weeks(clause) or _PREGNANT.search(clause):
                yield Pregnancy(passage.fact, True, _weeks(clause))


@once
def _passages(chart: Chart) -> list[Passage]:
    notes = notes_so_far(chart)
    return [p for note in notes for p in note.passages]


def _clauses(passage: Passage) -> list[str]:
    return re.split("[,，;；]", passage.folded)


def _weeks(text: str) -> int | None:
    found = _WEEKS.search(text)
    return int(found[1] or found[2]) if found else None
