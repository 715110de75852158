"""A quoted passage as the things that it lays down: a sentence, a list with its lead, or a row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from agents.checking.general.words import GROUPS, IF, Word, words_in
from knowledge.text.sentences import sentence_spans

_QUOTE = re.compile(r": “|：“")
_ROW = re.compile(r"(?:^|; (?:… )?)(?=(?P<first>[^,:;。]{1,40}): [^;]*?, [^,:]{1,40}: )")
_CELL = re.compile(r", (?=[^,:]{1,40}: )")
_BREAK = re.compile(r"[,，、;；:：•。]|\.(?!\d)|\b(?:and|or|but)\b|[但且或]", re.IGNORECASE)
_LISTING = re.compile(r"[\s,，、;；和及与或]*(?:(?:and|or)\s+)?")
_ALSO = re.compile(r" and (?:the |an? )?| ?并?且")
_SETTING = re.compile(r"\W*(?:with|for|in|at|once|on)\b|.*(?:的患者|的病人|的人)", re.IGNORECASE)


@dataclass(frozen=True, slots=True, eq=False)
class Clause:
    words: Sequence[Word]
    column: frozenset[str] = frozenset()  # In a table.
    is_condition: bool = False

    @property
    def keys(self) -> set[str]:
        return {word.key for word in self.words}


@dataclass(frozen=True, slots=True, eq=False)
class Laid:
    text: str
    clauses: Sequence[Clause]
    above: frozenset[str]  # What goes without saying: the title, the heading, the subject so far.
    heading: str
    is_row: bool = False

    @property
    def keys(self) -> set[str]:
        return {key for clause in self.clauses for key in clause.keys}


def quoted_in(source: str) -> tuple[str, str]:
    """The name of a source, and its own words."""
    *heading, quote = _QUOTE.split(source, maxsplit=1)
    return "".join(heading), quote.rstrip("”。.")


@lru_cache(maxsize=64)
def laid_down(source: str) -> list[Laid]:
    heading, quote = quoted_in(source)
    above = {word.key for word in words_in(heading) if not word.is_figure}
    if first := _ROW.search(quote):
        caption = quote[: first.start()]
        rows = re.split(rf"; (?:… )?(?={re.escape(first['first'])}: )", quote[first.end() :])
        above |= {word.key for word in words_in(caption) if not word.is_figure}
        return [
            Laid(r, list(_cells(r, len(rows))), frozenset(above), heading, is_row=True)
            for r in rows
        ]
    found, earlier = list[Laid](), list[Word]()
    for text in _sentences(quote):
        sorts = {word.sort for word in words_in(text)}
        subject = {w.key for w in earlier if w.key[0] == "#" and w.sort not in sorts}
        subject |= (
            {w.key for w in words_in(found[-1].text)[:2] if w.key.isalpha()} if found else set()
        )
        found.append(Laid(text, clauses_of(text), frozenset(above | subject), heading))
        earlier = [*(word for word in earlier if word.sort not in sorts), *words_in(text)]
    return found


def clauses_of(text: str) -> list[Clause]:
    """Names in a list stay together, since one verb serves them all."""
    groups: list[list[Word]] = []
    for word in words_in(text):
        last = groups[-1][-1] if groups else None
        between = text[last.end : word.start] if last else ""
        is_listed = last and last.key[0] == "#" and last.sort == word.sort
        is_broken = _BREAK.search(between) and not (is_listed and _LISTING.fullmatch(between))
        opens = word.key == IF and text[word.start] not in "时者"
        closed = last and last.key == IF and text[last.start] in "时者"
        if not groups or is_broken or opens or closed:
            groups.append([])
        groups[-1].append(word)
    clauses, start = list[Clause](), 0
    for group in groups:
        goes_on = (
            clauses and clauses[-1].is_condition and _ALSO.fullmatch(text, start, group[0].start)
        )
        is_condition = bool(goes_on) or _is_condition(group, text[start : group[-1].end + 4])
        clauses.append(Clause(group, is_condition=is_condition))
        start = group[-1].end
    return clauses


def _is_condition(words: Sequence[Word], text: str) -> bool:
    has_figure = any(word.is_figure for word in words)
    if all(word.key in GROUPS for word in words) or any(word.key == IF for word in words):
        return True
    return has_figure and bool(_SETTING.match(text))


def _sentences(quote: str) -> Iterator[str]:
    """A semicolon parts two rules. An item stays with the lead of its list."""
    held = ""
    for start, end in sentence_spans(quote):
        if held and not quote.startswith("•", start):
            yield from [held] if "•" in held else re.split("[;；]|…", held)
            held = ""
        held += quote[start:end] + " "
    yield from [held] if "•" in held else re.split("[;；]|…", held)


def _cells(row: str, rows: int) -> Iterator[Clause]:
    """The first is the condition of all the others, unless it names the only drug in sight."""
    for place, cell in enumerate(_CELL.split(row)):
        name, _, value = cell.rpartition(": ")
        column = frozenset(word.key for word in words_in(name))
        for clause in clauses_of(value):
            is_understood = rows == 1 and all(word.sort == "#drug" for word in clause.words)
            is_key = not place and not is_understood
            yield Clause(clause.words, column, is_condition=is_key or clause.is_condition)
