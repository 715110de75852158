"""Reads of the worklist, worst first. Each gives only what the person may see.

The page that shows the result records the read.
"""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import FirstValue
from django.utils import timezone

from governance.access.keeping import rows_for
from governance.access.models import CareTeam
from governance.access.rights import Right, holds, patient_for, patients_open_to
from governance.accounts.models import User
from governance.audit.refusals import Absent
from governance.subjects.models import Patient
from knowledge.facts import Finding
from portal.worklist.models import Item, Rank
from portal.worklist.occurrences import key_of

CLOSED_DAYS = 30


def items_open_to(by: User) -> QuerySet[Item]:
    return Item.objects.filter(patient__in=patients_open_to(by)).select_related("patient", "owner")


def of_team(by: User) -> QuerySet[Item]:
    """Every open item of the person's patients, whoever has it."""
    return items_open_to(by).filter(closed_at=None)


def mine(by: User) -> QuerySet[Item]:
    """Owned by the person or escalated to them, and whatever is critical and has no owner.

    A doctor has every critical item, since one that a nurse has received still needs a doctor.
    """
    critical = Q(rank=Rank.CRITICAL) & (Q() if holds(by, Right.SIGN) else Q(owner=None))
    return of_team(by).filter(Q(owner=by) | Q(told__contains=[by.id]) | critical)


def urgent(by: User) -> QuerySet[Item]:
    return of_team(by).filter(is_urgent(by))


def is_urgent(by: User) -> Q:
    """Critical, or escalated to this person."""
    return Q(rank=Rank.CRITICAL) | Q(told__contains=[by.id])


def due(by: User, until: datetime) -> QuerySet[Item]:
    """The person's own and those that nobody has taken, overdue ones included."""
    return of_team(by).filter(Q(owner=by) | Q(owner=None), due_at__lte=until)


def overdue(by: User) -> QuerySet[Item]:
    return of_team(by).filter(due_at__lte=timezone.now())


def closed(by: User, days: int | None = CLOSED_DAYS) -> QuerySet[Item]:
    """The last to close comes first."""
    ended = items_open_to(by).exclude(closed_at=None).order_by("-closed_at", "id")
    return ended.filter(closed_at__gte=timezone.now() - timedelta(days)) if days else ended


def open_about(by: User, patient_id: UUID) -> QuerySet[Item]:
    return of_team(by).filter(patient=patient_id)


def closed_about(by: User, patient_id: UUID) -> QuerySet[Item]:
    return closed(by, days=None).filter(patient=patient_id)


VIEWS: dict[str, Callable[[User], QuerySet[Item]]] = {
    "mine": mine,
    "team": of_team,
    "overdue": overdue,
    "closed": closed,
}


def listed(view: str, patient: Patient | None, *, by: User) -> QuerySet[Item]:
    """One of `VIEWS`. Of one patient, closed items are listed however old."""
    if patient:
        return (closed(by, None) if view == "closed" else VIEWS[view](by)).filter(patient=patient)
    return closed(by) if view == "closed" else by_patient(VIEWS[view](by))


def by_patient(items: QuerySet[Item]) -> QuerySet[Item]:
    """Each patient's together. First is the patient whose worst item is worst, and due soonest."""
    worst = (
        Window(FirstValue(column), partition_by=F("patient"), order_by=["rank", "due_at"])
        for column in ("rank", "due_at")
    )
    return items.order_by(*worst, "patient", "rank", "due_at", "id")


def waiting_for(by: User) -> dict[str, int]:
    """How many items are `mine` or escalated from elsewhere, and how many of those are critical."""
    ranks = [rank for _id, rank in rows_for(by, _waiting)]
    return {"total": len(ranks), "critical": ranks.count(Rank.CRITICAL)}


def escalated_from_elsewhere(by: User) -> QuerySet[Item]:
    """Of charts that the person may not open. Show who has them and since when, and no more."""
    teams = CareTeam.objects.filter(group__patientright__content_object=OuterRef("patient"))
    told = _told(by).exclude(patient__in=patients_open_to(by)).select_related("owner")
    return told.annotate(team=Subquery(teams.values("name")[:1]))


def item_for(
    item_id: UUID, right: Right = Right.READ, *, by: User, patient_id: UUID | None = None
) -> Item:
    """The item. Given a patient, only if it is that patient's."""
    item = Item.objects.filter(id=item_id, organisation=by.organisation_id).first()
    if item is None or patient_id not in (None, item.patient_id):
        raise Absent
    item.patient = patient_for(item.patient_id, right, by=by)
    return item


def items_from(findings: Iterable[Finding], patient: Patient, *, by: User) -> dict[UUID, Item]:
    """The last item of each of these findings that has one, by `key_of`."""
    items = items_open_to(by).filter(patient=patient, key__in=set(map(key_of, findings)))
    return {item.key: item for item in items.order_by("occurrence")}


def _told(by: User) -> QuerySet[Item]:
    return Item.objects.filter(closed_at=None, told__contains=[by.id])


def _waiting(by: User) -> QuerySet[Item, Any]:
    own, told = (items.order_by().values_list("id", "rank") for items in (mine(by), _told(by)))
    return own.union(told)
