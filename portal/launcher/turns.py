from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.db import connection

STARTING = 0x7374617274696E67  # Any number: it names a PostgreSQL advisory lock.


@contextmanager
def turn() -> Iterator[None]:
    """One start at a time, on however many machines.

    On a connection of its own: the work may close Django's, and so would give up the lock.
    """
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as held:
        held.execute("SELECT pg_advisory_lock(%s)", [STARTING])
        yield
