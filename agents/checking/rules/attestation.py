"""A signature, consent or refusal is that of one person, to one thing."""

import re

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from agents.checking.neighbours import lead_in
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

_DOCTOR = re.compile(r"(?:\bdr\b|doctor|physician|surgeon|医[师生]|主任)[^,;，；]{0,12}$")


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.role is not Role.ATTESTATION and token.key != "refuse":
        return None
    parties = witness.parties if "relatives" in witness.parties else witness.parties | {"patient"}
    if not token.parties <= parties:
        return OTHER_PARTY
    is_lay = not witness.parties.isdisjoint(("relatives", "patient"))
    if token.key == "signature" and is_lay and _is_a_doctors(token) > _is_a_doctors(witness):
        return OTHER_PARTY
    theirs = _subjects(witness)
    for mine in _subjects(token) if theirs else ():
        if not any(mine.key in each.keys or each.key in mine.keys for each in theirs):
            return OTHER_SUBJECT
    return None


def _is_a_doctors(act: Token) -> bool:
    return bool(_DOCTOR.search(lead_in(act)))


def _subjects(act: Token) -> list[Token]:
    words = act.cell.tokens if act.cell else ()
    return [t for t in words if t.role in (Role.PROCEDURE, Role.DRUG) or t.key == "anaesthesia"]
