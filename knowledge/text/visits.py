"""A follow-up that has taken place, where the word would otherwise make a plan."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from knowledge.text.grammar import AILMENTS, Mood, Role
from knowledge.text.owners import COURSES
from knowledge.text.tokens import Token

_SUBJECTS = AILMENTS | {Role.SITE, Role.UNKNOWN, Role.PROCEDURE, Role.FILLER}


def has_shown_something(words: Sequence[Token]) -> bool:
    """As the scans of "follow-up chest CT showed" and "follow-up CT: no effusion" have."""
    rest = list(dropwhile(lambda t: t.role in (Role.SITE, Role.PROCEDURE, Role.TEST), words))
    if not 0 < len(rest) < len(words):
        return False
    is_reported = rest[0].role is Role.COLON and any(map(_is_a_result, rest[1:3]))
    return is_reported or rest[0].key == "shows" or rest[0].text == "未见"


def is_a_title(words: Sequence[Token], at: int) -> bool:
    """As 心衰复诊： and "Asthma follow-up:" are, over what was found that day."""
    if not 0 < at < 5 or not any(t.role is Role.COLON for t in words[at + 1 : at + 2]):
        return False
    is_of_something = all(t.role in _SUBJECTS or t.key == "postoperative" for t in words[:at])
    rest = list(takewhile(lambda t: t.role is not Role.PROCEDURE, words[at + 2 : at + 14]))
    is_ahead = any(token.amount and token.amount.ahead for token in rest[:4])
    return is_of_something and not is_ahead and any(map(_is_a_result, rest))


def _is_a_result(token: Token) -> bool:
    if token.amount:
        return bool(token.amount.unit.dimension) and not token.amount.is_duration
    is_a_course = token.key in COURSES or token.key == "normal"
    return is_a_course or token.role in AILMENTS or token.sense.casts in (Mood.NEGATED, Mood.ENDED)
