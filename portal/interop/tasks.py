"""A wake-up only starts the work: what is due is in PostgreSQL."""

from celery import shared_task
from django.db.models.functions import Now

from portal.interop import parking, polling, roster


@shared_task
def poll(line_id: int) -> None:
    polling.take_turn(line_id)


@shared_task
def retry_early() -> None:
    parking.retry_early()


def sweep() -> None:
    for line_id in polling.due():
        poll.delay(line_id)
    if parking.waiting().filter(retry_at__lte=Now()).exists():
        retry_early.delay()
    roster.end_lapsed()
