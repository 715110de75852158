"""The words on either side of a token, small ones included, for rules that turn on word order."""

import re
from collections.abc import Iterable
from functools import lru_cache

from knowledge.text.folding import fold
from knowledge.text.reading import read
from knowledge.text.tokens import Token


def beside(token: Token) -> list[Token]:
    """Its whole cell."""
    return token.cell.tokens if token.cell else []


def before(token: Token) -> list[Token]:
    """In its cell, nearest first."""
    return [word for word in reversed(beside(token)) if word.end <= token.start]


def after(token: Token) -> list[Token]:
    return [word for word in beside(token) if word.start >= token.end]


def between(first: Token, second: Token) -> str:
    """What reading has passed over: "of", "by", 了."""
    return fold(first.within[first.end : second.start]).strip()


def lead_in(token: Token) -> str:
    return fold(token.within[max(token.start - 60, token.sentence) : token.start])


def lead_out(token: Token) -> str:
    return fold(token.within[token.end : token.end + 20])


def sentence_of(token: Token) -> str:
    """As much of it as is near."""
    return lead_in(token) + token.text + re.split(r"[.;。；]", lead_out(token))[0]


def words_of(tokens: Iterable[Token]) -> list[Token]:
    """With the verbs, cues and marks that reading keeps only in cells."""
    cells = dict.fromkeys(token.cell for token in tokens if token.cell)
    return [word for cell in cells for word in cell.tokens]


def is_repeated(word: Token, by: Token) -> bool:
    """Whether the text that `by` is from has the word too, anywhere."""
    return not word.needs.isdisjoint(_keys_in(by.within))


@lru_cache(maxsize=32)
def _keys_in(text: str) -> frozenset[str]:
    return frozenset().union(*(token.keys for token in read(text)))
