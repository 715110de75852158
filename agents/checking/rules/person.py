"""A relative's history is not the patient's, nor another relative's."""

import re
from collections.abc import Iterator, Sequence

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, Objection, fault
from knowledge.text.grammar import HEADS
from knowledge.text.tokens import Token

OTHER_PERSON = fault(
    "person",
    "来源中的“{words}”说的是另一个人。",
    "In the sources, “{words}” is about another person.",
)
OTHER_SEX = fault(
    "person", "“{words}”与来源中患者的性别不符。", "“{words}” does not fit the patient's sex."
)

_PRONOUNS = {
    "male": re.compile(r"\b(?:[Hh]e|[Hh]is|him)\b|(?<![其\w])他(?![们人汀克莫唑])"),
    "female": re.compile(r"\b(?:[Ss]he|[Hh]er)\b|她"),
}


def objections(claim: Sequence[Token], evidence: Evidence) -> Iterator[Objection]:
    """A pronoun of one sex, where the sources name only the other and no one else is meant."""
    stated = [sex for sex in _PRONOUNS if evidence.saying(sex)]
    if len(stated) != 1 or not claim or any("relatives" in token.keys for token in claim):
        return
    other = _PRONOUNS["male" if stated == ["female"] else "female"]
    found = other.search(claim[0].within)
    if found and not any(map(other.search, {token.within for token in evidence.stated})):
        yield Objection(OTHER_SEX, found.span(), evidence.saying(stated[0])[0])


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.role not in HEADS and not token.amount and token.key != "death":
        return None
    mine, theirs = token.person, witness.person
    if mine and theirs:
        return None if mine.key == theirs.key or mine.key in theirs.broader else OTHER_PERSON
    return OTHER_PERSON if mine or theirs else None
