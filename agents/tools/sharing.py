"""What the tools of one reading have in common, such as a chart's encounters, is loaded once."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast

T = TypeVar("T")

_made: ContextVar[dict[Hashable, Any]] = ContextVar("made")


@contextmanager
def sharing() -> Iterator[None]:
    """One reading. Inside another, it is part of that one."""
    token = _made.set(_made.get({}))
    try:
        yield
    finally:
        _made.reset(token)


def shared(make: Callable[..., T], *arguments: Hashable) -> T:
    made, key = _made.get({}), (make, *arguments)
    if key not in made:
        made[key] = make(*arguments)
    return cast(T, made[key])
