"""A wake-up only hastens the work: what is due is in PostgreSQL."""

from celery import shared_task

from portal.interop.outbox import delivering


@shared_task
def deliver(line_id: int) -> None:
    delivering.deliver(line_id)


def sweep() -> None:
    for line_id in delivering.due():
        deliver.delay(line_id)
