from decimal import Decimal

from governance.access.models import Grant
from governance.budgets import tally, wording
from governance.budgets.limits import OF_A_RUN, Limit, Period

FOR_CODE = 30  # Seconds. A run that was let in always has time for code's own draft.
USUAL_SECONDS = float(OF_A_RUN["seconds"])
# For a statement that is made anyway. Where it is false, nothing more need be asked about time.
LIMITS_TIME = "EXISTS (SELECT FROM budgets_budget WHERE organisation_id = {} AND minutes >= 0)"


def seconds_for(grant: Grant) -> float:
    """How long this run may take: its own limit, or what is left of a budget if that is less."""
    standing = tally.standing_of(grant.operator_id, grant.organisation)
    left = (max(seconds, FOR_CODE) for _, seconds in time_left(standing))
    return float(min([max(standing.of_run.most["seconds"], FOR_CODE), *left]))


def what_stopped(grant: Grant) -> str:
    """The sentence for a run that is out of time, if a shared budget was the cause."""
    standing = tally.standing_of(grant.operator_id, grant.organisation)
    limit, seconds = min(time_left(standing), key=lambda each: each[1], default=(None, 0))
    if limit is None or seconds >= standing.of_run.most["seconds"]:
        return ""
    return str(wording.SENTENCES[wording.code_of(limit, "seconds")])


def time_left(standing: tally.Standing) -> list[tuple[Limit, int | Decimal]]:
    """Under each limit on time, those that renew last first."""
    left = [
        (limit, limit.most["seconds"] - tally.used(limit, holder, standing.day)["seconds"])
        for limit, holder in standing.shared
        if "seconds" in limit.most
    ]
    return sorted(left, key=lambda each: each[0].period != Period.MONTH)
