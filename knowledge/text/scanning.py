"""Text into tokens: at each place the longest date, known phrase, frequency or amount."""

import re
from functools import cache

from governance.sources import Span
from knowledge.text import numerals
from knowledge.text.dates import MONTH_NAMES, date_at
from knowledge.text.folding import is_han
from knowledge.text.frequencies import frequency_at
from knowledge.text.grammar import Role
from knowledge.text.lexicon import Sense, lexicon, unlisted
from knowledge.text.quantities import COMPARATORS, amount_at
from knowledge.text.tokens import LETTERS, Token, amount_token, date_token

_START = re.compile(r"[A-Za-z]+|\d+|->|-(?=\d)|[^\s-]")
_MARKS = {
    mark: Sense(role)
    for marks, role in ((",，", Role.COMMA), (";", Role.SEMICOLON), (":=", Role.COLON))
    for mark in marks
} | {"->": Sense(Role.BREAK)}
# The pieces, other than digits, with which a date, a frequency or an amount can begin.
_MAY_COUNT = frozenset(
    [
        *"-.每隔半上下凌晚ⅰⅱⅲⅳⅴ",
        *numerals.CHINESE_DIGITS,
        *numerals.WORDS,
        *MONTH_NAMES,
        *(_START.findall(spelling)[0] for spelling in COMPARATORS),
        *("in", "within", "q", "every", "once", "twice"),
    ]
)
# A tumour's stage, a scale, a vertebra or a lead: pT2N1M0, PHQ-9, L4/5, V1-V4.
_CODE = re.compile(
    r"(?:y?p|c)?(t[\dx][a-d]?n[\dx][a-c]?(?:m[\dx][a-c]?)?)(?![a-z\d])"
    r"|([a-z]{2,6}-\d\d?)(?![\d.]\d|\d|[ -]?(?:day|week|month|year|mg))"
    r"|([ctlsvg])(\d\d?)(?:(?:[-/~]| to | through |至|到)\3?(\d\d?))?(?![.\d]\d|\d)"
)
_AGE_AND_SEX = re.compile(
    r"(?:^|(?<=: )|(?<=[Aa] ))([1-9]\d?(?= ?y)|[1-9]\d) ?(yo |y/o |y\.o\. )?([MF])\b(?(2)|(?![./]))"
)
_PREFIXED = re.compile(r"(?:non|un)(.{4,})")


def scan(text: str) -> list[Token]:
    folded, tokens, at = text.lower(), list[Token](), 0
    phrase_at = lexicon().at
    while piece := _START.search(text, at):
        (start, at), word = piece.span(), piece[0].lower()
        meaning, end = (word != "-" and phrase_at(text, start)) or (None, 0)
        if (word in _MAY_COUNT or word.isdecimal()) and (
            found := _counted(text, folded, start, end)
        ):
            tokens += found
            at = found[-1].end
        elif meaning:
            tokens += _meant(meaning, text, start, end)
            at = end
        elif code := _CODE.match(folded, start):
            tokens.append(Token(Sense(Role.UNKNOWN, f"?{code.groups()}"), *code.span(), code[0]))
            at = code.end()
        elif tokens and (both := _parted_again(text, tokens[-1], start)):
            tokens[-1:] = both
            at = both[-1].end
        else:
            tokens += _unlisted(word, (start, at))
    return tokens


def _counted(text: str, folded: str, start: int, beyond: int) -> list[Token]:
    """The longest reading that has a number in it, if it ends beyond the known phrase."""
    if person := _AGE_AND_SEX.match(text, start):
        words = f"{person[1]} years old {'male' if person[3] == 'M' else 'female'}"
        return [Token(t.sense, *person.span(), person[0], t.amount) for t in scan(words)]
    date, often = date_at(folded, start), frequency_at(folded, start)
    amount = amount_at(folded, start)
    end = max(date[1] if date else 0, often[1] if often else 0, amount[1] if amount else 0)
    if end <= beyond:
        return []
    if date and date[1] == end:
        return [date_token(date[0], (start, end), folded[start:end])]
    if often and often[1] == end:
        return [Token(often[0], start, end, folded[start:end])]
    return [amount_token(amount[0], (start, end), folded[start:end])] if amount else []


def _parted_again(text: str, last: Token, start: int) -> list[Token]:
    """已开始 is 已 and 开始, though 已开 is the longer word to begin with."""
    if last.end != start or len(last.text) < 2 or not is_han(text[start]):
        return []
    first, second = lexicon().at(text[: start - 1], last.start), lexicon().at(text, start - 1)
    if not (first and second and first[1] == start - 1 and second[1] > start):
        return []
    return [
        *_meant(first[0], text, last.start, start - 1),
        *_meant(second[0], text, start - 1, second[1]),
    ]


def _meant(meaning: Sense | str, text: str, start: int, end: int) -> list[Token]:
    words = text[start:end].lower()
    if isinstance(meaning, Sense):
        return [Token(meaning, start, end, words)]
    return [Token(token.sense, start, end, words, token.amount) for token in _spelled_out(meaning)]


@cache
def _spelled_out(words: str) -> list[Token]:
    return scan(words)


def _unlisted(piece: str, span: Span) -> list[Token]:
    if piece in _MARKS:
        return [Token(_MARKS[piece], *span, piece)]
    if not piece.isascii():
        return [Token(LETTERS, *span, piece)] if piece.isalnum() or piece == "\ufffd" else []
    if not piece.isalnum():
        return []
    sense = unlisted(piece)
    rest = _PREFIXED.fullmatch(piece) if sense.role is Role.UNKNOWN else None
    if rest and lexicon().at(rest[1], 0):  # "Nontender".
        return [Token(token.sense, *span, piece) for token in scan(f"non {rest[1]}")]
    return [Token(sense, *span, piece)]
