"""A value under a test's bare name is its reading in blood, now. A source may mean another."""

import re

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault
from agents.checking.neighbours import lead_in, lead_out, sentence_of
from agents.checking.rules.bearing import STEP
from agents.checking.rules.governing import LEFT_OUT
from knowledge.text.grammar import Role
from knowledge.text.tokens import Token

_FLUID = r"脑脊液|[胸腹]水|[引穿][流刺]液|尿常规|\b(?:csf|urinalysis|drain|[a-z]+ fluid)\b"
_OF_A_FLUID = re.compile(rf"(?:{_FLUID})(?:[^:;]{{0,6}}:[^:;]*| ?)$")
_NAMES_A_FLUID = re.compile(rf"{_FLUID}|[尿液]|\burin|\bfluid")
_KIND = re.compile(r"\b(?:birth|ideal|baseline|mean)\b|出生|理想|基线|平均|分布宽度")
_OF_A_KIND = re.compile(rf"(?:{_KIND.pattern})(?: | body )?$")
_A_STEP = re.compile(r"(?:\b(?:loss of|gain of|dropped|by) |(?:下降|增加|减少|减轻)[了约]*)$")
_CHANGES = re.compile(
    r"[降升增减涨瘦]|\b(?:los[est]|gain|drop|f[ae]ll|r[oi]s|[a-z]+creas|reduc|down|up\b|by\b)"
)


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if not (token.amount and _test_of(token)):
        return None
    if _A_STEP.search(lead_in(witness)) and not _CHANGES.search(sentence_of(token)):
        return STEP
    if not (test := _test_of(witness)):
        return None
    if _OF_A_FLUID.search(lead_in(test)) and not _NAMES_A_FLUID.search(sentence_of(token)):
        return LEFT_OUT
    return LEFT_OUT if _is_of_a_kind(test) and not _KIND.search(sentence_of(token)) else None


def _test_of(value: Token) -> Token | None:
    return next((owner for owner in value.owners if owner.role is Role.TEST), None)


def _is_of_a_kind(test: Token) -> bool:
    """The table of terms takes a birth weight for a weight."""
    is_birth_weight = test.key == "weight" and _KIND.match(test.text)
    return bool(is_birth_weight or _OF_A_KIND.search(lead_in(test)) or _KIND.match(lead_out(test)))
