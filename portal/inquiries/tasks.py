import logging
from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.db.models import F
from django.db.models.functions import Now
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from governance.audit.refusals import Refusal
from portal.inquiries.cases.sealing import seal
from portal.inquiries.models import Case

logger = logging.getLogger(__name__)

PATIENCE = timedelta(minutes=2)  # Then another worker begins too, and the first to finish seals it.


@shared_task
def seal_case(case_id: str) -> None:
    case = Case.objects.filter(id=case_id)
    if not case.filter(due_at__lte=Now()).update(
        due_at=Now() + PATIENCE, attempts=F("attempts") + 1
    ):
        return  # Delivered twice.
    found = case.select_related("opened_by__organisation", "seal").get()
    try:
        if not found.is_sealed and found.attempts <= Case.MOST_ATTEMPTS:
            seal(found)
    except Refusal as refusal:
        refusal.record(found.opened_by)
    finally:
        case.update(due_at=None)


def wake(case_id: UUID) -> None:
    try:
        seal_case.apply_async((str(case_id),), retry=False)
    except (BrokerError, RedisError, OSError):
        logger.warning("Redis is away, so the sweeper will wake a worker later.")


def sweep() -> None:
    """Offer again each case whose worker has died, or whose wake-up was lost."""
    for case_id in Case.objects.filter(due_at__lt=Now()).values_list("id", flat=True):
        wake(case_id)
