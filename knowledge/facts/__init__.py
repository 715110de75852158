"""What tools return and what code makes of it: frozen values, with no ORM and no clock."""

from knowledge.facts.conclusions import Finding, Gap, Proof, Severity, Shown, Statement
from knowledge.facts.record import (
    Cited,
    Code,
    Fact,
    Facts,
    Flag,
    Kind,
    Moment,
    Part,
    Precision,
    Quantity,
    Status,
)
from knowledge.facts.words import Language, Text

__all__ = [
    "Cited",
    "Code",
    "Fact",
    "Facts",
    "Finding",
    "Flag",
    "Gap",
    "Kind",
    "Language",
    "Moment",
    "Part",
    "Precision",
    "Proof",
    "Quantity",
    "Severity",
    "Shown",
    "Statement",
    "Status",
    "Text",
]
