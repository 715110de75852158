"""What code makes of facts: sentences, gaps and findings."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from governance.sources import Source


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence written by code, and what it rests on."""

    text: str
    sources: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class Gap:
    """Something needed and not there. The text says what, and why."""

    code: str
    text: str


class Severity(StrEnum):
    INFO = "info"
    WARNING = "warning"
    CRITICAL = "critical"


class Shown(StrEnum):
    ACKNOWLEDGED = "acknowledged"  # A clinician has acknowledged the cited result.
    WRITTEN = "written"  # A note of the named category is signed.
    ORDERED = "ordered"  # The named test, procedure or medicine is ordered or done.
    RESULTED = "resulted"  # The cited test has its final result.
    MET = "met"  # The cited plan shows the condition met.
    CORRECTED = "corrected"  # A cited source has a new version, or is withdrawn.


@dataclass(frozen=True, slots=True)
class Proof:
    """What in the record will show that a finding was dealt with."""

    shown: Shown
    name: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """Something that code noticed. From `warning` up, the doctor sees it as a risk."""

    kind: str
    severity: Severity
    text: str
    sources: tuple[Source, ...]
    # With `kind`, what makes it the same finding in any language and on any later run.
    subject: str = ""  # Empty: its sources, in whatever version.
    due: datetime | None = None
    proof: Proof | None = None  # None: only a person's word can close it.
