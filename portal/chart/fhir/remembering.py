"""An export says the same few thousand codes, ranges and dosages a million times."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

import orjson

P = ParamSpec("P")
T = TypeVar("T")

LONGEST = 2000  # Bytes. What is longer is prose, which does not come again.


def remembered(read: Callable[P, T]) -> Callable[P, T]:
    """For a function of JSON values alone, given by position, whose result nobody changes."""
    anew: Callable[..., T] = read
    known = lru_cache(maxsize=4096)(lambda packed: anew(*orjson.loads(packed)))

    @wraps(read)
    def recall(*values: P.args, **_: P.kwargs) -> T:
        try:
            packed = orjson.dumps(values)
        except orjson.JSONEncodeError:  # Its resource is refused where it is set aside.
            return anew(*values)
        return known(packed) if len(packed) <= LONGEST else anew(*values)

    return recall
