"""What has reached the chart since a draft was made, and so may make it wrong by omission."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from governance.access.rights import Right, opening
from governance.accounts.models import User
from governance.audit.refusals import Refusal
from governance.subjects.models import Patient
from knowledge.facts import Fact, Flag, Kind
from portal.chart.queries import arrived_since
from portal.documents.models import Document, Line

CRITICAL = (Flag.CRITICAL, Flag.CRITICAL_LOW, Flag.CRITICAL_HIGH)


@dataclass(frozen=True, slots=True)
class Arrivals:
    facts: Sequence[Fact] = ()  # Allergies and critical results first, then the newest.

    @property
    def key(self) -> str:
        """Names exactly these facts, so that having seen them answers for no later one."""
        versions = sorted({(fact.source.id, fact.source.version) for fact in self.facts})
        return sha256(repr(versions).encode()).hexdigest()[:16]

    @property
    def is_urgent(self) -> bool:
        return any(map(_is_urgent, self.facts))


class Unseen(Refusal):
    def __init__(self, arrivals: Arrivals, patient_id: UUID) -> None:
        message = _("Entries have reached the chart since the draft. Read them, and tick the box.")
        super().__init__(message, code="arrivals", patient_id=patient_id)
        self.arrivals = arrivals

    def particulars(self) -> dict[str, Any]:
        cited = (fact.source for fact in self.arrivals.facts)
        sources = [{"kind": s.kind, "id": s.id, "version": s.version} for s in cited]
        return {"seen": self.arrivals.key, "arrivals": sources}


def arrivals_since(since: datetime, patient: Patient, *, by: User) -> Arrivals:
    """Only those who may read the chart itself are told."""
    if not opening(patient.id, Right.READ, by=by):
        return Arrivals()
    newest_first = arrived_since(patient, since, by=by)[::-1]
    return Arrivals(sorted(newest_first, key=lambda fact: not _is_urgent(fact)))


def arrivals_for(document: Document, lines: Sequence[Line], *, by: User) -> Arrivals:
    """Since the oldest draft that any of these lines came from."""
    drafted = (line.origin.step.run.created_at for line in lines if line.origin)
    return arrivals_since(min(drafted, default=document.created_at), document.patient, by=by)


def _is_urgent(fact: Fact) -> bool:
    return (fact.kind, fact.category) == (Kind.ALLERGY, "allergen") or fact.flag in CRITICAL
