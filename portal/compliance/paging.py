"""A page of the trail, at a cost that depends on neither the trail's size nor the page's depth.

Every index of events runs (whose, act, time). A page takes the newest few of each act from one of
them and merges those, so one act, a tab and everything are all the same query.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.db import connection

from governance.audit.models import Act, Event
from governance.subjects.models import records_of

BATCH = 1000
NEWEST = """
    SELECT id FROM unnest(%(acts)s::text[]) AS wanted (act),
    unnest(%(records)s::uuid[]) AS whose (record), LATERAL (
        SELECT at, id FROM audit_event WHERE act = wanted.act AND {conditions}
        ORDER BY at DESC, id DESC LIMIT %(most)s
    ) AS newest
    ORDER BY at DESC, id DESC LIMIT %(most)s
"""
# Or a busy account's every event would be read in search of a model that it seldom used.
ACT_HAS_DEPLOYMENT = """(
    SELECT at FROM audit_event
    WHERE organisation_id = %(organisation_id)s AND deployment = %(deployment)s AND act = wanted.act
    ORDER BY at LIMIT 1
) IS NOT NULL"""


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    organisation_id: UUID
    acts: Sequence[str] = field(default_factory=lambda: Act.values)
    patient_id: UUID | None = None
    actor_id: int | None = None
    deployment: str = ""
    since: datetime | None = None
    until: datetime | None = None  # Itself included.

    def newest(self, most: int, *, before: Event | None = None) -> list[int]:
        """The ids, newest first."""
        values = {name: getattr(self, name) for name in self.__slots__}
        values |= {"acts": list(map(str, self.acts)), "most": most}
        values["records"] = records_of(self.patient_id) if self.patient_id else [None]
        conditions = list(self._conditions())
        if before:
            conditions.append("(at, id) < (%(at)s, %(id)s)")
            values |= {"at": before.at, "id": before.id}
        with connection.cursor() as cursor:
            cursor.execute(NEWEST.format(conditions=" AND ".join(conditions)), values)
            return [event_id for (event_id,) in cursor]

    def events(self, ids: Sequence[int]) -> Iterator[list[Event]]:
        """In batches. No join, so an event still shows if its person or patient was deleted."""
        ours = Event.objects.filter(organisation=self.organisation_id).defer("voucher")
        for start in range(0, len(ids), BATCH):
            batch = ours.filter(id__in=ids[start : start + BATCH]).order_by("-at", "-id")
            yield list(batch.prefetch_related("actor", "patient"))

    def _conditions(self) -> Iterator[str]:
        """The narrowest picks the index. `IS TRUE` keeps the planner from picking by the rest."""
        named = [name for name in ("patient_id", "actor_id", "deployment") if getattr(self, name)]
        if not (self.patient_id or self.actor_id):
            yield "organisation_id = %(organisation_id)s"
        for rank, name in enumerate(named):
            value = "whose.record" if name == "patient_id" else f"%({name})s"
            yield f"({name} = {value}) IS TRUE" if rank else f"{name} = {value}"
        if self.deployment and self.actor_id:
            yield ACT_HAS_DEPLOYMENT
        if self.since:
            yield "at >= %(since)s"
        if self.until:
            yield "at <= %(until)s"
