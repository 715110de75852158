"""Plans with no word for one: "Repeat echo", 3个月后复查CT, "resume it once bleeding stops"."""

import re
from collections.abc import Sequence

from knowledge.text.clauses import Phrase
from knowledge.text.grammar import AILMENTS, CONTENT, Mood, Role
from knowledge.text.tokens import Token

_PAST_TENSE = re.compile(
    r"(?<!\bis )(?<!\bare )(?<!\bbe )(?<!\bbeing )\b(?:(?!bed|red|need|bleed|feed)[a-z]+ed|given)\b"
    r"|\b(?:was|were|had|took|gave|did|got|began|underwent|ago)\b"
    r"|[予曾了经已]|期间|入院后|住院|[天周月年]前"
)
_ERRANDS = frozenset(
    {"repeat", "recheck", "check", "obtain", "order", "get", "send", "schedule", "arrange", "book"}
    | {"perform", "request", "consult", "refer", "transfuse", "remove", "复查", "复测", "完善"}
)
_ORDERS = frozenset({"start", "begin", "add", "resume", "restart", "stop", "hold", "discontinue"})
_LEADS = _ERRANDS | _ORDERS
_LATER = frozenset({"once", "when", "after", "if"})
_ACTS = frozenset({Role.PROCEDURE, Role.TEST})


def mark_tense(tokens: Sequence[Token], sentence: str) -> None:
    if _PAST_TENSE.search(sentence.lower()):
        for token in tokens:
            token.mood = Mood.NARRATED


def find_plans(clauses: Sequence[Sequence[Phrase]]) -> None:
    rows = [[t for phrase in clause for t in phrase.openers + phrase.tokens] for clause in clauses]
    for at, row in enumerate(rows):
        if not any(t.text in _LEADS or t.amount or t.key == "as_needed" for t in row):
            continue
        following = rows[at + 1] if at + 1 < len(rows) else []
        if mood := _unspoken(row, following) or _if_need_be(row):
            for token in row:
                token.mood |= mood if token.role in CONTENT else Mood.PLAIN


def _unspoken(row: Sequence[Token], following: Sequence[Token]) -> Mood:
    words = _after_label(row)
    if not words:
        return Mood.PLAIN
    first, is_ahead = words[0].text, any(t.amount and t.amount.ahead for t in words)
    if any(t.amount and t.amount.is_duration for t in words) and any(
        t.key == "removed" for t in words
    ):
        is_listed = any(Mood.PLANNED in token.mood for token in following)  # 术后7天拆线，门诊复诊.
        is_told = any(token.mood & (Mood.NARRATED | Mood.DONE) for token in words)
        return (
            Mood.PLANNED | Mood.INTENDED if (is_ahead or is_listed) and not is_told else Mood.PLAIN
        )
    if first in _ORDERS and (is_ahead or any(t.text in _LATER for t in words)):
        return Mood.PLANNED | Mood.PROPOSED
    if not (is_ahead or first in _ERRANDS) or _has_result(
        words[1:] if first in _ERRANDS else words
    ):
        return Mood.PLAIN
    is_past = Mood.NARRATED in words[0].mood
    if is_ahead and any(t.key == "recheck" or (t.role in _ACTS and not is_past) for t in words):
        return Mood.PLANNED | Mood.PROPOSED
    is_reported = not first.isascii() and _has_result(following) and not _is_errand(following)
    if first in _ERRANDS and not is_past and not is_reported:
        return Mood.PLANNED | Mood.PROPOSED | Mood.INTENDED
    return Mood.PLAIN


def _if_need_be(row: Sequence[Token]) -> Mood:
    """A drug can be prescribed "as needed". An operation or a new drug is then only foreseen."""
    if any(token.key == "as_needed" for token in row):
        is_a_drug = any(t.role is Role.DRUG and Mood.STARTED not in t.mood for t in row)
        is_new = any(t.role in (Role.DRUG, *_ACTS) for t in row) and not is_a_drug
        return Mood.PLANNED | Mood.PROPOSED if is_new and not _is_prescribed(row) else Mood.PLAIN
    return Mood.PLAIN


def _is_prescribed(row: Sequence[Token]) -> bool:
    return any(token.role is Role.DRUG for token in row) and row[-1].key == "as_needed"


def _after_label(row: Sequence[Token]) -> Sequence[Token]:
    """The words from the first that could be an order: in "Anaemia: check ferritin", the second."""
    for at, token in enumerate(row[:6]):
        leads = not at or row[at - 1].role in (Role.COLON, Role.COMMA, Role.SEMICOLON, Role.AND)
        if leads and token.text in _LEADS:
            return row[at:]
    return row


def _is_errand(row: Sequence[Token]) -> bool:
    return any(token.text in _ERRANDS or Mood.PLANNED in token.mood for token in row)


def _has_result(row: Sequence[Token]) -> bool:
    for before, token in zip([None, *row], row, strict=False):
        if token.amount and not token.amount.is_duration and token.amount.unit.dimension != "u":
            return True
        if token.role in (Role.QUALITY, Role.COLON) or token.sense.casts & (
            Mood.DONE | Mood.NEGATED
        ):
            return True
        if token.role in AILMENTS and before and not token.text.isascii():
            return True
    return False
