"""An evaluation's runs are queued a few at a time, as the earlier ones end.

A new model meets every case, which is over a thousand runs. Queued at once, they would hold up the
request, stand before every ward round, and outlive their grants on a slow model.
"""

from collections.abc import Iterator
from dataclasses import replace

from django.conf import settings
from django.db import transaction

from agents.runs import tasks as runs
from portal.releases.comparing import Report
from portal.releases.models import Attempt, Case, Evaluation
from portal.releases.plans import Pairing, Plan, Side
from portal.trials.actions import Ask, queue_trial

REPEATS = 3
AT_ONCE = 32  # Runs. A case is never split, so it may be a few more.


def size_of(plan: Plan) -> int:
    return sum(len(_turns(pairing, case)) for pairing, case in _cases(plan))


def queue_next(evaluation: Evaluation, plan: Plan) -> None:
    """For an action that holds the evaluation's lock, and has found the plan unchanged."""
    queued, passed = evaluation.attempts.count(), 0
    attempts: list[Attempt] = []
    for pairing, case in _cases(plan):
        passed += len(_turns(pairing, case))
        if passed > queued and len(attempts) < AT_ONCE:
            attempts += _queued(pairing, case, evaluation)
    Attempt.objects.bulk_create(attempts)
    evaluation.report = Report(unqueued=passed - queued - len(attempts)).dump()
    evaluation.save(update_fields=["report"])
    transaction.on_commit(lambda: runs.wake(lanes=settings.BATCH_LANES))


def cut_short(evaluation: Evaluation, why: str) -> None:
    """Queue no more. It can then find a regression, but not pass."""
    if (report := Report.load(evaluation.report)).has_more:
        evaluation.report = replace(report, troubles={why: report.unqueued}).dump()
        evaluation.save(update_fields=["report"])


def _cases(plan: Plan) -> Iterator[tuple[Pairing, Case]]:
    return ((pairing, case) for pairing in plan.pairings for case in pairing.cases)


def _turns(pairing: Pairing, case: Case) -> list[tuple[str, Side]]:
    """The two sides take turns, so that both meet the same load. Code alone needs no repeats."""
    sides = [side for side in (pairing.live, pairing.new) if side]
    twins = [""] * REPEATS + [*case.twins] if any(side.models for side in sides) else [""]
    return [(twin, side) for twin in twins for side in sides]


def _queued(pairing: Pairing, case: Case, evaluation: Evaluation) -> Iterator[Attempt]:
    contents = {twin: case.content(twin) for twin in ("", *case.twins)}
    for twin, side in _turns(pairing, case):
        ask = Ask(case.slug, case.language, case.request, contents[twin])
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
