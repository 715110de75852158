"""Whether an English word is a name: the census's lists, weighed against a spelling dictionary."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path

from governance.privacy.spelling import any_of, listed

RARE = 0.0004  # Per cent of people, where the census rounds a name's share to nothing.
COMMON = 0.004
FREQUENT = 0.02  # Above this, an eponym by itself is more likely a person: Murphy, but not Foley.
# A name's share of people, to the word's count in the dictionary's corpus. Baker and Amber are
# above this, and Brown and Rose below.
MOSTLY_A_NAME = 5e-5
OBSCURE = 300  # A count at which a word in the dictionary is as likely a name as anything else.
_MEDICAL = re.compile(rf"{any_of('english', 'medical endings')}s?$")


class Sort(Enum):
    NAME = auto()  # Johnson.
    EITHER = auto()  # Brown, Foley.
    UNKNOWN = auto()  # Oyelaran, or the brand of a new drug.
    WORD = auto()


@dataclass(frozen=True, slots=True)
class Lists:
    given: dict[str, float]  # Per cent of men or of women.
    family: dict[str, float]
    counts: dict[str, int]


@cache
def lists() -> Lists:
    import names
    from spellchecker import SpellChecker

    def shares(*files: str) -> dict[str, float]:
        rows = (line.split() for file in files for line in Path(file).read_text().splitlines())
        ranked = sorted((float(share) or RARE, name.lower()) for name, share, *_ in rows)
        return {name: share for share, name in ranked}

    given = shares(names.FILES["first:male"], names.FILES["first:female"])
    given = dict.fromkeys(words("given names"), COMMON * 10) | given
    return Lists(given, shares(names.FILES["last"]), SpellChecker().word_frequency.dictionary)


@cache
def words(*headings: str) -> frozenset[str]:
    return frozenset(word.lower() for each in headings for word in listed("english")[each])


def share_of(word: str) -> float:
    return max(lists().given.get(word, 0), lists().family.get(word, 0))


def is_given(word: str) -> bool:
    return word.split("-")[0] in lists().given


def is_everyday(word: str) -> bool:
    is_usual = lists().counts.get(word, 0) > OBSCURE * 30 or word in words("plain", "also names")
    return is_usual and sort_of(word) is not Sort.NAME


def is_plain(word: str) -> bool:
    """Somebody has it for a name, but hardly anybody: Kidney, People."""
    return lists().counts.get(word, 0) > OBSCURE * 10 and share_of(word) < COMMON / 2


def sort_of(word: str) -> Sort:
    """Of a word in lower case."""
    if word in words("plain"):
        return Sort.WORD
    if word in words("also names") or (word in words("eponyms") and share_of(word) < FREQUENT):
        return Sort.EITHER
    if "-" in word:
        sorts = {sort_of(part) for part in word.split("-")}
        return next(s for s in (Sort.WORD, Sort.NAME, Sort.UNKNOWN, Sort.EITHER) if s in sorts)
    word = word.replace("'", "")
    share, count = share_of(word), lists().counts.get(word, 0)
    if share >= count * MOSTLY_A_NAME and share:
        return Sort.NAME
    if share > RARE or (share and count < OBSCURE * 10):
        return Sort.EITHER
    return Sort.WORD if count > OBSCURE or _MEDICAL.search(word) else Sort.UNKNOWN
