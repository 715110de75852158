"""Left is not right, and one side is not both."""

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from knowledge.text.grammar import AILMENTS, Mood
from knowledge.text.tokens import Token

OTHER_SIDE = fault(
    "side", "“{words}”的侧别与来源不符。", "The side of “{words}” is not that of the sources."
)


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    mine, theirs = token.side, witness.side_nearby
    if not theirs and Mood.NEGATED in token.mood & witness.mood:  # None is none on either side.
        return None
    if not mine and Mood.NEGATED in token.mood and _is_there_on_the_other_side(witness, evidence):
        return OTHER_SIDE
    if not mine or (theirs and (mine.key == theirs.key or mine.key in theirs.broader)):
        return None
    return OTHER_SIDE


def _is_there_on_the_other_side(denied: Token, evidence: Evidence) -> bool:
    """左下肢无水肿，右下肢水肿 does not bear out 无水肿."""
    side = denied.side_nearby
    return denied.role in AILMENTS and any(
        side and each.side_nearby and each.side_nearby.key not in side.keys
        for each in evidence.witnesses(denied)
        if Mood.NEGATED not in each.mood
    )
