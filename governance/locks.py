"""Taking turns at what has no row to lock, across every process and machine.

A lock has a name, and PostgreSQL holds it until the transaction ends.
"""

from django.db import connection


def wait_for(name: str) -> None:
    _ask("pg_advisory_xact_lock", name)


def take_if_free(name: str) -> bool:
    return bool(_ask("pg_try_advisory_xact_lock", name))


def _ask(function: str, name: str) -> object:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name])
        return cursor.fetchone()[0]
