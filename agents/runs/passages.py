"""A run's context may quote the library, and then goes with the right to those documents."""

from collections.abc import Iterable
from uuid import UUID

from agents.runs.models import PassageRead, Run


def pass_on(passage_ids: Iterable[UUID], run: Run) -> None:
    """Close a new run, wherever it is shown, to whoever may not see what its context quotes."""
    if quoted := set(passage_ids):
        step = run.steps.all()[0]
        PassageRead.objects.bulk_create(PassageRead(step=step, passage_id=p) for p in quoted)


def behind(run: Run) -> Iterable[UUID]:
    return PassageRead.objects.filter(step__run=run).values_list("passage", flat=True)
