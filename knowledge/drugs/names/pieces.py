"""An order cut into pieces, each the longest that anything explains. Nothing is skipped."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from knowledge.drugs.names.amounts import Amount, Measure, amount_at, counted_frequency_at
from knowledge.drugs.names.index import Entry, Names
from knowledge.drugs.names.shipped import PATENT
from knowledge.drugs.names.spelling import TOKEN
from knowledge.drugs.names.words import Role, Word, words
from knowledge.text.folding import is_han

_BRACKETS = re.compile(r"[(\[【<][^()\[\]【】<>]*[)\]】>]")
_MAY_COUNT = re.compile(
    r"[\d.零一二两三四五六七八九十半每分日]|q$"
    r"|(?:every|in|on[ec]e?|tw\w+|three|f[oi]\w+|six|seven|ten|half)$"
)
_UNKNOWN, _SIGN = Word(Role.UNKNOWN), Word(Role.FILLER)


@dataclass(slots=True)
class Piece:
    role: Role
    text: str
    start: int
    end: int
    is_aside: bool  # In brackets.
    meaning: str = ""
    entry: Entry | None = None
    amount: Amount | None = None

    def touches(self, other: "Piece") -> bool:
        return self.end == other.start or other.end == self.start


def pieces_of(text: str, names: Names) -> list[Piece]:
    """The text is in its plain spelling."""
    found = list(TOKEN.finditer(text))
    tokens, starts = [token[0] for token in found], [token.start() for token in found]
    asides = [aside.span() for aside in _BRACKETS.finditer(text)]
    pieces: list[Piece] = []
    at = 0
    while at < len(tokens):
        start = starts[at]
        name = names.entries.at(tokens, at)
        if name and name[1] - at > 1 and _ends_in_amount(text, starts[name[1] - 1]):
            name = names.entries.at(tokens[: name[1] - 1], at)
        readings: list[tuple[Entry | Word | Amount, int]] = [
            (hit[0], found[hit[1] - 1].end()) for hit in (words().at(tokens, at), name) if hit
        ]
        if _MAY_COUNT.match(tokens[at]):
            readings += filter(None, (counted_frequency_at(text, start), amount_at(text, start)))
        unread = _UNKNOWN if tokens[at][-1].isalnum() else _SIGN
        value, end = max(readings, key=lambda each: each[1], default=(unread, found[at].end()))
        at = bisect_left(starts, end)
        end = max(end, found[at - 1].end())
        is_aside = bool(asides) and any(first < start < last for first, last in asides)
        _add(pieces, _piece(value, text[start:end], start, is_aside))
        pieces += _form_within(pieces[-1]) if pieces[-1].entry else ()
        if pieces[-1].role is Role.SALT and _is_abbreviation(pieces[-3:], text):
            pieces[-1].role = Role.UNKNOWN
    return pieces


def _ends_in_amount(text: str, last: int) -> bool:
    """The brand "Tylenol 3" has codeine in it, and "Tylenol 3 tablets" has none."""
    found = amount_at(text, last) if text[last].isdigit() and text[last - 1] == " " else None
    return found is not None and found[0].measure is not Measure.BARE


def _is_abbreviation(last: list[Piece], text: str) -> bool:
    """A salt follows its drug after a space. In "butalbital-acet" it is the start of a drug."""
    *before, piece = last
    is_linked = text[piece.start - 1 : piece.start] in ("-", "/")
    return is_linked and piece.text.isascii() and all(p.role is not Role.SALT for p in before)


def _form_within(name: Piece) -> list[Piece]:
    """A patent medicine's name ends in its form."""
    if name.entry and name.entry.parts and PATENT in name.entry.parts[0].classes:
        for at in range(2, len(name.text)):
            word = words().values.get(" ".join(name.text[at:]))
            if word and word.role is Role.FORM:
                return [_piece(word, name.text[at:], name.start + at, name.is_aside)]
    return []


def _piece(value: Entry | Word | Amount, text: str, start: int, is_aside: bool) -> Piece:
    place = (text, start, start + len(text), is_aside)
    if isinstance(value, Entry):
        return Piece(Role.NAME, *place, entry=value)
    if isinstance(value, Amount):
        return Piece(Role.AMOUNT, *place, amount=value)
    return Piece(value.role, *place, meaning=value.meaning)


def _add(pieces: list[Piece], piece: Piece) -> None:
    """Unknown characters side by side are one word."""
    last = pieces[-1] if pieces else piece
    is_run = last.role is piece.role is Role.UNKNOWN and last.end == piece.start
    if is_run and is_han(last.text[-1]) and is_han(piece.text[0]):
        last.text, last.end = last.text + piece.text, piece.end
    else:
        pieces.append(piece)
