"""What a message says, in terms that need no knowledge of HL7."""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from governance.privacy.identifiers import Identifier
from knowledge.facts import Kind, Status
from portal.chart.entries import Address, Stamp, Unreadable

if TYPE_CHECKING:  # The link's model imports this, in every process.
    from portal.interop.hl7.fields import Field

Values = dict[str, Any]  # Fields of a `Fact`.
TIES = 1000  # A stamp's revision is when its message was sent, with room to count ties.


class Early(Unreadable):
    """It is about something that has not arrived yet."""


class Numbering(NamedTuple):
    """What a link knows of record numbers. A file has only what its messages say."""

    issuer: str = ""
    authorities: frozenset[str] = frozenset()


class Context(NamedTuple):
    type: str
    event: str
    zone: tzinfo
    numbering: Numbering
    sent: datetime | None
    recorded: datetime | None

    @property
    def stamp(self) -> Stamp:
        revision = int(self.sent.timestamp() * 1000) * TIES if self.sent else None
        return Stamp(revision, self.recorded)


class Reach(Enum):
    """Which facts of its family an update is also for, where none has its name."""

    NONE = auto()
    ONLY_ONE = auto()
    ALL = auto()


@dataclass(slots=True, kw_only=True)
class Update:
    """What is said of one fact. What is not in `values` stays as the chart has it."""

    kind: Kind
    stamp: Stamp
    names: tuple[str, ...] = ()  # Within one chart. The first is for a new fact.
    family: tuple[str, ...] = ()  # Names that it shares, as an order's number.
    reach: Reach = Reach.NONE
    occasion: str = ""  # When a result was measured: a sender may use its number again.
    values: Values = field(default_factory=dict)
    defaults: Values = field(default_factory=dict)  # For a new fact.
    only_if: Status | None = None
    is_withdrawn: bool = False
    is_amended: bool = False
    may_wait: bool = True  # For its fact, if it says too little to be the first word of it.
    closes: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()  # The family of a report's order, whose item may be named apart.


class Listing(NamedTuple):
    """A whole list: the facts of this family that the message does not name are withdrawn."""

    kind: Kind
    family: str


class Number(NamedTuple):
    record: Address
    aliases: tuple[str, ...]
    authority: str = ""  # The alias under the sender's own name for the issuer.


@dataclass(slots=True, kw_only=True)
class Who:
    number: Number
    values: Values
    identifiers: tuple[Identifier, ...] = ()


@dataclass(slots=True, kw_only=True)
class Visit:
    update: Update
    begins: bool = False
    care: Values = field(default_factory=dict)  # Its department, ward and attending doctors.


def stated(**given: "tuple[Field, Any]") -> Values:
    """An empty field leaves what was there, and `""` clears it."""
    return {name: value for name, (sent, value) in given.items() if value or sent.is_null}
