"""A wake-up only starts the work: the orders that wait are in PostgreSQL."""

from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.db.models import Max, Min, Q
from django.utils import timezone

from portal.pharmacy.intake.entering import enter
from portal.pharmacy.models import Followed

QUIET = timedelta(seconds=10)  # A prescription's orders may come in several messages.
LONGEST_WAIT = timedelta(minutes=1)
AT_ONCE = 200  # Patients.


@shared_task
def enter_orders(patient_id: str) -> None:
    try:
        enter(UUID(patient_id))
    except Exception:  # It is tried again, and meanwhile holds up no other patient's.
        waiting = Followed.objects.filter(patient=UUID(patient_id), arrived_at__isnull=False)
        waiting.update(arrived_at=timezone.now() + LONGEST_WAIT)
        raise


def sweep() -> None:
    now = timezone.now()
    waiting = Followed.objects.filter(arrived_at__isnull=False).values("patient")
    times = waiting.annotate(first=Min("arrived_at"), last=Max("arrived_at")).order_by("first")
    due = times.filter(Q(last__lte=now - QUIET) | Q(first__lte=now - LONGEST_WAIT))
    for each in due[:AT_ONCE]:
        enter_orders.delay(str(each["patient"]))
