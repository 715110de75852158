"""Which arrivals are news to the pharmacy. It only takes a note, which commits with the order."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Min
from django.utils import timezone

from governance.approval.models import State
from governance.approval.queries import versions_of
from knowledge.facts import Kind
from portal.chart.signals import Arrival, How
from portal.chart.times import end_of
from portal.interop.feeding import current_feed
from portal.interop.models import Link, Polled
from portal.pharmacy.intake.orders import PRESCRIBED
from portal.pharmacy.models import Followed

LATE = timedelta(days=3)  # By a weekend, or by an interface that was down.
AHEAD = timedelta(days=30)  # De-identified charts are years ahead.


def notice(arrivals: Sequence[Arrival], **_: Any) -> None:
    medicines = [each for each in arrivals if each.source.kind == Kind.MEDICINE]
    now, link = timezone.now(), current_feed()
    if changed := [each.source.id for each in medicines if each.source.version > 1]:
        followed = Followed.objects.filter(fact_id__in=changed)
        if list(followed.select_for_update().order_by("id").values_list("id")):  # As `enter` locks.
            followed.update(arrived_at=now)
    orders = [each for each in medicines if each.category in PRESCRIBED and not each.is_extract]
    if link and orders:
        since = max(now - LATE, _first_in_force(link) or now)
        noted = (_followed(each, link, since, now) for each in orders)
        Followed.objects.bulk_create(filter(None, noted), ignore_conflicts=True)


def _followed(order: Arrival, link: Link, since: datetime, now: datetime) -> Followed | None:
    """What a polled link finds at its first reading is history, until it is changed."""
    has_read_before = not isinstance(link, Polled) or link.line.heard_at is not None
    is_new = has_read_before
    if order.at:
        is_new = since <= end_of(order.at) + timedelta(minutes=1) and order.at.time <= now + AHEAD
    if not (is_new or (order.how is How.CHANGED and has_read_before)):
        return None
    return Followed(
        fact_id=order.source.id,
        patient_id=order.patient_id,
        known_version=None if is_new else order.source.version - 1,
        arrived_at=now,
    )


def _first_in_force(link: Link) -> datetime | None:
    approved = versions_of(link).filter(state__in=[State.APPROVED, State.RETIRED])
    first: datetime | None = approved.aggregate(first=Min("decided_at"))["first"]
    return first
