"""Whether anything else is using the database, from this machine or another."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.management import CommandError
from django.db import Error as DatabaseError
from django.utils.translation import gettext as _

from portal.backup.schema import execute

MIGRATION_LOCK = 0x636F756E74657273  # Any number: it names a PostgreSQL advisory lock.
PATIENCE_SECONDS = 4  # For a process that is just ending, or just about to ask for the lock.
# A running web process or worker always keeps a connection. A new command waits for our lock.
CLIENTS = """
    SELECT DISTINCT coalesce(host(client_addr), 'localhost') FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()
        AND backend_type = 'client backend' AND wait_event IS DISTINCT FROM 'advisory'
    ORDER BY 1
"""


@contextmanager
def kept_out() -> Iterator[None]:
    """Meanwhile every other command waits at its start, on however many machines."""
    execute("SELECT pg_advisory_lock(%s)", MIGRATION_LOCK)
    try:
        yield
    finally:
        with suppress(DatabaseError):  # A connection that is lost has released it.
            execute("SELECT pg_advisory_unlock(%s)", MIGRATION_LOCK)


def require_none() -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while clients := execute(CLIENTS):
        if time.monotonic() > deadline:
            message = _(
                "The database is in use, from %s. Stop Countersign on every machine, and try "
                "again. Nothing was changed."
            )
            raise CommandError(message % ", ".join(address for (address,) in clients))
        time.sleep(0.2)
