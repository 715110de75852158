"""How a worker ends a run."""

from collections.abc import Sequence

from django.utils import timezone

from agents.runs.failures import Failure
from agents.runs.leases import Lease, LeaseLost
from agents.runs.models import FailureStage, Run, State, Step
from governance.audit.models import Act
from governance.budgets.queries import seconds_for
from governance.budgets.tally import charge_for_time
from governance.statements import Change


def conclude(lease: Lease, steps: Sequence[Step]) -> None:
    """A failed critical step fails the run. Any other shortfall makes it partial."""
    short = [step for step in steps if step.failure_code]
    if fatal := [step for step in short if step.has_failed_the_run]:
        abandon(lease, steps, _failure_of(fatal[0]))
    elif any(step.state == Step.State.PENDING for step in steps):
        raise LeaseLost  # Nothing else halts a run that has not failed.
    elif short:
        _failure_of(short[0]).mark(lease.run)
        _end(lease, State.PARTIAL)
    else:
        _end(lease, State.SUCCEEDED)


def abandon(lease: Lease, steps: Sequence[Step], failure: Failure) -> None:
    for step in steps:
        if step.state == Step.State.PENDING:
            step.state = Step.State.CANCELLED
            lease.save(step)
    failure.mark(lease.run)
    _end(lease, State.FAILED)


def charge(run: Run) -> Change:
    """Time in which a run had no worker is not the doctor's to pay for without limit."""
    seconds = run.seconds_spent
    paid = min(seconds, seconds_for(run.grant)) if run.fence > 1 else seconds
    return charge_for_time(run.grant, paid)


def _failure_of(step: Step) -> Failure:
    return Failure(FailureStage(step.failure_stage), step.failure_code, step.failure)


def _end(lease: Lease, state: State) -> None:
    run = lease.run
    run.state, run.ended_at = state, timezone.now()
    event = run.event(Act.RUN_ENDED, by=run.grant.operator, state=state, code=run.failure_code)
    lease.end(event, charge(run))
