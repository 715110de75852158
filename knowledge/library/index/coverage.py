"""Whether what was found is about the question at all.

Another drug's dose in kidney failure matches most of a question's words, and answers nothing.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from uuid import UUID

import numpy as np

from knowledge.library.index import compiled
from knowledge.library.index.asking import Found
from knowledge.library.index.segments import indexed
from knowledge.library.index.twins import Hit
from knowledge.library.index.words import MEDICINES, Naming, kin, telling_terms
from knowledge.library.models import Passage
from knowledge.terms.table import ConceptKind
from knowledge.text.folding import fold

ENOUGH, ENOUGH_MEANING = 0.46, 0.6  # A passage's score; or its cosine, whatever its words.
GOOD_WORDS = 0.7  # Words alone earn 0.75 at most.
MUCH = 0.3  # Of the question.
OFF_SUBJECT = 0.5  # What is left of such a passage's score.
# The end of a disease's name, as 戈谢病 has one and 适应症 and 病人 have not.
_DISEASE = re.compile(
    r"[一-鿿]{2}(?:综合征|变性|[炎癌瘤]|(?<![应忌发重急])症(?!状)"
    r"|(?<![疾发么生看])病(?![人情史程因例房区历床理重危]))"
)


def is_covered(found: Found) -> bool:
    if not any(s.score >= ENOUGH or (s.meaning or 0) >= ENOUGH_MEANING for s in found.best):
        return False
    if not found.by_meaning and (_is_of_another_disease(found) or not _shares_a_subject(found)):
        return False
    subjects = _subjects(found, {ConceptKind.DISEASE, *MEDICINES})
    unnamed = (share for naming, share in subjects if not any(_naming_any([naming], found)))
    return sum(unnamed) <= MUCH


def on_subject_first(hits: list[Hit], found: Found) -> list[Hit]:
    """Where the question is much about medicines, a passage that names none of them falls."""
    if not (medicines := [naming for naming, _ in _subjects(found, MEDICINES)]):
        return hits
    on_subject = set(_naming_any(medicines, found))
    weighed = (
        hit if hit.passage.id in on_subject else replace(hit, score=hit.score * OFF_SUBJECT)
        for hit in hits
    )
    return sorted(weighed, key=lambda hit: -hit.score)


def _is_of_another_disease(found: Found) -> bool:
    """The 诊断标准和分期 of one disease match any other's, and only meaning could tell."""
    named = [n for n, _ in found.scores.named if n.concept.kind is not ConceptKind.SITE]
    unlisted = _DISEASE.findall(fold(found.question))
    if not (unlisted or any(naming.concept.kind is ConceptKind.DISEASE for naming in named)):
        return False
    if found.best[0].score < GOOD_WORDS:  # Else the disease may only say who the patient is.
        found = replace(found, best=[each for each in found.best if each.score >= ENOUGH])
    is_spelt = any(_spells(each.passage, unlisted) for each in found.best)
    return not (is_spelt or any(_naming_any(named, found)))


def _shares_a_subject(found: Found) -> bool:
    """By words alone, "syndrome" and "treatment" can score enough for any syndrome."""
    terms = telling_terms(found.question)
    places = [(postings.rows, *postings.find(terms)) for postings, _ in found.parts]
    holds = (compiled().has_any(s.nominee.row, *places[s.nominee.part]) for s in found.best)
    named = [naming for naming, _ in found.scores.named]
    return not len(terms) or any(holds) or any(_naming_any(named, found))


def _subjects(found: Found, kinds: Container[ConceptKind]) -> list[tuple[Naming, float]]:
    named = [
        (naming, share) for naming, share in found.scores.named if naming.concept.kind in kinds
    ]
    return named if sum(share for _, share in named) > MUCH else []


def _naming_any(asked: list[Naming], found: Found) -> Iterator[UUID]:
    """By any name, or by a broader or narrower one: a passage on NSAIDs speaks of ibuprofen."""
    terms = np.array([term for naming in asked for term in kin()[naming.concept.id]], np.int64)
    places = [(postings.rows, *postings.find(terms)) for postings, _ in found.parts]
    spellings = [fold(found.question[slice(*naming.span)]) for naming in asked]
    for passage, _, _, nominee in found.best:
        if compiled().has_any(nominee.row, *places[nominee.part]) or _spells(passage, spellings):
            yield passage.id


def _spells(passage: Passage, spellings: list[str]) -> bool:
    text = fold(indexed(passage.document.title, passage.headings, passage.text))
    return any(spelling in text for spelling in spellings)
