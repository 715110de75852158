"""Waking workers. A wake-up carries at most an id, and one that is lost is sent again."""

import logging
from collections.abc import Iterable
from functools import cache
from threading import Semaphore
from typing import Any
from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.db.models import QuerySet
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from agents.runs import engine
from agents.runs.leases import term
from agents.runs.models import Run, State
from governance import statements

logger = logging.getLogger(__name__)

# Redis needs no queue declared, and no log shows a task's arguments.
BRIEFLY: dict[str, Any] = {"retry": False, "declare": [], "argsrepr": "", "kwargsrepr": ""}
# A lease that was claimed before the database last started lapsed through no fault of its run's.
REQUEUE = """
UPDATE runs_run SET state = 'queued', due_at = now() + %(again_in)s,
    lapses = lapses + (state = 'running' AND claimed_at > pg_postmaster_start_time())::int,
    answered_at = CASE state WHEN 'needs_input' THEN now() ELSE answered_at END
WHERE id IN (
    SELECT runs_run.id FROM runs_run JOIN access_grant ON access_grant.id = grant_id
    WHERE due_at < now()
        AND (state IN ('running', 'needs_input') OR state = 'queued' AND NOT is_batch)
    FOR NO KEY UPDATE OF runs_run SKIP LOCKED)
RETURNING id, (SELECT is_batch FROM access_grant WHERE access_grant.id = grant_id)
"""


@shared_task
def execute(run_id: str) -> None:
    engine.execute(UUID(run_id))


@shared_task
def execute_batch() -> None:
    """Take batch runs, oldest first, if one of this worker's few lanes for them is free.

    They wait in PostgreSQL. So however many there are, none is ahead of a doctor's in Celery's
    queue, and they take few of the worker's threads and little of its processor.
    """
    if _lanes().acquire(blocking=False):
        try:
            while run_id := _waiting_batch().values_list("id", flat=True).first():
                engine.execute(run_id)
        finally:
            _lanes().release()


def wake(run_ids: Iterable[UUID] = (), *, lanes: int = 0) -> None:
    try:
        for run_id in run_ids:
            execute.apply_async((str(run_id),), **BRIEFLY)
        for _ in range(lanes):
            execute_batch.apply_async(**BRIEFLY)
    except (BrokerError, RedisError, OSError):
        logger.warning("Redis is away, so the sweeper will wake a worker later.")


def sweep() -> None:
    """Offer again each run whose worker has gone quiet, wake-up was lost or answer never came."""
    requeued = statements.execute(REQUEUE, {"again_in": term() / 3})
    overdue = [run_id for run_id, is_batch in requeued if not is_batch]
    wake(overdue, lanes=_waiting_batch()[: settings.BATCH_LANES].count())


def _waiting_batch() -> QuerySet[Run]:
    return Run.objects.filter(state=State.QUEUED, grant__is_batch=True).order_by("created_at")


@cache
def _lanes() -> Semaphore:
    return Semaphore(settings.BATCH_LANES)
