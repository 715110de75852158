"""A word, phrase, date or amount in a sentence, with all that reading has found out about it."""

from dataclasses import dataclass, field, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from governance.sources import Span
from knowledge.text.dates import Date
from knowledge.text.grammar import Mood, Role
from knowledge.text.lexicon import Sense
from knowledge.text.quantities import Amount

LETTERS = Sense(Role.UNKNOWN)


@dataclass(slots=True, eq=False)
class Token:
    """The fields from `within` on are filled in as the sentence is read, and never after."""

    sense: Sense
    start: int
    end: int
    text: str  # Folded.
    amount: Amount | None = None
    date: Date | None = None
    role: Role = field(init=False)
    key: str = field(init=False)
    keys: frozenset[str] = field(init=False)  # Its own key, and those of all that it implies.

    within: str = field(default="", repr=False)  # The whole text, in which its span counts.
    sentence: int = 0  # Where its sentence starts.
    mood: Mood = Mood.PLAIN
    person: Sense | None = None  # The relative whom it is about.
    parties: frozenset[str] = frozenset()  # Who signed, agreed, refused or was told.
    side: Sense | None = None
    side_nearby: Sense | None = None
    owners: tuple["Token", ...] = ()  # What it is said of.
    value: "Token | None" = None  # The result that a flag is on, or the dose that a route is for.
    limits: tuple["Token", ...] = ()  # What narrows a negation: no *drug* allergy.
    company: frozenset[str] = frozenset()  # The keys in its clause.
    cell: "Cell | None" = None
    when: tuple["Token", ...] = ()
    when_nearby: tuple["Token", ...] = ()
    edge: str = ""  # Of a date or a value: "start" or "end".
    phase: str = ""  # "admission" or "discharge".
    phase_nearby: str = ""

    def __post_init__(self) -> None:
        self.become(self.sense)

    def become(self, sense: Sense) -> None:
        self.sense, self.role, self.key, self.keys = sense, sense.role, sense.key, sense.keys
        if sense is LETTERS:
            self.keys = frozenset([*self.text, *pairs(self.text)])

    def but(self, **changes: Any) -> "Token":
        """As `dataclasses.replace`, in a fifth of its time."""
        copy = Token(*_FIELDS(self))
        for name, value in changes.items():
            setattr(copy, name, value)
        copy.become(copy.sense)
        return copy

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def measure(self) -> str:
        """What its values are of: potassium, for hypokalaemia too."""
        result = self.sense.concept.result if self.sense.concept else ()
        return result[0] if result else self.key or self.text

    @property
    def is_run(self) -> bool:
        """Unknown letters of a script that does not mark where words end."""
        return self.sense is LETTERS

    @property
    def needs(self) -> frozenset[str]:
        """The keys that another token must have to say the same."""
        if self.is_run:
            return frozenset(pairs(self.text) or [self.text])
        return frozenset([self.key])


_FIELDS = attrgetter(*(each.name for each in fields(Token) if each.init))


@dataclass(slots=True, eq=False)
class Cell:
    """Words that go together, as a row of a table does: one dose with its route and its days."""

    tokens: list[Token] = field(default_factory=list)
    # By kind, the cell that gives it: this one, or an earlier one whose words it leaves unsaid.
    givers: dict[str, "Cell"] = field(default_factory=dict)


def pairs(text: str) -> list[str]:
    return [text[at : at + 2] for at in range(len(text) - 1)]


def amount_token(amount: Amount, span: Span, text: str) -> Token:
    sense = Sense(Role.AMOUNT, f"#{amount.measure}", frozenset([f"#{amount.figure}"]))
    return Token(sense, *span, text, amount=amount)


def date_token(date: Date, span: Span, text: str) -> Token:
    return Token(_date_sense(date), *span, text, date=date)


@lru_cache(maxsize=1024)
def _date_sense(date: Date) -> Sense:
    return Sense(Role.DATE, str(date[:]), frozenset(str(each[:]) for each in date.coarser()))
