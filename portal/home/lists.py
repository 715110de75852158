"""The first of a person's patients, and of what waits for them."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from agents.teams.compute.record_quality.timeliness import UNWRITTEN
from governance.access.keeping import first_of
from governance.access.rights import patients_open_to
from governance.accounts.models import User
from governance.subjects.models import Patient
from portal.chart.pages.patients import inpatients_first
from portal.worklist import queries as worklist
from portal.worklist.models import Item

SOON = timedelta(hours=24)
_ITEMS = Item.objects.select_related("patient")


def patients(most: int, *, by: User) -> list[Patient]:
    return first_of(by, _patients, most=most, rows=Patient.objects.all())


def urgent(most: int, *, by: User) -> list[Item]:
    return first_of(by, _urgent, most=most, rows=_ITEMS)


def due(most: int, *, by: User) -> list[Item]:
    """Less the urgent ones and notes to write, which have lists of their own."""
    return first_of(by, _due, timezone.now() + SOON, most=most, rows=_ITEMS)


def _patients(by: User) -> QuerySet[Patient]:
    return inpatients_first(patients_open_to(by))


def _urgent(by: User) -> QuerySet[Item]:
    return worklist.urgent(by).order_by("rank", "due_at")


def _due(by: User, until: datetime) -> QuerySet[Item]:
    items = worklist.due(by, until).exclude(worklist.is_urgent(by))
    return items.exclude(kind=UNWRITTEN).order_by("due_at")
