"""What workers do for compliance unasked: count each day's volume, and verify the whole trail."""

import subprocess
import sys
from datetime import timedelta

from celery import shared_task
from django.core.cache import cache
from django.utils import timezone

from governance.accounts.models import Organisation
from governance.audit.chain import checkpoints, verifications
from portal.compliance.volume.tallying import catch_up

SWEEP_SECONDS = 300
VERIFY_EVERY = timedelta(days=1)
VERIFYING, VERIFY_SECONDS = "compliance:verifying", 3600
COMMAND = "import os; os.nice(10); from portal.launcher.cli import main; main()"


def sweep() -> None:
    if not cache.add("compliance:swept", True, SWEEP_SECONDS):
        return
    tally.delay()
    last = verifications.last() or next(checkpoints.kept(), None)
    if last and timezone.now() - last.at > VERIFY_EVERY:
        start_verifying()


def start_verifying() -> None:
    if cache.add(VERIFYING, True, VERIFY_SECONDS):
        verify_trail.delay()


def is_verifying() -> bool:
    return bool(cache.get(VERIFYING))


@shared_task
def tally() -> None:
    for organisation in Organisation.objects.all():
        catch_up(organisation)


@shared_task
def verify_trail() -> None:
    """In a process of its own: minutes of hashing would slow every run in this one."""
    try:
        command = [sys.executable, "-P", "-c", COMMAND, "verify-audit"]
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
    finally:
        cache.delete(VERIFYING)
