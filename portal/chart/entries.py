"""What every importer makes of its input, and hands to the one write path. No database here."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from governance.privacy.identifiers import Identifier
from governance.sources import Source
from knowledge.facts import Fact, Kind, Status

UNFILED = Source("", "", 0)  # A fact gets its id and version when it is written.
UUID_PATTERN = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_STAGES: tuple[str, ...] = (Status.PENDING, Status.PRELIMINARY, Status.DONE)
_UNIVERSAL = re.compile(rf"\w+(/{UUID_PATTERN}$|\?identifier=[^|]+\|)")


class Unreadable(ValueError):
    """Input that cannot be charted. The message names the cause, for the person who sent it."""


class Address(NamedTuple):
    """What the sending system calls something. An empty issuer is an unknown one."""

    issuer: str
    identifier: str

    @property
    def is_universal(self) -> bool:
        """Whether the identifier means the same thing whoever sends it."""
        return bool(_UNIVERSAL.match(self.identifier))

    def may_be_from(self, issuer: str) -> bool:
        return not self.issuer or not issuer or self.issuer == issuer or self.is_universal

    def is_surely_from(self, issuer: str) -> bool:
        return bool(issuer and self.issuer == issuer) or self.is_universal


class Stamp(NamedTuple):
    """What the sending system says about the age of its own version."""

    revision: int | None = None
    changed_at: datetime | None = None

    def against(self, other: "Stamp") -> int:
        """Above zero if this is the newer, below if the older, and zero if neither says."""
        if self.changed_at and other.changed_at and self.changed_at != other.changed_at:
            return 1 if self.changed_at > other.changed_at else -1
        if self.revision is not None and other.revision is not None:
            return self.revision - other.revision
        return 0


class Diagnosis(NamedTuple):
    """The part that a condition plays in an encounter."""

    condition: str
    category: str
    rank: int | None


@dataclass(slots=True, kw_only=True)
class Entry:
    """One thing that an input says about a patient.

    Links hold the sender's identifiers and are followed on reading, within one chart. So things
    may arrive in any order, and no link can reach into another patient's chart.
    """

    fact: Fact
    address: Address = field(default=Address("", ""))
    aliases: tuple[str, ...] = ()  # Other identifiers that a link may use.
    where: str = ""  # The file, and the place in it.
    stamp: Stamp = field(default=Stamp())
    is_amended: bool = False  # A result that was corrected after it was final.
    is_withdrawn: bool = False
    patient_id: UUID | None = None
    record: Address = field(default=Address("", ""))  # A patient's record number.
    identifiers: tuple[Identifier, ...] = ()  # Of a patient, and of those who are near to them.

    encounter: str = ""  # For an encounter, the one that it is a part of.
    closes: tuple[str, ...] = ()  # The orders that it answers, or the notes that it replaces.
    diagnoses: tuple[Diagnosis, ...] = ()
    dependants: tuple["Entry", ...] = ()  # Facts found inside it, which follow its versions.


def withdrawal(kind: Kind) -> Entry:
    return Entry(fact=Fact(source=UNFILED, kind=kind, name=""), is_withdrawn=True)


class Age(NamedTuple):
    """All that tells which of two versions of a fact came later."""

    stamp: Stamp
    kind: str
    status: str
    is_amended: bool
    is_withdrawn: bool

    @classmethod
    def of(cls, entry: Entry) -> "Age":
        fact = entry.fact
        return cls(entry.stamp, fact.kind, fact.status, entry.is_amended, entry.is_withdrawn)

    def precedes(self, other: "Age") -> bool:
        """Without stamps, states tell: nothing follows an error, and a result never goes back."""
        if order := self.stamp.against(other.stamp):
            return order < 0
        if self.is_withdrawn or other.is_withdrawn:
            return not self.is_withdrawn
        return 0 < self._stage() < other._stage()

    def _stage(self) -> int:
        is_result = self.kind in (Kind.OBSERVATION, Kind.REPORT) and self.status in _STAGES
        return 1 + _STAGES.index(self.status) + self.is_amended if is_result else 0
