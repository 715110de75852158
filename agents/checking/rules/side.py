"""Left is not right, and one side is not both."""

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from knowledge.text.grammar import Mood
from knowledge.text.tokens import Token

OTHER_SIDE = fault(
    "side", "“{words}”的侧别与来源不符。", "The side of “{words}” is not that of the sources."
)


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    mine, theirs = token.side, witness.side_nearby
    if not theirs and Mood.NEGATED in token.mood & witness.mood:  # None is none on either side.
        return None
    if not mine or (theirs and (mine.key == theirs.key or mine.key in theirs.broader)):
        return None
    return OTHER_SIDE
