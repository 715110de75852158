"""Rows out and in, as the text of COPY, which every version of PostgreSQL reads.

The tables themselves come from our migrations. So no client program has to match the server, no
superuser is needed, and a restore runs no SQL from the file.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import psycopg
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from portal.backup import schema
from portal.backup.contents import Schema, Table
from portal.backup.schema import execute, quoted
from portal.config.database.founding import found

SETTINGS = {  # Whatever the server's own are, as pg_dump does.
    **{f"{kind}_timeout": "0" for kind in ("statement", "lock", "transaction")},
    "idle_in_transaction_session_timeout": "0",
    "DateStyle": "ISO",
    "IntervalStyle": "postgres",
    "extra_float_digits": "3",
    "row_security": "off",
}
SET = """
    SELECT set_config(name, value, true)
    FROM unnest(%s::text[], %s::text[]) AS wanted (name, value) JOIN pg_settings USING (name)
"""
# How to drop and to make each foreign key, and each index that no constraint owns. A partial
# index stays, because its condition would come back in other words.
SLOW_TO_KEEP_UP = """
    SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
        format('ALTER TABLE %%s ADD CONSTRAINT %%I ', conrelid::regclass, conname)
            || pg_get_constraintdef(oid), 1
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::text[]::regclass[])
    UNION ALL
    SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid), 2
    FROM pg_index WHERE indrelid = ANY(%s::text[]::regclass[]) AND indpred IS NULL
        AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid)
    ORDER BY 3
"""


@contextmanager
def snapshot() -> Iterator[Schema]:
    """One moment of the database. It holds up no reader and no writer, only a migration."""
    names = schema.our_tables()
    with transaction.atomic(durable=True):
        execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        if names:
            execute(f"LOCK {', '.join(quoted(names))} IN ACCESS SHARE MODE")
        execute(SET, list(SETTINGS), list(SETTINGS.values()))
        if schema.our_tables() != names:
            raise CommandError(_("The database is being upgraded. Try again when that is over."))
        yield schema.described(names)


@contextmanager
def rows_of(name: str, table: Table) -> Iterator[Iterable[bytes | memoryview]]:
    with _copy(name, table, "TO STDOUT") as copy:
        yield copy  # type: ignore[misc]


@contextmanager
def made_anew(wanted: Schema) -> Iterator[set[str]]:
    """Empty tables as the backup had them, to fill in the caller's transaction. Gives their names.

    No trigger fires. Indexes and foreign keys come last, which also checks every reference.
    """
    execute(SET, list(SETTINGS), list(SETTINGS.values()))
    names = _create(wanted)
    tables = quoted(names)
    deferred = execute(SLOW_TO_KEEP_UP, tables, tables)
    execute("SET CONSTRAINTS ALL IMMEDIATE")
    execute(";".join(drop for drop, _make, _order in deferred))
    execute(";".join(f"ALTER TABLE {table} DISABLE TRIGGER USER" for table in tables))
    execute(f"TRUNCATE {', '.join(tables)}")  # Of what the migrations put there.
    yield set(names)
    execute(";".join(make for _drop, make, _order in reversed(deferred)))
    execute(";".join(f"ALTER TABLE {table} ENABLE TRIGGER USER" for table in tables))
    execute(f"ANALYZE {', '.join(tables)}")


def fill(name: str, table: Table, pieces: Iterable[bytes]) -> None:
    with _copy(name, table, "FROM STDIN") as copy:
        for piece in pieces:
            copy.write(piece)
    for column, last in table.counters.items():
        execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", *quoted([name]), column, last)


def _create(wanted: Schema) -> list[str]:
    if old := schema.our_tables():
        execute(f"DROP TABLE {', '.join(quoted(old))}")  # A hospital's view on one stops this.
    executor = MigrationExecutor(connection)
    every = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in every if (step[0].app_label, step[0].name) in wanted.migrations]
    if plan == every:
        found()
    else:
        executor.migrate(None, plan=plan)
    made = schema.described(schema.our_tables()).tables
    for name, table in made.items():
        if name not in wanted.tables or {*table.columns} != {*wanted.tables[name].columns}:
            message = _(
                "The table %s in this backup is not one that this version knows. Restore it with "
                "the version that made it. Nothing was changed."
            )
            raise CommandError(message % name)
    return list(made)


@contextmanager
def _copy(name: str, table: Table, direction: str) -> Iterator[psycopg.Copy]:
    statement = f"COPY {quoted([name])[0]} ({', '.join(quoted(table.columns))}) {direction}"
    with connection.wrap_database_errors, connection.cursor().copy(statement) as copy:
        yield copy
