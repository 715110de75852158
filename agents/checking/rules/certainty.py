"""What is suspected or only watched for is not established, nor the other way round."""

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from knowledge.text.grammar import AILMENTS, HEADS, Mood, Role
from knowledge.text.tokens import Token

SUSPECTED = fault("certainty", "来源只是怀疑“{words}”。", "The sources only suspect “{words}”.")
HYPOTHETICAL = fault(
    "certainty",
    "来源只把“{words}”作为可能发生的情况。",
    "The sources mention “{words}” only as something that might happen.",
)
CERTAIN = fault("certainty", "来源对“{words}”并无疑问。", "The sources do not doubt “{words}”.")


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    dropped, added = witness.mood & ~token.mood, token.mood & ~witness.mood
    if dropped & Mood.CONDITIONAL and (token.role in HEADS or token.amount):
        return HYPOTHETICAL
    if token.role is Role.DRUG and Mood.ENDED in token.mood & witness.mood:
        return None  # In 考虑与氢氯噻嗪有关，已停用 the stop is not in doubt.
    names_a_disease = any(owner.role is Role.DISEASE for owner in token.owners)  # 肾性贫血.
    if dropped & Mood.DOUBTED and (token.role is not Role.SITE or names_a_disease):
        return SUSPECTED if token.role in HEADS or token.key == "cause" else None
    is_doubted = added & Mood.DOUBTED and not token.mood & Mood.LIKENED
    if (is_doubted or added & Mood.CONDITIONAL) and token.role in AILMENTS:
        return CERTAIN
    return None
