"""What a text must say and does not. `check` judges only what it does say."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import isclose

from governance.sources import Source
from knowledge.facts import Finding, Language, Severity, Text
from knowledge.terms.table import named_in
from knowledge.text.folding import fold
from knowledge.text.sentences import sentence_spans

KIND = "omission"
MOST_NAMED = 6
ROUNDING = 0.02  # Of a value.


class Topic(StrEnum):
    ALLERGY = "allergy"
    CRITICAL = "critical"
    STOPPED = "stopped"
    PENDING = "pending"


MISSING = {
    Topic.ALLERGY: Text("文中未写明过敏：{}。", "The text leaves out an allergy: {}."),
    Topic.CRITICAL: Text("文中未写明危急值：{}。", "The text leaves out a critical result: {}."),
    Topic.STOPPED: Text(
        "文中未写明抗凝药已停用：{}。", "The text leaves out that an anticoagulant was stopped: {}."
    ),
    Topic.PENDING: Text(
        "文中未写明待回报的检查：{}。", "The text leaves out a test with no final result: {}."
    ),
}
AND_MORE = Text("另有{}项", "and {} more")
CUES = {
    Topic.ALLERGY: re.compile(r"过敏|allerg|anaphyla|hypersensitiv|intoleran"),
    Topic.CRITICAL: re.compile(r"危急|critical"),
    Topic.STOPPED: re.compile(
        r"停|不再|中断|改[用为]|换[用为]|未再"
        r"|\b(?:stop|discontinu|held|hold|withh|ceas|paus|off\b|no longer|switched|changed)"
    ),
    Topic.PENDING: re.compile(
        r"待|未回|未出|追踪|初步|pending|await|outstanding|preliminary|no (?:final )?result"
    ),
}
# A clause that says this of a thing does not share the cue of its neighbour.
OTHERWISE = {
    Topic.ALLERGY: re.compile(
        r"予|[改换选]用|继续|治疗|耐受|\b(?:giv|gave|start|switch|chang|treat|continu|tolerat|instead)"
    ),
    Topic.CRITICAL: re.compile(r"正常|\bnormal"),
    Topic.PENDING: re.compile(r"已回|[阴阳]性|正常|\b(?:negative|positive|normal|showed|grew)"),
}
_DENIAL = re.compile(
    r"否认|没有|[无未勿]|不(?!再|耐)|\b(?:no(?! longer)|not|never|without|denies|denied)\b|n't"
)
_CLAUSE = re.compile(r"(?:[(（][^()（）]*[)）]|[^,，;；])+")
_ASIDE = re.compile(r"\([^()]*\)")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


@dataclass(frozen=True, slots=True, kw_only=True)
class Essential:
    """A fact that the next clinician must be told."""

    topic: Topic
    words: str  # For the doctor.
    name: str
    concepts: tuple[str, ...] = ()  # Any name of one of these will do as well.
    values: tuple[float, ...] = ()  # Of a critical result.
    sources: tuple[Source, ...]


def omissions(
    essentials: Sequence[Essential], sections: Iterable[tuple[str, str]], language: Language
) -> list[Finding]:
    """A risk for each topic. A section is a title, such as "Allergies", and its text."""
    if not essentials:
        return []
    folded = [(fold(title), fold(text), text) for title, text in sections]
    missing = [each for each in essentials if not any(_tells(each, *s) for s in folded)]
    return [
        _risk(topic, of_topic, language)
        for topic in Topic
        if (of_topic := [each for each in missing if each.topic is topic])
    ]


def _tells(essential: Essential, title: str, text: str, typed: str) -> bool:
    cue, is_result = CUES[essential.topic], essential.topic is Topic.CRITICAL
    is_headed = not is_result and bool(cue.search(title))
    if not (is_result or is_headed or cue.search(text)):
        return False
    for start, end in _statements(typed, essential.topic):
        words = text[start:end]
        if is_result and _has_value(essential, words):
            is_said = True
        elif is_headed or cue.search(words):
            is_said = not _denies(essential, words)
            is_said &= not _is_of_another(essential, typed[start:end], is_headed=is_headed)
        else:
            continue
        if is_said and _names(essential, typed[start:end]):
            return True
    return False


def _statements(text: str, topic: Topic) -> Iterator[tuple[int, int]]:
    """Sentences; but "stop aspirin, continue warfarin" must be read by the clause."""
    for start, end in sentence_spans(text):
        if topic is Topic.STOPPED:
            yield from (clause.span() for clause in _CLAUSE.finditer(text, start, end))
        else:
            yield start, end


def _has_value(essential: Essential, words: str) -> bool:
    numbers = map(float, _NUMBER.findall(words))
    return any(isclose(n, abs(v), rel_tol=ROUNDING) for n in numbers for v in essential.values)


def _names(essential: Essential, typed: str) -> bool:
    if fold(essential.name) in fold(typed):
        return True
    return any(concept.id in essential.concepts for concept, _ in named_in(typed))


def _denies(essential: Essential, words: str) -> bool:
    """The clauses with the cue all deny it. An aside such as "(not confirmed)" does not."""
    if essential.topic is Topic.PENDING:
        return False
    clauses = _CLAUSE.findall(_ASIDE.sub("", words))
    cued = [clause for clause in clauses if CUES[essential.topic].search(clause)] or clauses
    return all(_DENIAL.search(clause.replace(fold(essential.name), "")) for clause in cued)


def _is_of_another(essential: Essential, typed: str, *, is_headed: bool) -> bool:
    """The cue is, as in "allergic to penicillin, so ceftriaxone was given"."""
    cue, otherwise = CUES[essential.topic], OTHERWISE.get(essential.topic)

    def differs(clause: str) -> bool:
        if essential.topic is Topic.ALLERGY and _denies(essential, clause):
            return True
        return bool(
            otherwise and otherwise.search(clause) and not (is_headed or cue.search(clause))
        )

    own = [fold(clause) for clause in _CLAUSE.findall(typed) if _names(essential, clause)]
    return bool(own) and all(map(differs, own))


def _risk(topic: Topic, missing: Sequence[Essential], language: Language) -> Finding:
    named, more = missing[:MOST_NAMED], len(missing[MOST_NAMED:])
    words = [each.words for each in named] + [AND_MORE[language].format(more)] * bool(more)
    return Finding(
        kind=KIND,
        severity=Severity.WARNING,
        text=MISSING[topic][language].format(Text("；", "; ")[language].join(words)),
        sources=tuple(dict.fromkeys(source for each in named for source in each.sources)),
    )
