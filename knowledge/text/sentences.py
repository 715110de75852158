"""Where sentences begin and end, and which language they are in."""

import re
from collections.abc import Iterator

from governance.sources import Span
from knowledge.facts import Language

_CLOSERS = "”’\"')）」』】"
_END = re.compile(
    rf"[\n\r\u2028\u2029]|[。！!]++[{_CLOSERS}]*+"
    rf"|(?<![(（?？])(?!(?<!\S)\?[A-Za-z])[?？]++(?![，,、;；。)）])[{_CLOSERS}]*+"
    rf"|(?P<stop>(?<!\.)\.++)[{_CLOSERS}]*+(?=\s|[\u3400-\u9fff]|$)"
)
_NEVER_LAST = re.compile(
    r"(?<![a-z])(?:dr|mr|mrs|prof|vs|approx|e\.g|i\.e|st|fig|(?-i:Ms))$", re.IGNORECASE
)
_SOMETIMES_LAST = re.compile(
    r"(?<![a-z0-9])(?:[a-z]|no|etc|ref|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r" ?[a-z0-9(]")
_LIST_NUMBER = re.compile(r"(?:^|[;；])\s{0,9}\d{1,2}$|[\u3400-\u9fff)）] [2-9]$|\D[:：]\s{0,9}1$")
_LOOK_BACK = 12
_HAN = re.compile(r"[\u3400-\u9fff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{3,}")


def sentence_spans(text: str) -> list[Span]:
    """Trimmed spans. A line break always ends a sentence; "1." stays with what it numbers."""
    spans = []
    for start, end in _pieces(text):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for mark in _END.finditer(text):
        if not mark["stop"] or _is_full_stop(text, start, mark):
            yield start, mark.end()
            start = mark.end()
    yield start, len(text)


def _is_full_stop(text: str, start: int, mark: re.Match[str]) -> bool:
    before = text[max(start, mark.start() - _LOOK_BACK) : mark.start()]
    if _NEVER_LAST.search(before) or _LIST_NUMBER.search(before):
        return False
    return not (_SOMETIMES_LAST.search(before) and _GOES_ON.match(text, mark.end()))


def language_of(text: str) -> Language:
    """Chinese prose is full of Latin abbreviations, so a little Han outweighs them."""
    return "zh" if len(_HAN.findall(text)) > len(_LATIN_WORD.findall(text)) / 2 else "en"
