"""What the queues have in common, so that one list and one page serve them all."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet
from django_stubs_ext import StrOrPromise

from governance.access.models import EmergencyAccess
from governance.accounts.models import User
from governance.audit.refusals import Absent
from governance.subjects.models import Patient
from portal.compliance.models import Closure
from portal.compliance.paging import Selection

M = TypeVar("M", bound=Model)
Particulars = list[tuple[StrOrPromise, StrOrPromise]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A line of the list. It holds no patient text."""

    key: str
    at: datetime
    person: User | None
    patient: Patient | None
    summary: str
    finding: Closure | EmergencyAccess | None  # Both have a reviewer, a verdict and a note.


class Queue(ABC, Generic[M]):
    slug: str
    title: StrOrPromise
    explanation: StrOrPromise
    is_open: Q
    time: str  # The field that orders it.

    @abstractmethod
    def rows(self, by: User) -> QuerySet[M]:
        """Open and closed, in the officer's own organisation."""

    @abstractmethod
    def item(self, row: M) -> Item: ...

    @abstractmethod
    def particulars(self, row: M, *, by: User) -> Particulars:
        """What the officer needs in order to judge, the person's own reason included."""

    @abstractmethod
    def surroundings(self, row: M) -> Selection:
        """What the person did at the time."""

    @abstractmethod
    def close(self, row: M, *, is_justified: bool, note: str, by: User) -> None: ...

    def waiting(self, by: User) -> QuerySet[M]:
        return self.rows(by).filter(self.is_open).order_by(self.time, "pk")

    def closed(self, by: User) -> QuerySet[M]:
        return self.rows(by).exclude(self.is_open).order_by(f"-{self.time}", "-pk")

    def row(self, key: str, *, by: User) -> M:
        rows = self.rows(by)
        try:
            return rows.get(pk=key)
        except (rows.model.DoesNotExist, ValidationError, ValueError):  # type: ignore[attr-defined]
            raise Absent from None
