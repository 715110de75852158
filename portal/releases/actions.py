"""Starting, stopping and concluding an evaluation. The page and the command both call these."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.runs.actions import TooLate, cancel
from governance.access.rights import Right, require
from governance.accounts.models import Organisation, User
from governance.approval.keys import require_approved_addresses
from governance.approval.models import State
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write
from governance.budgets.actions import admit
from portal.releases import queueing
from portal.releases.comparing import Report, report_of
from portal.releases.models import Case, Evaluation, Outcome, Release
from portal.releases.plans import Plan, plan_for
from portal.releases.queries import attempts_of, evaluation_for, unfinished_runs
from portal.releases.scores import Score, score_of
from portal.releases.standing import standing_of

STOPPED = "stopped"  # As `scores` calls a run that was cancelled.


@write
def evaluate(item: Release, *, by: User) -> Evaluation:
    """Queue its first runs as batch work. Where an evaluation counts already, that is returned."""
    require(by, Right.TRY)
    if item.organisation_id != by.organisation_id:
        raise Absent
    Organisation.objects.select_for_update(no_key=True).get(id=by.organisation_id)
    item.refresh_from_db()
    standing = standing_of(item)
    if standing.evaluation and not standing.wants_evaluating:
        return standing.evaluation
    _require_ready(item, standing.plan)
    require_approved_addresses(item, by=by)
    admit(by)
    evaluation = Evaluation.objects.create(
        organisation=by.organisation,
        by=by,
        basis=standing.plan.basis,
        **{str(item._meta.model_name): item},
    )
    queueing.queue_next(evaluation, standing.plan)
    runs = queueing.size_of(standing.plan)
    audit.record(Act.EVALUATED, evaluation, by=by, version=str(item), runs=runs)
    return evaluation


@write
def stop(evaluation_id: UUID, *, by: User) -> None:
    """Whoever started it may, and information staff."""
    if evaluation_for(evaluation_id, by=by).by_id != by.id:
        require(by, Right.MANAGE)
    if evaluation := _running(evaluation_id, wait=True):
        queueing.cut_short(evaluation, STOPPED)
        for run_id in unfinished_runs(evaluation):
            with suppress(TooLate):
                cancel(run_id, by=by)


@transaction.atomic
def advance(evaluation_id: UUID, *, wait: bool = False) -> None:
    """Queue its next runs or, once all have ended, score it; unless another process is doing so."""
    if (evaluation := _running(evaluation_id, wait=wait)) is None:
        return
    unfinished = len(unfinished_runs(evaluation))
    if not Report.load(evaluation.report).has_more:
        if not unfinished:
            _conclude(evaluation)
    elif unfinished < queueing.AT_ONCE:
        _go_on(evaluation)


def _running(evaluation_id: UUID, *, wait: bool) -> Evaluation | None:
    running = Evaluation.objects.filter(id=evaluation_id, outcome=Outcome.RUNNING)
    return running.select_for_update(no_key=True, skip_locked=not wait).first()


def _go_on(evaluation: Evaluation) -> None:
    """Unless the version has been decided meanwhile, or the result could no longer count."""
    plan = plan_for(evaluation.item)
    if evaluation.item.state != State.IN_REVIEW or plan.basis != evaluation.basis:
        queueing.cut_short(evaluation, STOPPED)
        return
    try:
        with transaction.atomic():
            queueing.queue_next(evaluation, plan)
    except Refusal as refusal:
        queueing.cut_short(evaluation, refusal.code)


def _conclude(evaluation: Evaluation) -> None:
    results: dict[Case, tuple[list[Score | str], list[Score | str]]] = defaultdict(lambda: ([], []))
    for attempt in attempts_of(evaluation):
        live, new = results[attempt.case]
        (live if attempt.is_live else new).append(score_of(attempt))
    found, left_out = report_of(results), Report.load(evaluation.report)
    troubles = Counter(found.troubles) + Counter(left_out.troubles)
    report = replace(found, troubles=troubles, unqueued=left_out.unqueued)
    evaluation.report, evaluation.outcome = report.dump(), report.outcome
    evaluation.ended_at = timezone.now()
    evaluation.save(update_fields=["report", "outcome", "ended_at"])


def _require_ready(item: Release, plan: Plan) -> None:
    if item.state != State.IN_REVIEW:
        raise Refusal(_("Only a version in review can be evaluated."), code="wrong_state")
    if blockers := item.blockers():
        raise Refusal(" ".join(blockers), code="blocked")
    if not plan.cases:
        raise Refusal(_("No approved case applies to this version."), code="no_cases")
    if plan.lacks_policy:
        message = _("It is outside the hospital, so have a data policy approved for it first.")
        raise Refusal(message, code="no_policy")
