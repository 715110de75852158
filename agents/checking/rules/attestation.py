"""A signature, consent or refusal is that of one person, to one thing."""

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from knowledge.text.grammar import Role
from knowledge.text.tokens import Token

OTHER_PARTY = fault(
    "attestation",
    "来源中的“{words}”涉及另一个人或另一份文书。",
    "In the sources, “{words}” concerns another person or document.",
)
OTHER_SUBJECT = fault(
    "attestation",
    "来源中的“{words}”针对的是另一项诊疗。",
    "In the sources, “{words}” concerns another treatment.",
)


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.role is not Role.ATTESTATION and token.key != "refuse":
        return None
    parties = witness.parties if "relatives" in witness.parties else witness.parties | {"patient"}
    if not token.parties <= parties:
        return OTHER_PARTY
    theirs = _subjects(witness)
    for mine in _subjects(token) if theirs else ():
        if not any(mine.key in each.keys or each.key in mine.keys for each in theirs):
            return OTHER_SUBJECT
    return None


def _subjects(act: Token) -> list[Token]:
    words = act.cell.tokens if act.cell else ()
    return [t for t in words if t.role in (Role.PROCEDURE, Role.DRUG) or t.key == "anaesthesia"]
