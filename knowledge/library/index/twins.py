"""Near-duplicates are folded under one hit, but only where that hides no word of substance."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import LCSseq
from rapidfuzz.fuzz import ratio

from knowledge.library.index.ranking import Scored
from knowledge.library.index.words import namings_in
from knowledge.library.models import Passage
from knowledge.text.folding import fold

END = 32  # Characters.
ALIKE_ENDS = 65  # Per cent.
CONTAINED = 0.85  # Of the shorter one's characters, in order.
LEAST_SHARED = 0.7  # Of the longer one.
_END = re.compile(r"[。\n]|[.!?](?!\d)")
_MARKS = re.compile(r"[\s,，、;:()'\"]+")
# The only words that may differ. Any other could be a drug, a dose, a side or a "not".
_FILLER = re.compile(r"\b(?:an|are|is|that|the|which)\b|[的了是为之]")


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Passage
    score: float
    twins: tuple[Passage, ...] = ()  # They say nothing that it does not.


def folded(best: Sequence[Scored], limit: int) -> list[Hit]:
    hits: list[Hit] = []
    ends: list[tuple[str, str]] = []  # Twins begin or end much alike, which is quick to see.
    for passage, score, *_ in best:
        head, tail = passage.text[:END], passage.text[-END:]
        for place, (its_head, its_tail) in enumerate(ends):
            if ratio(head, its_head) < ALIKE_ENDS and ratio(tail, its_tail) < ALIKE_ENDS:
                continue
            if fuller := _fuller((hit := hits[place]).passage, passage):
                other = passage if fuller is hit.passage else hit.passage
                hits[place] = Hit(fuller, hit.score, (*hit.twins, other))
                break
        else:
            hits.append(Hit(passage, score))
            ends.append((head, tail))
    return hits[:limit]


def _fuller(first: Passage, second: Passage) -> Passage | None:
    """Of two near-duplicates, the one that has every sentence of the other."""
    one, other = first.text, second.text
    shorter, longer = sorted(map(len, (one, other)))
    least = int(max(CONTAINED * shorter, LEAST_SHARED * longer))
    if not LCSseq.similarity(one, other, score_cutoff=least):
        return None
    ours, theirs = _sentences(one), _sentences(other)
    shared, whole = (sum(map(len, sentences)) for sentences in (ours & theirs, ours | theirs))
    if shared < LEAST_SHARED * whole:
        return None
    if ours >= theirs and _names_subjects(first, of=second):
        return first
    return second if theirs >= ours and _names_subjects(second, of=first) else None


@lru_cache(maxsize=256)
def _sentences(text: str) -> set[str]:
    sentences = _END.split(_FILLER.sub("", fold(text)))
    return {_MARKS.sub("", sentence) for sentence in sentences} - {""}


def _names_subjects(passage: Passage, *, of: Passage) -> bool:
    """The same words under another drug's name are another statement."""
    ours, theirs = ("\n".join([p.document.title, *p.headings]) for p in (passage, of))
    if ours == theirs or not (unnamed := _named(theirs) - _named(ours)):
        return True
    return unnamed <= _named(passage.text)


def _named(text: str) -> set[int]:
    return {naming.term for naming in namings_in(text)}
