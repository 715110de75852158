"""What others require of a call before it is sent, such as that a budget can bear it."""

from collections.abc import Callable

from governance.access.models import Grant
from governance.gateway.models import ModelCall

Check = Callable[[Grant, ModelCall], None]

_checks: list[Check] = []


def register(check: Check) -> Check:
    """It is called in the transaction that records a call, just before the row is written.

    The call's tokens and cost are the most that it could use. To stop it, with no retry and no
    fallback, raise `ModelFailure`. An upper layer registers later, and its check comes first.
    """
    _checks.insert(0, check)
    return check


def check(grant: Grant, call: ModelCall) -> None:
    for each in _checks:
        each(grant, call)
