"""What each role stores with its step, for the later ones and for the report."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from uuid import UUID

from agents.runs.outputs import Output
from governance.sources import Source


class Role(StrEnum):
    """The names of the methods."""

    INTAKE = auto()
    EVIDENCE = auto()
    REASONING = auto()
    REVIEW = auto()
    COMMUNICATION = auto()


class Outcome(StrEnum):
    PENDING = auto()
    PASSED = auto()
    WARNED = auto()
    SENT_BACK = auto()  # Never a run's last word.
    VETOED = auto()
    UNREVIEWED = auto()

    @property
    def clears(self) -> bool:
        return self in (Outcome.PASSED, Outcome.WARNED)


class Check(StrEnum):
    CONTRAINDICATION = auto()
    CONSISTENCY = auto()
    EVIDENCE = auto()
    IDENTIFIER = auto()
    WORDING = auto()
    OMISSION = auto()


@dataclass(frozen=True, slots=True)
class Issue:
    """Its text is always code's, even where a model raised it."""

    check: Check
    text: str
    blocks: bool = False  # Then the differential is sent back or vetoed, whatever a model says.
    rank: int = 0  # Of the diagnosis that it is about. 0: the whole.
    by_model: bool = False
    sources: tuple[Source, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposal:
    """A diagnosis as it stands after its checks. The numbers are handles."""

    name: str
    supporting: tuple[int, ...]
    against: tuple[int, ...]
    passages: tuple[int, ...]  # That name it: those cited or, failing that, the first.
    links: tuple[tuple[int, int], ...]  # A supporting finding, and such a passage that names it.
    tests: tuple[str, ...]
    missing: tuple[str, ...]
    is_known: bool  # To the table of terms, or to a passage.
    is_miscited: bool  # A citation was dropped.
    sentences: tuple[UUID, ...] = ()  # The first names it.


@dataclass(slots=True, kw_only=True)
class TakenIn(Output):
    sex: str = ""
    years: float | None = None
    is_urgent: bool = False
    lacks_essentials: bool = False
    causes: list[str] = field(default_factory=list)  # Concepts that must not be missed.
    queries: list[str] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Reasoned(Output):
    proposals: list[Proposal] = field(default_factory=list)
    # The model's own words, whether or not they passed: all of them, and those that advise.
    said: list[str] = field(default_factory=list)
    advised: list[str] = field(default_factory=list)
    objections: list[str] = field(default_factory=list)  # With which it was sent back.
    is_urgent: bool = False  # In the model's opinion, which counts only where it says yes.
    by_stand_in: bool = False


@dataclass(slots=True, kw_only=True)
class Reviewed(Output):
    outcome: Outcome = Outcome.PENDING
    issues: list[Issue] = field(default_factory=list)
    by_stand_in: bool = False
