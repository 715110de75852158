"""Holding a run to one deployment, so that a version in review can be evaluated."""

from collections.abc import Callable

from governance.access.models import Grant
from governance.gateway.models import Deployment

Finder = Callable[[Grant], Deployment | None]

_finders: list[Finder] = []


def register(finder: Finder) -> None:
    _finders.append(finder)


def pinned(grant: Grant) -> Deployment | None:
    """Only batch work with no patient: no chart ever goes to a model that is not approved."""
    if grant.patient_id or not grant.is_batch:
        return None
    return next(filter(None, (finder(grant) for finder in _finders)), None)
