"""What the habits of charts imply: "stopped (cough)" gives a reason, and "the lungs" are two."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agents.checking.implied import named, quality
from knowledge.text.grammar import AILMENTS, HEADS, Mood, Role
from knowledge.text.lexicon import meaning_of
from knowledge.text.tokens import Token

_PAIRS = frozenset(
    {"lungs", "kidneys", "legs", "arms", "hands", "feet", "knees", "ankles", "eyes", "pupils"}
)
_CONTROLLED = {"blood_pressure": "hypertension", "glucose": "diabetes"}
_REASON = re.compile(r"(?:\(|（|因为?|\bfor|\bbecause of|\bowing to) ?$")
_ACCOMPANIED = re.compile(r"[,，]伴[^,，;；。\d一二两三四五六七八九十半数今昨]+(?=[,，;；。]|$)")
_YET = re.compile(r"\byet\b|尚未|还没|还未")
_BEGUN = Mood.CURRENT | Mood.ENDED | Mood.INTENDED
_NEAR = 6  # Tokens.


def implied_by_habit(tokens: Sequence[Token]) -> Iterator[Token]:
    for at, token in enumerate(tokens):
        if token.text in _PAIRS and not token.side_nearby:
            yield from _on_both_sides(token)
        elif token.key in ("good", "poor", "at_goal"):
            yield from _as_its_test_is(token)
        elif token.key == "cannula":
            yield named("oxygen_therapy", token)
        elif token.key in ("stop", "hold"):
            yield from _reason(_in_its_sentence(token, tokens[max(at - _NEAR, 0) : at + _NEAR]))
        elif token.key == "worsened" and token.within.startswith("伴", token.end):
            yield from _for_as_long(token, _in_its_sentence(token, tokens[at : at + 2 * _NEAR]))
        elif token.amount and token.amount.is_duration:
            yield from _with_what_accompanies(token, tokens[at + 1 : at + _NEAR])
        elif token.text in ("1", "2", "3", "4") and token.within.startswith("+", token.end):
            yield from [quality("positive", token, token.owners)] if token.owners else ()
    for effect, cause in pairwise(tokens):
        if effect.role in AILMENTS and cause.role in AILMENTS and effect.within == cause.within:
            is_from = cause.within[effect.end : cause.start] == " from "
            yield from [_cause(cause)] if is_from else ()


def not_yet(claimed: Token, witnesses: Sequence[Token]) -> list[Token]:
    """A procedure that is only planned has not been done yet, which is less than "not at all"."""
    is_denied = claimed.role is Role.PROCEDURE and Mood.NEGATED in claimed.mood
    if not (
        is_denied and _YET.search(claimed.within, max(claimed.start - 30, 0), claimed.end + 30)
    ):
        return []
    if any(t.mood & _BEGUN or Mood.PLANNED not in t.mood for t in witnesses):
        return []
    return [witness.but(mood=Mood.NEGATED) for witness in witnesses]


def _in_its_sentence(token: Token, others: Sequence[Token]) -> list[Token]:
    return [t for t in others if t.sentence == token.sentence and t.within == token.within]


def _on_both_sides(pair: Token) -> Iterator[Token]:
    both = meaning_of("both")
    yield pair.but(sense=both, owners=())
    for token in pair.cell.tokens if pair.cell else ():
        if token.role in HEADS and not token.side_nearby:
            yield token.but(side=both, side_nearby=both)


def _as_its_test_is(control: Token) -> Iterator[Token]:
    """Hypertension is as well controlled as the blood pressure."""
    for owner in control.owners:
        if disease := _CONTROLLED.get(owner.key):
            yield control.but(owners=(named(disease, owner),))


def _reason(near: Sequence[Token]) -> Iterator[Token]:
    for token in near:
        is_given = _REASON.search(token.within, max(token.start - 12, 0), token.start)
        if is_given and token.role not in (Role.DATE, Role.AMOUNT, Role.DRUG):
            yield _cause(token)


def _cause(like: Token) -> Token:
    """Its limit is the one thing that it can give as a cause."""
    mood = like.mood & (Mood.DOUBTED | Mood.NEGATED)
    return like.but(sense=meaning_of("cause"), mood=mood, owners=(), limits=(like,))


def _for_as_long(worse: Token, onward: Sequence[Token]) -> Iterator[Token]:
    """The week of 气促1年，加重伴水肿1周 is also that of the worsening."""
    for token in onward:
        if token.amount and token.amount.is_duration:
            if not re.search("[,，;；]", token.within[worse.end : token.start]):
                yield token.but(owners=worse.owners, cell=worse.cell)
            return


def _with_what_accompanies(duration: Token, onward: Sequence[Token]) -> Iterator[Token]:
    """The days of 头痛3天，伴恶心 are also those of the nausea, which has none of its own."""
    if clause := _ACCOMPANIED.match(duration.within, duration.end):
        for token in _in_its_sentence(duration, onward):
            if token.role in AILMENTS and token.end <= clause.end():
                yield duration.but(owners=(token,), cell=token.cell)
