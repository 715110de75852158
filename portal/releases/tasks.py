from contextlib import suppress
from uuid import UUID

from celery import shared_task
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from agents.runs.models import UNFINISHED
from portal.releases import actions
from portal.releases.models import Evaluation, Outcome


@shared_task
def conclude(evaluation_id: str) -> None:
    actions.conclude(UUID(evaluation_id))


def sweep() -> None:
    """Have a worker score each evaluation whose runs have all ended."""
    running = Evaluation.objects.filter(outcome=Outcome.RUNNING)
    ready = running.exclude(attempts__trial__run__state__in=UNFINISHED)
    with suppress(BrokerError, RedisError, OSError):  # The next sweep asks again.
        for evaluation_id in ready.values_list("id", flat=True):
            conclude.apply_async((str(evaluation_id),), retry=False)
