"""What a source names only to take it back: an attempt, a failure, an error, an exception."""

import re

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault
from agents.checking.neighbours import lead_in
from agents.checking.rules.governing import LEFT_OUT
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood, Role
from knowledge.text.tokens import Token

_REACH = 40  # Characters.
_UNASSERTED = Mood.NEGATED | Mood.CONDITIONAL | Mood.PLANNED | Mood.UNRECORDED
_BEFORE = re.compile(
    r"(?:\b(?:falsely|false|attempted|failed(?: an?)?)[ -]|(?:尝试|试图)(?:行|[置植]入)?|劝其?|假)$"
)
_AFTER = re.compile(
    r"(?: (?:was|were|is|has been))? (?:entered in error|erroneous|spurious|wrongly|de-?labell?ed"
    r"|unsuccessful)\b|(?:诊断|结果)?(?:[系为属]误[报诊录]|不成立|失败|未成功)"
)
_EXEMPT = re.compile(r"\b(?:except|apart from|other than) $")
_STANDS = (Role.DATE, Role.DRUG)  # A drug that failed was still given.


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.mood & _UNASSERTED:
        return None
    if Mood.ENDED in token.mood and _is_exempt(witness) > _is_exempt(token):
        return LEFT_OUT
    is_retracted = _is_taken_back(witness) and token.role not in _STANDS
    return LEFT_OUT if is_retracted and not _is_taken_back(token) else None


def _is_taken_back(token: Token) -> bool:
    onward = fold(token.within[token.end : token.end + _REACH])
    return bool(_BEFORE.search(lead_in(token)) or _AFTER.match(onward))


def _is_exempt(token: Token) -> bool:
    return bool(_EXEMPT.search(lead_in(token)))
