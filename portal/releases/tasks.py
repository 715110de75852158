from contextlib import suppress
from uuid import UUID

from celery import shared_task
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from portal.releases import actions
from portal.releases.models import Evaluation, Outcome


@shared_task
def advance(evaluation_id: str) -> None:
    actions.advance(UUID(evaluation_id))


def sweep() -> None:
    """Have a worker see whether each evaluation can go on, or be scored."""
    running = Evaluation.objects.filter(outcome=Outcome.RUNNING)
    with suppress(BrokerError, RedisError, OSError):  # The next sweep asks again.
        for evaluation_id in running.values_list("id", flat=True):
            advance.apply_async((str(evaluation_id),), retry=False)
