"""How far a source has been read. It is stored after each page, so any worker can go on."""

from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel, Field

# A change is stamped when its transaction begins, and can be found only once that has committed.
OVERLAP = timedelta(minutes=5)
COUNT, NOTES_COUNT = 500, 50


class Pass(BaseModel):
    """One walk through the pages of a search."""

    next: str = ""
    began: datetime | None = None  # By the server's clock, as all these times are.
    oldest: datetime | None = None
    is_descending: bool = True  # So far.
    says_sorted: bool = False
    total: int = 0
    seen: int = 0
    has_shifted: bool = False
    number: int = 1

    @property
    def is_sorted(self) -> bool:
        """A server may ignore `_sort`, so it must both say so and be seen to."""
        return self.says_sorted and self.is_descending


class Reading(BaseModel):
    """Of one type."""

    mark: datetime | None = None  # Every change before it has been taken in,
    swept: datetime | None = None  # and every deletion before this.
    search: Pass | None = None
    history: Pass | None = None
    is_lacking: bool = False
    shrunk: int = 0  # How often a page has been too large, since it last caught up.

    def count(self, type_: str) -> int:
        usual = NOTES_COUNT if type_ == "DocumentReference" else COUNT
        return max(usual // int(10**self.shrunk), 1)

    def shrink(self) -> None:
        """The links in hand lead to pages of the old size."""
        self.shrunk, self.history = self.shrunk + 1, None
        if self.search:
            self.search.next = ""


class Job(BaseModel):
    """A bulk export under way."""

    status: str
    types: list[str]
    polls: int = 0
    time: datetime | None = None  # The manifest's. The two counts hold for that manifest alone.
    files: int = 0
    lines: int = 0
    errors: int = 0


class Offer(BaseModel):
    """What the server says of itself. One that says nothing is asked for everything."""

    asked_at: datetime
    searches: list[str] | None = None
    histories: list[str] | None = None


class Progress(BaseModel):
    readings: dict[str, Reading] = Field(default_factory=dict)
    offer: Offer | None = None
    job: Job | None = None
    has_exported: bool = False

    def of(self, type_: str) -> Reading:
        return self.readings.setdefault(type_, Reading())

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)
