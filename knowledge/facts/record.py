"""What a record holds, as tools return it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Literal, Protocol

from governance.sources import Source


class Kind(StrEnum):
    """What a fact is about. Each kind has its own categories and its own use of the fields."""

    # Category: female, male, other, unknown. `at` is the birth and `until` the death.
    # The status is `done` for a patient who has died, whether or not the day is known.
    PATIENT = "patient"
    # Category: inpatient, outpatient, emergency, other. `text` is the discharge disposition.
    # A part of a stay (an ICU episode) has that stay as its `encounter`; a stay has itself.
    ENCOUNTER = "encounter"
    # Category: admission, discharge, encounter (a diagnosis of the encounter), problem.
    CONDITION = "condition"
    # Category: allergen, none_known, no_drug_allergy, unable_to_ask. `text` is the reaction.
    ALLERGY = "allergy"
    # Category: order, discharge (ordered to take home), home (taken before), given, dispensed.
    MEDICINE = "medicine"
    # Category: laboratory, vital, exam, survey, social, other. `text` is a value in words.
    OBSERVATION = "observation"
    # Category: laboratory, imaging, pathology, other. `text` is the conclusion.
    # A test that was ordered and has no result yet is a report with the status `pending`.
    REPORT = "report"
    # Category: surgery, other.
    PROCEDURE = "procedure"
    # Category: admission, first_progress, progress, round, consultation, consultation_request,
    # preoperative, operative, postoperative, rescue, transfer, stage_summary, discharge, death,
    # outpatient, emergency, front_page, consent, referral, nursing, pharmacy, other; and
    # dictation, for what was typed with the request. `text` is all of it. `preliminary`: unsigned.
    NOTE = "note"
    # From the library, and about no patient. Category: found (by a search), read (with its
    # neighbours), link (`text` says where its document leads). `name` is the document's title,
    # `author` its publisher and year, `site` the heading, and `comment` what to bear in mind.
    PASSAGE = "passage"
    # From a plug-in tool, in its server's words. Only the allergy and critical-result rules read
    # it. Category: one of the kinds above. `author` is the tool's title, and `comment` the value
    # with its unit.
    PLUG_IN = "plug_in"
    # From the worklist. Category `acknowledgement`: `author` saw the results in `about` at `at`.
    # Any other category is the kind of the finding that raised an item: `name` says it, `author`
    # has it, `until` is when it is due, and it is pending, active (claimed), done or cancelled.
    TASK = "task"
    # One of the hospital's settings, about no patient. Category: document, critical_limit,
    # code_table, diagnosis_code, drug_knowledge, pattern.
    RULE = "rule"


class Status(StrEnum):
    ACTIVE = "active"  # Also an encounter or a procedure in progress.
    DONE = "done"  # Finished, completed, final.
    HELD = "held"
    STOPPED = "stopped"
    RESOLVED = "resolved"
    PENDING = "pending"  # Planned, drafted, ordered without a result.
    PRELIMINARY = "preliminary"
    SUSPECTED = "suspected"
    REFUTED = "refuted"
    CANCELLED = "cancelled"  # Not done, not given, not taken, or ordered not to be.
    SUPERSEDED = "superseded"  # A note that was replaced. The chart keeps it; no tool returns it.
    UNKNOWN = "unknown"


class Flag(StrEnum):
    """How the laboratory marked a result. No flag at all does not mean normal."""

    NORMAL = "normal"
    LOW = "low"
    HIGH = "high"
    ABNORMAL = "abnormal"
    CRITICAL_LOW = "critical_low"
    CRITICAL_HIGH = "critical_high"
    CRITICAL = "critical"


Precision = Literal["year", "month", "day", "minute"]


@dataclass(frozen=True, slots=True)
class Moment:
    """A time in the organisation's zone, and how much of it the record really gives."""

    time: datetime
    precision: Precision = "minute"

    def __str__(self) -> str:
        length = {"year": 4, "month": 7, "day": 10, "minute": 16}[self.precision]
        return self.time.isoformat(" ")[:length]

    @property
    def day(self) -> str:
        return str(self)[:10]


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Decimal
    unit: str = ""
    comparator: Literal["", "<", "<=", ">=", ">"] = ""

    def __str__(self) -> str:
        return f"{self.comparator}{self.value:f} {self.unit}".strip()


@dataclass(frozen=True, slots=True)
class Code:
    system: str
    code: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """One component of an observation, such as the systolic pressure."""

    name: str
    codes: tuple[Code, ...] = ()
    quantity: Quantity | None = None
    text: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    """One version of one thing in the record. An empty field is unknown, never normal."""

    source: Source
    kind: Kind
    name: str  # As the record spells it.
    category: str = ""
    status: Status = Status.UNKNOWN
    codes: tuple[Code, ...] = ()
    text: str = ""  # What a span in a citation of this fact counts in.
    encounter: str | None = None  # The id of the whole stay or visit.
    at: Moment | None = None
    until: Moment | None = None

    quantity: Quantity | None = None  # A result, or one dose.
    parts: tuple[Part, ...] = ()
    low: Decimal | None = None
    high: Decimal | None = None
    flag: Flag | None = None

    route: str = ""
    frequency: str = ""
    as_needed: bool = False

    reason: str = ""  # Why it was done or not done, or why a result has no value.
    comment: str = ""  # Remarks in the record, or the words that a fact was extracted from.
    site: str = ""  # A body site, or the ward of an encounter.
    rank: int | None = None  # 1 for the principal diagnosis.
    author: str = ""
    extracted_from: Source | None = None  # The span of a note, until a clinician confirms it.
    about: tuple[Source, ...] = ()  # Of a task.


class Cited(Protocol):
    """A fact, or a passage of one."""

    @property
    def source(self) -> Source: ...


class Facts:
    """What one run has read, oldest first; undated facts come before dated ones."""

    def __init__(self, facts: Iterable[Fact] = (), *, encounter: str | None = None) -> None:
        self._facts = sorted(facts, key=lambda f: f.at.time.timestamp() if f.at else -float("inf"))
        self.encounter = encounter

    def __iter__(self) -> Iterator[Fact]:
        return iter(self._facts)

    def __len__(self) -> int:
        return len(self._facts)

    def of(self, kind: Kind, *categories: str) -> list[Fact]:
        return [f for f in self if f.kind is kind and (not categories or f.category in categories)]

    def here(self, kind: Kind, *categories: str) -> list[Fact]:
        """Like `of`, within the encounter that the run is about."""
        return [f for f in self.of(kind, *categories) if f.encounter == self.encounter]
