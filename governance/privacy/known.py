"""Finding identifiers that are known, in whatever way a text spells them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import pairwise

from anyascii import anyascii

from governance.privacy import chinese, chinese_words, english, english_words, numbers
from governance.privacy.clinical import is_finding
from governance.privacy.identifiers import Found, Identifier, Kind
from governance.privacy.spelling import HAN, UNSEEN, is_han, plain

GAP = r"(?:[^\w\0;。]|_){0,3}"  # Between the characters of a long number or an address.
SHORTEST_NUMBER = 4  # Fewer digits are a dose or a result, unless a label says otherwise.
LONG_NUMBER = 7
LONGEST = 200
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
# As surnames, where that is not the character's usual reading; and ü as passports spell it.
READINGS = {
    "曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "查": "zha", "朴": "piao",
    "乐": "yue", "缪": "miao", "覃": "qin", "翟": "zhai", "盖": "ge", "卜": "bu", "薄": "bo",
    "都": "du", "吕": "lv lyu",
}  # fmt: skip
_NOT_A_CHARACTER = re.compile(r"[\W_]+")
_IS_HAN = re.compile(f"[{HAN}]")


class Text:
    """Most that is known is not in a text, which a search of its bare characters shows at once."""

    def __init__(self, spelled: str) -> None:
        self.spelled, self.lower = spelled, spelled.lower()
        self._bare = _bare(self.lower)

    def spans(self, words: str, gap: str) -> Iterator[tuple[int, int]]:
        """Not within a longer word or number."""
        bare = _bare(words)
        if bare and bare in self._bare:
            for found in re.finditer(gap.join(bare), self.lower):
                start, end = found.span()
                if not (self._joins(start - 1, start) or self._joins(end - 1, end)):
                    yield start, end

    def _joins(self, left: int, right: int) -> bool:
        pair = self.lower[left : right + 1] if left >= 0 else ""
        return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())


def occurrences(spelled: str, known: Iterable[Identifier]) -> Iterator[Found]:
    text = Text(spelled)
    for each in known:
        value = plain(each.text).lower().strip()[:LONGEST]
        for start, end in _spans(text, value, each):
            yield Found(start, end, each.kind)


def _spans(text: Text, value: str, known: Identifier) -> Iterator[tuple[int, int]]:
    if known.kind is Kind.NAME:
        yield from _name(text, value, is_whole_only=known.is_whole_only)
    elif known.kind is Kind.PHONE:
        digits = re.sub(r"\D", "", re.split(r"x|ext|转", value)[0])
        local = (digits[-length:] for length in (11, 10, 8, 7))  # Less its country or its area.
        for spelling in {value, digits, *local}:
            yield from _number(text, spelling)
    elif known.kind is Kind.ID:
        for spelling in {value, re.sub(r"^[a-z]*[ -]?0*(?=\d{5})", "", value)}:
            yield from _number(text, spelling)
    elif known.kind is Kind.BIRTH:
        yield from _birth(text, value)
    elif value.isdigit():
        yield from _number(text, value)
    elif len(value) > 1:
        for spelling in {value, re.sub(r"(?<=..)[市区县镇]$", "", value)}:
            yield from (span for span in text.spans(spelling, GAP) if _is_proper(text, *span))


def _number(text: Text, value: str) -> Iterator[tuple[int, int]]:
    if len(bare := _bare(value)) >= LONG_NUMBER:
        yield from text.spans(value, GAP)
    elif len(bare) >= SHORTEST_NUMBER or (len(bare) > 2 and not bare.isdigit()):
        for start, end in text.spans(value, GAP if bare != value else rf"[ {UNSEEN}-]?"):
            if not (bare.isdigit() and numbers.is_measure(text.lower, start, end)):
                yield start, end


def _birth(text: Text, value: str) -> Iterator[tuple[int, int]]:
    yield from text.spans(value, GAP) if len(value) > len("1958-04") else ()
    with suppress(ValueError):
        born = date.fromisoformat(value)
        day, year = rf"0?{born.day}(?:st|nd|rd|th)?", rf"(?:{born.year}|{born.year % 100:02})"
        month, mark = (
            rf"(?:0?{born.month}|{MONTHS[born.month - 1]}[a-z]*)",
            r"(?: of |[ ,./-]{1,2})",
        )
        spellings = (
            rf"{born.year} ?[年./-] ?0?{born.month} ?[月./-] ?{day}(?: ?[日号])?",
            rf"{born.year % 100:02}年0?{born.month}月{day}[日号]",
            rf"{day}{MONTHS[born.month - 1]}{year}",
            rf"(?:{month}{mark}{day}|{day}{mark}{month}){mark}{year}",
        )
        pattern = rf"(?<![\d.])(?:{'|'.join(spellings)})(?!\d)"
        yield from (found.span() for found in re.finditer(pattern, text.lower))


def _name(text: Text, value: str, *, is_whole_only: bool) -> Iterator[tuple[int, int]]:
    for name in re.findall(f"[{HAN}](?:[ ·]*[{HAN}])*", value):
        yield from _chinese_name(text, name, is_whole_only=is_whole_only)
    parts = english.parts_of(_IS_HAN.sub(" ", value))
    bare = [part.rstrip("0123456789") for part in parts]  # Synthea ends each name in a number.
    orders = (parts, bare, bare[-1:] + bare[:-1], bare[:1] + bare[1:][-1:]) if parts[1:] else ()
    for whole in {" ".join(order) for order in (*orders, *pairwise(bare))}:
        yield from text.spans(whole, rf"[ ,^{UNSEEN}'.-]{{0,2}}")
    if len(parts) == 1 or not is_whole_only:
        for part in {*parts, *bare}:
            spans = text.spans(part, rf"[{UNSEEN}']?") if part[1:] else ()
            yield from (span for span in spans if _is_proper(text, *span))


def _chinese_name(text: Text, name: str, *, is_whole_only: bool) -> Iterator[tuple[int, int]]:
    whole = chinese.without_title(_bare(name))
    surname, given = chinese_words.split(whole)
    yield from text.spans(whole, rf"[ \n{UNSEEN}·.-]{{0,2}}") if whole[1:] else ()
    if is_whole_only or not whole[1:]:
        return
    for part in {given, *name.split("·"), surname}:
        spans = text.spans(part, " ?") if part[1:] else ()
        yield from (s for s in spans if not is_finding(part) or chinese.is_meant(text.spelled, *s))
    if len(given) == 1:
        yield from text.spans(f"小{given}", "") if chinese_words.is_new(f"小{given}") else ()
        yield from text.spans(f"阿{given}", "") if chinese_words.is_new(f"阿{given}") else ()
    yield from chinese.titled(text.spelled, surname)
    personal = anyascii(given).lower()
    families = (anyascii(surname).lower(), *READINGS.get(surname, "").split())
    wholes = (whole for family in families for whole in (family + personal, personal + family))
    for spelling in (*wholes, personal if given[1:] else ""):
        yield from (s for s in text.spans(spelling, r"[ ,'-]{0,2}") if _is_proper(text, *s))


def _is_proper(text: Text, start: int, end: int) -> bool:
    """For Mrs White, "white cells" stay as they are, and for Mr Foley, "Foley catheter"."""
    word = text.spelled[start:end]
    if is_han(word[0]) or not word.isalpha():
        return True
    if english.is_clinical(text.spelled, start, end):
        return False
    is_everyday = english_words.is_everyday(word.lower()) or len(word) < 3
    return not (is_everyday and word.islower()) or english.follows_title(text.spelled, start)


def _bare(text: str) -> str:
    return _NOT_A_CHARACTER.sub("", text)
