from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import connection

_gates: dict[Hashable, Lock] = {}


def release_connection() -> None:
    """Hundreds of calls wait on models at once, and the database's pool is small."""
    if not connection.in_atomic_block:
        connection.close()


@contextmanager
def one_at_a_time(about: Hashable) -> Iterator[None]:
    """Threads that would queue for one lock in the database queue here, with no connection.

    If the process were paused, each one there would get the lock in turn and keep it until cut off.
    """
    gate = _gates.get(about) or _gates.setdefault(about, Lock())
    if not gate.acquire(blocking=False):
        release_connection()
        gate.acquire()
    try:
        yield
    finally:
        gate.release()
