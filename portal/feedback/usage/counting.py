"""Brings usage up to date, away from any run or page. Counting a run twice changes nothing."""

from collections.abc import Collection, Sequence
from datetime import date
from functools import reduce
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from agents.runs.models import Run
from governance import locks
from governance.gateway.models import ModelCall
from portal.feedback.models import Day, Due, Usage
from portal.feedback.quality.drawing import draw
from portal.feedback.usage.measuring import Records
from portal.feedback.usage.sums import summed

BATCH = 200
KEY = ("organisation_id", "day", "skill_id", "deployment_id")


def sweep() -> None:
    while _count_a_batch() == BATCH:
        pass


@transaction.atomic
def _count_a_batch() -> int:
    """A run that is still working is dropped, since its end makes it due again."""
    # A cancelled run's last call is completed after it.
    open_calls = ModelCall.objects.filter(outcome=ModelCall.SENT, grant__run=OuterRef("run_id"))
    waiting = Due.objects.filter(~Exists(open_calls)).order_by("id")
    due = dict(waiting.values_list("id", "run_id")[:BATCH])
    if not due or not locks.take_if_free("usage"):
        return 0
    runs = Run.objects.filter(id__in=due.values(), ended_at__isnull=False, trial=None)
    if ended := list(runs.select_related("grant", "organisation").defer("request", "failure")):
        _count(ended)
    Due.objects.filter(id__in=due).delete()
    return len(due)


def _count(runs: Sequence[Run]) -> None:
    before = Usage.objects.filter(run_id__in=[run.id for run in runs])
    days = dict(before.values_list("run_id", "day"))
    draw([run for run in runs if run.id not in days])
    usages = list(Records(runs).usages())
    for usage in usages:  # It stays in its day, should the hospital change its time zone.
        usage.day = days.get(usage.run_id, usage.day)
    before.delete()
    Usage.objects.bulk_create(usages)
    add_up({(usage.skill_id, usage.day) for usage in usages})


def add_up(days: Collection[tuple[Any, date]]) -> None:
    """Each is a skill version's id and a day."""
    touched = reduce(or_, (Q(skill=skill, day=day) for skill, day in days), Q(pk__in=[]))
    sums = [Day(**columns) for columns in summed(Usage.objects.filter(touched), *KEY)]
    Day.objects.filter(touched, organisation__in={day.organisation_id for day in sums}).delete()
    Day.objects.bulk_create(sums)
