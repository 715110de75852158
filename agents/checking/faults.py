"""What a rule finds wrong with some words of a claim, and how a doctor is told."""

from dataclasses import dataclass

from governance.sources import Span
from knowledge.facts import Text
from knowledge.text.tokens import Token


@dataclass(frozen=True, slots=True)
class Fault:
    """`wording` may name the claim's own words as {words}."""

    code: str
    wording: Text


@dataclass(frozen=True, slots=True)
class Objection:
    fault: Fault
    span: Span
    against: Token | None = None  # The words of the sources that it disagrees with.


def fault(code: str, zh: str, en: str) -> Fault:
    return Fault(code, Text(zh, en))
