"""Text as the index sees it: Han characters and their pairs, stemmed words, and concepts.

Each is a number, its term, that is the same on every machine and needs no vocabulary.
"""

import re
import unicodedata
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from Stemmer import Stemmer

from governance.sources import Span
from knowledge.library.index import compiled
from knowledge.terms.table import Concept, ConceptKind, concepts, lookalikes, named_in
from knowledge.text.folding import fold

TERM_BITS = 39
HAN_BITS = 18  # Of one character. A pair has two, and anything else is a hash above them.
HASHED = 1 << TERM_BITS - 1
HAN_WORTH = 0.3  # What a character or a pair counts for, beside a word.
MEDICINES = frozenset({ConceptKind.DRUG, ConceptKind.HERB})

_HAN = ((0x3400, 0x9FFF), (0x20000, 0x323AF))
_NOT_HAN = "".join(f"{chr(first)}-{chr(last)}" for first, last in _HAN)
_WORD = re.compile(rf"\d+(?:\.\d+)?|[^\W_{_NOT_HAN}]+")
_STOP_WORDS = """a about an and any are as at be been but by can could did do does for from had has
    have how i if in into is it its me my of on or s should so such than that the their them then
    there these they this to was we were what when where which who why will with would you your"""
_STOP = frozenset(_STOP_WORDS.split())
# How people ask, as against what about. Documents seldom use these, so they would count as rare.
_ASKING = re.compile(
    r"请问|怎么[办样]?|怎样|如何|什么|哪[些个里种项]|多少|是否|可以|能不能|要不要|有没有|[吗呢啊的了是]"
    r"|\b(?:please|thanks?|hello|hi|dear|know|want|tell|need|like|get|help|find|am|she|he|her|his"
    r"|him|our|just|also|very|some|much|many|anything|regarding|information|question)\b"
)
# Of any illness at all: "Noonan syndrome for 3 months" is about Noonan alone.
_GENERAL = re.compile(
    r"综合[征症]|疾病|治疗|症状|[\d半一两三]+ ?个?(?:小时|天|周|月|年)"
    r"|\b(?:syndromes?|diseases?|treat\w*|symptoms?|(?:\d+ )?(?:hour|day|week|month|year)s?)\b"
)
# Such a section has all of a document's key words, and answers nothing.
_ASIDE = re.compile(
    r"(?i)[\W\d]*(references|bibliography|sources|(table of )?contents"
    r"|参考文献|来源|目\s*[录次])\W*"
)


class Terms(NamedTuple):
    """The terms of a text, each with the characters that it stands for."""

    terms: NDArray[np.int64]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]


class Naming(NamedTuple):
    """One mention of a concept: the concept's term, and the term of this very spelling."""

    concept: Concept
    term: int
    spelling: int
    span: Span


def terms_in(text: str) -> Terms:
    folded = fold(text)
    codes = np.frombuffer(folded.encode("utf-32-le", "replace"), np.uint32)
    words = [(term, *word.span()) for word in _WORD.finditer(folded) if (term := _term(word[0]))]
    han = compiled().characters_and_pairs(codes, _HAN, HAN_BITS)
    return Terms(*(np.concatenate([han, words]) if words else han).T)


def terms_asked(question: str) -> Terms:
    return terms_in(_ASKING.sub(lambda asking: " " * len(asking[0]), fold(question)))


def telling_terms(question: str) -> NDArray[np.int64]:
    """The words and pairs of characters that say what it is about."""
    terms = terms_asked(_GENERAL.sub(" ", fold(question))).terms
    return terms[terms >> HAN_BITS > 0]


def is_aside(heading: str) -> bool:
    return _ASIDE.fullmatch(heading) is not None


def is_han(terms: Any) -> Any:
    """Of one term, or of each in an array."""
    return terms < HASHED


def worth(terms: Any) -> Any:
    return 1 - (1 - HAN_WORTH) * is_han(terms)


def namings_in(text: str) -> list[Naming]:
    return [
        Naming(concept, *_naming(concept.id, text[start:end]), (start, end))
        for concept, (start, end) in named_in(text)
    ]


@cache
def kin() -> dict[str, list[int]]:
    """By a concept's id: its term, and those of every broader and narrower concept."""
    terms = {id_: _hashed(f"#{id_}") for id_ in concepts()}
    found = {id_: [term] for id_, term in terms.items()}
    for concept in concepts().values():
        for broader in concept.classes:
            found[concept.id].append(terms[broader])
            found[broader].append(terms[concept.id])
    return found


def highlights(question: str, text: str) -> list[Span]:
    """Where a text has the question's words, or another name for something that it names."""
    asked, found = terms_asked(question).terms, terms_in(text)
    if (asked >> HAN_BITS).any():  # A character by itself would light up half of any passage.
        asked = asked[asked >> HAN_BITS > 0]
    shared = np.isin(found.terms, asked)
    named = {naming.term for naming in namings_in(question)}
    spans = [naming.span for naming in namings_in(text) if naming.term in named]
    spans += zip(found.starts[shared].tolist(), found.ends[shared].tolist(), strict=True)
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined


@cache
def edition() -> str:
    """Changes with the table of concepts, and so with what is indexed."""
    names = [(concept.id, concept.names) for concept in concepts().values()]
    return blake2b(repr((names, lookalikes())).encode(), digest_size=4).hexdigest()


@lru_cache(maxsize=2**16)
def _term(word: str) -> int:
    if word in _STOP:
        return 0
    plain = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    return _hashed(Stemmer("english", 0).stemWord(plain))  # One cannot be shared among threads.


@lru_cache(maxsize=2**14)
def _naming(concept_id: str, spelling: str) -> tuple[int, int]:
    return _hashed(f"#{concept_id}"), _hashed(f"#{terms_in(spelling).terms.tolist()}")


def _hashed(name: str) -> int:
    return HASHED | int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) % HASHED
