"""Words that came from a library document go with the right to it, however often retold."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from agents.runs.models import PassageRead, Run
from governance.accounts.models import User
from knowledge.library.models import Passage
from knowledge.library.queries import versions_open_to


def passages_behind(run_ids: Collection[UUID]) -> dict[UUID, set[UUID]]:
    """For each run, a passage of each document that it has read, or was told something of."""
    read = PassageRead.objects.filter(step__run__in=list(run_ids))
    each = ("step__run_id", "passage__document_id")
    firsts = read.order_by(*each, "passage_id").distinct(*each)
    behind = defaultdict(set)
    for run_id, passage_id in firsts.values_list("step__run_id", "passage_id"):
        behind[run_id].add(passage_id)
    return behind


def closed_among(passage_ids: Iterable[UUID], *, by: User) -> set[UUID]:
    if not (asked := set(passage_ids)):
        return set()
    allowed = Passage.objects.filter(id__in=asked, document__in=versions_open_to(by))
    return asked - set(allowed.values_list("id", flat=True))


def is_withheld(run: Run, *, by: User) -> bool:
    """Ask after loading its sentences: a passage is on record no later than they are."""
    read = PassageRead.objects.filter(step__run=run)
    return read.exclude(passage__document__in=versions_open_to(by)).exists()
