from uuid import UUID

from django.db.models import QuerySet

from agents.catalog.models import Skill, Team
from agents.runs.models import UNFINISHED
from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.approval.models import State
from governance.audit.refusals import Absent
from governance.gateway.models import Deployment
from portal.releases.comparing import Report
from portal.releases.models import Attempt, Evaluation, Release

KINDS: tuple[type[Release], ...] = (Skill, Team, Deployment)


def evaluation_for(evaluation_id: UUID, *, by: User) -> Evaluation:
    require(by, Right.TRY)
    if found := Evaluation.objects.filter(
        id=evaluation_id, organisation=by.organisation_id
    ).first():
        return found
    raise Absent


def in_review(*, by: User, **narrowed: object) -> list[Release]:
    require(by, Right.TRY)
    ours = {"organisation": by.organisation_id, "state": State.IN_REVIEW, **narrowed}
    return [item for kind in KINDS for item in kind._default_manager.filter(**ours)]


def attempts_of(evaluation: Evaluation) -> QuerySet[Attempt]:
    """In the order in which they were queued."""
    attempts = evaluation.attempts.select_related("trial__run__grant", "case")
    return attempts.defer("trial__content", "case__chart").order_by("trial__run__created_at")


def unfinished_runs(evaluation: Evaluation) -> list[UUID]:
    unfinished = attempts_of(evaluation).filter(trial__run__state__in=UNFINISHED)
    return list(unfinished.values_list("trial", flat=True))


def progress_of(evaluation: Evaluation) -> tuple[int, int]:
    """Runs that have ended, and all of them."""
    queued, unqueued = evaluation.attempts.count(), Report.load(evaluation.report).unqueued
    return queued - len(unfinished_runs(evaluation)), queued + unqueued
