"""Every word that a chart has on a disease or a procedure: in its lists, notes and reports."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.inputs.dating import happened
from agents.teams.reading.passages import (
    Passage,
    notes_so_far,
    sentences_of,
)
from agents.teams.reading.problems import fact_of, named_by
from agents.teams.reading.results import NO_RESULT
from knowledge.facts import Code, Fact, Kind, Moment, Status
from knowledge.terms.families import shown_by, with_codes
from knowledge.terms.table import Concept, named_in
from knowledge.text.extraction.diagnoses import diagnoses_in
from knowledge.text.extraction.history import history_in
from knowledge.text.extraction.pages import Page
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood
from knowledge.text.mentions import Mention, mentions
from knowledge.text.sections import Topic


class Stance(Enum):
    HAS = auto()
    HAD = auto()
    DOUBTED = auto()
    ABSENT = auto()  # On one occasion, as an embolus is on a scan.
    DENIED = auto()  # As history, or by a diagnosis that was refuted.


@dataclass(frozen=True, slots=True)
class Word:
    concept: Concept
    stance: Stance
    cited: Fact | Passage
    told: Moment | None
    at: Moment | None  # When it was so. None for a history that gives no time.

    @property
    def fact(self) -> Fact:
        return fact_of(self.cited)

    @property
    def is_entered(self) -> bool:
        return isinstance(self.cited, Fact) and not self.cited.extracted_from


_KINDS = ("disease", "finding", "procedure")
_NOT_THEIRS = Mood.RELATIVE | Mood.PLANNED | Mood.CONDITIONAL | Mood.ALLERGEN
_UNSURE = Mood.DOUBTED | Mood.UNCLEAR | Mood.UNRECORDED
_OLD = re.compile(
    r"陈旧|后遗症|恢复期|个人史|\b(?:old|sequelae?|late effects?|prior|previous|remote)\b"
)
_DENIAL = re.compile(
    r"否认|从[未无]|\b(?:den(?:y|ie[sd])|never|not known|non-?diabetic|not diabetic)"
)
_ONLY_OF_SOME = re.compile(
    r"其[他它余]|近[期来]|新发|急性|严重|活动性|\b(?:other|new|recent|acute|severe|active|further)\b"
)
_FEARED = re.compile(r"担心|以为|害怕|\b(?:fe(?:lt|els?) like|thought|thinks?|worried|afraid|fear)")
# The name of a ward, a diet or a form, a pressure that was high for a while, or an examination.
_NO_ILLNESS = re.compile(
    r"[专内外]?科|门诊|病[房区]|饮食|宣教|教育|量表|评分|指南"
    r"|[ -](?:clinic|diet|educat|scor|guideline|protocol|pathway|precaution|work-?up|nurse)"
    r"|(?<=hypertensive)(?<!known hypertensive)"
    r"(?! (?:patient|\w+pathy|\w+sclerosis|kidney|renal|chronic|urgency|crisis))"
    r"|(?<=\bpe)(?::| (?:is |was )?(?:unremarkable|normal|notable|reveal|show))"
)
_NOT_READ = (Topic.PLAN, Topic.ADVICE, Topic.REASONING, Topic.ALLERGIES)
_FORMS = ("consent", "preoperative")  # These tell of what may happen.
_FAMILY = re.compile(r"家族|family|\bfhx?\b")


@once
def listed(chart: Chart) -> dict[Concept, list[Word]]:
    found = defaultdict(list)
    for fact in (*chart.of(Kind.PROCEDURE), *chart.of(Kind.CONDITION)):
        if fact.status not in NO_RESULT:
            for concept, stance in _entry(fact.kind, fact.name, fact.codes):
                found[concept].append(_as_entered(chart, fact, concept, stance))
    return found


def written(chart: Chart, asked: Iterable[Concept]) -> Iterator[Word]:
    for concept in asked:
        for passage in naming(chart)[concept]:
            said = (each for each in mentions(passage.typed) if each.concept == concept)
            yield from filter(None, (_as_written(passage, each) for each in said))


@once
def naming(chart: Chart) -> dict[Concept, list[Passage]]:
    """The sentences that name each concept. Only those that are asked about are then parsed."""
    notes = notes_so_far(chart)
    own = (p for n in notes if n.fact.category not in _FORMS for p in _own(n.passages))
    reports = (
        f for f in chart.of(Kind.REPORT, "imaging", "pathology") if f.status not in NO_RESULT
    )
    found = defaultdict(list)
    for passage in (*own, *(p for report in reports for p in sentences_of(report))):
        for concept in _named(passage.typed):
            found[concept].append(passage)
    return dict(found)


def _own(passages: list[Passage]) -> Iterator[Passage]:
    """Less the family history, whose lines need not say whose they are."""
    for passage in passages:
        heading = passage.heading.lower()
        is_of_family = _FAMILY.search(heading) and not re.search("social|个人|past", heading)
        if not (is_of_family or passage.is_repeat or passage.topic in _NOT_READ):
            yield passage


@lru_cache(maxsize=8192)
def _named(text: str) -> frozenset[Concept]:
    return frozenset(concept for concept, _ in named_in(text) if concept.kind in _KINDS)


@lru_cache(maxsize=8192)
def _entry(kind: Kind, name: str, codes: tuple[Code, ...]) -> list[tuple[Concept, Stance]]:
    """A referral to a hypertension clinic is a procedure, and is no diagnosis."""
    said = [m for m in named_by(name) if kind is Kind.CONDITION or m.concept.kind == "procedure"]
    own = [each for each in said if not each.mood & (_NOT_THEIRS | Mood.NEGATED)]
    if said and all(each.mood & Mood.RELATIVE for each in said):
        return []
    unsure = [each.concept for each in own if each.mood & _UNSURE]
    past = [each.concept for each in shown_by(codes, kind) if each.is_past]
    is_old = _OLD.search(fold(name)) or any(Mood.PAST in each.mood for each in own)

    def stance(concept: Concept) -> Stance:
        if concept in unsure or (own and len(unsure) == len(own)):
            return Stance.DOUBTED
        return Stance.HAD if is_old or any(c.is_a(concept.id) for c in past) else Stance.HAS

    return [(each, stance(each)) for each in with_codes((m.concept for m in own), codes, kind)]


def _as_entered(chart: Chart, fact: Fact, concept: Concept, stance: Stance) -> Word:
    told = at = chart.dating(fact).at
    if fact.status in (Status.REFUTED, Status.SUSPECTED):
        stance = Stance.DENIED if fact.status is Status.REFUTED else Stance.DOUBTED
    elif fact.extracted_from and fact.category in ("problem", "surgery"):
        stance, at = Stance.HAD, happened(fact.comment, fact.name, told)
    elif stance is Stance.HAD or (fact.category == "problem" and not fact.at):
        at = None
    elif fact.until and fact.until.time <= chart.as_of:
        stance, at = Stance.HAD, fact.until
    elif fact.status is Status.RESOLVED:
        stance = Stance.HAD
    return Word(concept, stance, fact, told, at)


def _as_written(passage: Passage, mention: Mention) -> Word | None:
    fact, words, (start, end) = passage.fact, fold(passage.typed), mention.span
    before, at = re.split("[,，;]", words[:start])[-1], fact.at
    if mention.mood & _NOT_THEIRS or _NO_ILLNESS.match(words, end) or _FEARED.search(before):
        return None
    is_past = Mood.PAST in mention.mood or passage.topic is Topic.PAST_HISTORY
    if mention.mood & _UNSURE:
        stance = Stance.DOUBTED
    elif mention.negated:
        is_outright = (is_past or _DENIAL.search(words, 0, end)) and not _ONLY_OF_SOME.search(
            before
        )
        stance = Stance.DENIED if is_outright else Stance.ABSENT
    else:
        is_past = is_past or bool(_OLD.search(before + words[end : end + 3]))
        stance = Stance.HAD if is_past else Stance.HAS
        at = happened(passage.typed, passage.typed[start:end], at) or (None if is_past else at)
    is_positive = stance not in (Stance.DENIED, Stance.ABSENT)
    if is_positive and fact.kind is Kind.NOTE and mention.concept in _extracted(fact):
        return None
    return Word(mention.concept, stance, passage, fact.at, at)


@lru_cache(maxsize=256)
def _extracted(note: Fact) -> frozenset[Concept]:
    """These speak only through their extracts, which a clinician may have rejected."""
    page = Page(note)
    found = (fact for read in (history_in, diagnoses_in) for _, fact in read(page))
    return frozenset(concept for fact in found for concept in _named(fact.name))
