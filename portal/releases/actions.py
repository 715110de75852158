"""Starting, stopping and concluding an evaluation. The page and the command both call these."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.runs import tasks as runs
from agents.runs.actions import TooLate, cancel
from governance.access.rights import Right, require
from governance.accounts.models import Organisation, User
from governance.approval.models import State
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write
from governance.budgets.actions import admit
from portal.releases.comparing import report_of
from portal.releases.models import Attempt, Case, Evaluation, Outcome, Release
from portal.releases.plans import Pairing, Plan, is_allowed
from portal.releases.queries import attempts_of, evaluation_for, unfinished_runs
from portal.releases.scores import Score, score_of
from portal.releases.standing import standing_of
from portal.trials.actions import Ask, queue_trial

REPEATS = 3


@write
def evaluate(item: Release, *, by: User) -> Evaluation:
    """Queue every run as batch work. Where an evaluation counts already, that is returned."""
    require(by, Right.TRY)
    if item.organisation_id != by.organisation_id:
        raise Absent
    Organisation.objects.select_for_update(no_key=True).get(id=by.organisation_id)
    item.refresh_from_db()
    standing = standing_of(item)
    if standing.evaluation and not standing.wants_evaluating:
        return standing.evaluation
    _require_ready(item, standing.plan)
    admit(by)
    evaluation = Evaluation.objects.create(
        organisation=by.organisation,
        by=by,
        basis=standing.plan.basis,
        **{str(item._meta.model_name): item},
    )
    attempts = [a for pairing in standing.plan.pairings for a in _queued(pairing, evaluation)]
    Attempt.objects.bulk_create(attempts)
    audit.record(Act.EVALUATED, evaluation, by=by, version=str(item), runs=len(attempts))
    transaction.on_commit(lambda: runs.wake(lanes=settings.BATCH_LANES))
    return evaluation


@write
def stop(evaluation_id: UUID, *, by: User) -> None:
    """Its runs can be cancelled by whoever started it, and by information staff."""
    for run_id in unfinished_runs(evaluation_for(evaluation_id, by=by)):
        with suppress(TooLate):
            cancel(run_id, by=by)


@transaction.atomic
def conclude(evaluation_id: UUID, *, wait: bool = False) -> None:
    """Score it, once all of its runs have ended, unless another process is doing so."""
    running = Evaluation.objects.filter(id=evaluation_id, outcome=Outcome.RUNNING)
    evaluation = running.select_for_update(no_key=True, skip_locked=not wait).first()
    if evaluation is None or unfinished_runs(evaluation):
        return
    results: dict[Case, tuple[list[Score | str], list[Score | str]]] = defaultdict(lambda: ([], []))
    for attempt in attempts_of(evaluation):
        live, new = results[attempt.case]
        (live if attempt.is_live else new).append(score_of(attempt))
    report = report_of(results)
    running.update(report=report.dump(), outcome=report.outcome, ended_at=timezone.now())


def _require_ready(item: Release, plan: Plan) -> None:
    if item.state != State.IN_REVIEW:
        raise Refusal(_("Only a version in review can be evaluated."), code="wrong_state")
    if blockers := item.blockers():
        raise Refusal(" ".join(blockers), code="blocked")
    if not plan.cases:
        raise Refusal(_("No approved case applies to this version."), code="no_cases")
    sides = (pairing.new for pairing in plan.pairings)
    if any(side.pinned and not is_allowed(side.pinned, side.lineup.purpose) for side in sides):
        message = _("It is outside the hospital, so have a data policy approved for it first.")
        raise Refusal(message, code="no_policy")


def _queued(pairing: Pairing, evaluation: Evaluation) -> Iterator[Attempt]:
    """The two sides take turns, so that both meet the same load. Code alone needs no repeats."""
    sides = [side for side in (pairing.live, pairing.new) if side]
    has_model = any(side.models for side in sides)
    for case in pairing.cases:
        contents = {twin: case.content(twin) for twin in ("", *case.twins)}
        for twin in [""] * REPEATS + [*case.twins] if has_model else [""]:
            ask = Ask(case.slug, case.language, case.request, contents[twin])
            for side in sides:
                yield Attempt(
                    trial=queue_trial(
                        side.lineup, ask, deployment=side.pinned, is_batch=True, by=evaluation.by
                    ),
                    evaluation=evaluation,
                    case=case,
                    is_live=side is pairing.live,
                    twin=twin,
                    models_meant=[str(model.id) for model in side.models],
                )
