"""The lot. It depends on the hospital's and the run's ids alone, so it can be drawn again."""

from collections.abc import Iterable
from hashlib import sha256
from uuid import UUID

from django.conf import settings

from agents.runs.models import Run, Step
from portal.feedback.models import Sample


def is_drawn(run_id: UUID, *, seed: UUID, percent: float) -> bool:
    return int.from_bytes(sha256(seed.bytes + run_id.bytes).digest()[:6]) / 2**48 * 100 < percent


def draw(ended: Iterable[Run]) -> None:
    lucky = [
        run
        for run in ended
        if run.grant.patient_id
        and not run.is_void
        and is_drawn(run.id, seed=run.organisation_id, percent=settings.SAMPLE_PERCENT)
    ]
    drafts = Step.objects.filter(run__in=lucky, part=0, state=Step.State.DONE)
    Sample.objects.bulk_create(
        [
            Sample(run_id=r, skill_id=s, is_drawn=True)
            for r, s in set(drafts.values_list("run", "skill"))
        ],
        update_conflicts=True,
        update_fields=["is_drawn"],
        unique_fields=["run", "skill"],
    )
