"""Who saw this patient? Counted from the patient's own index, without reading any event."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, Max, Min, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from governance.access.models import Basis
from governance.accounts.models import User
from governance.audit.models import Act, Event
from governance.subjects.models import records_of
from portal.compliance import tabs
from portal.compliance.paging import Selection

COLUMNS = {
    "reads": _("Reads"),
    "runs": _("Runs"),
    "writes": _("Changes"),
    "exports": _("Copies and exports"),
    "lists": _("In a list"),
    "refusals": _("Refusals"),
}
# Any other act counts as a change, so that a new one is never missed.
COLUMN_OF: dict[str, str | None] = {
    **dict.fromkeys(tabs.READS, "reads"),
    **dict.fromkeys(tabs.EXPORTS, "exports"),
    Act.RUN_REQUESTED: "runs",
    Act.PATIENTS_LISTED: "lists",
    Act.REFUSED: "refusals",
    # What a run does is counted once, as its request. A change of rights shows nothing.
    **dict.fromkeys((Act.TOOL_CALLED, Act.MODEL_CALLED, Act.RUN_ENDED, Act.RIGHTS_CHANGED)),
}
SPAN = {"count": Count("*"), "first": Min("at"), "last": Max("at")}


@dataclass(slots=True)
class Viewer:
    person_id: int | None  # None: a command on the server.
    first: datetime
    last: datetime
    counts: Counter[str] = field(default_factory=Counter)
    codes: set[str] = field(default_factory=set)
    person: User | None = None

    @property
    def bases(self) -> list[tuple[str, StrOrPromise]]:
        return [(code, label) for code, label in Basis.choices if code in self.codes]

    @property
    def figures(self) -> list[int]:
        return [self.counts[column] for column in COLUMNS]

    @property
    def has_opened(self) -> bool:
        return bool(self.counts.keys() - {"lists", "refusals"})


def viewers(selection: Selection) -> list[Viewer]:
    """Those who opened something come first, and then the latest."""
    found: dict[int | None, Viewer] = {}
    for row in (*_grouped(_about(selection)), *_grouped(_listing(selection))):
        if column := COLUMN_OF.get(row["act"], "writes"):
            viewer = found.setdefault(row["actor"], Viewer(row["actor"], row["first"], row["last"]))
            viewer.first, viewer.last = (
                min(viewer.first, row["first"]),
                max(viewer.last, row["last"]),
            )
            viewer.counts[column] += row["count"]
            viewer.codes.add(row["basis"])
    return sorted(found.values(), key=lambda each: (each.has_opened, each.last), reverse=True)


def with_people(shown: list[Viewer]) -> list[Viewer]:
    people = User.objects.select_related("department").in_bulk(each.person_id for each in shown)
    for viewer in shown:
        viewer.person = people.get(viewer.person_id)
    return shown


def models_called(selection: Selection) -> list[Any]:
    calls = _about(selection).filter(act=Act.MODEL_CALLED)
    return list(calls.values("deployment").annotate(**SPAN).order_by("deployment"))


def _about(selection: Selection) -> QuerySet[Event]:
    return _within(selection).filter(patient__in=_records(selection))


def _listing(selection: Selection) -> QuerySet[Event]:
    """A list is one event, which names all the patients that it showed."""
    lists = _within(selection).filter(act=Act.PATIENTS_LISTED)
    return lists.filter(showing(_records(selection)))


def showing(records: Iterable[UUID]) -> Q:
    return Q(*(Q(detail__patients__contains=[str(id_)]) for id_ in records), _connector=Q.OR)


def _records(selection: Selection) -> list[UUID]:
    return records_of(selection.patient_id) if selection.patient_id else []


def _within(selection: Selection) -> QuerySet[Event]:
    ends = {"at__gte": selection.since, "at__lte": selection.until}
    return Event.objects.filter(**{name: end for name, end in ends.items() if end})


def _grouped(events: QuerySet[Event]) -> QuerySet[Event, Any]:
    return events.values("actor", "act", "basis").annotate(**SPAN)
