"""What the database holds, by its own account: its tables may be older or newer than our models."""

from typing import Any

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from portal.backup.contents import Migration, Schema, Table

ORGANISATIONS = "accounts_organisation"
COLUMNS = """
    SELECT relname, attname,
        pg_sequence_last_value(pg_get_serial_sequence(attrelid::regclass::text, attname))
    FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
    WHERE attrelid = ANY(%s::text[]::regclass[])
        AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY relname, attnum
"""


def execute(statement: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return list(cursor.fetchall()) if cursor.description else []


def quoted(names: list[str]) -> list[str]:
    return ['"{}"'.format(name.replace('"', '""')) for name in names]


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def known() -> set[Migration]:
    """To this program, with those that a squashed one stands for."""
    on_disk = MigrationLoader(None).disk_migrations or {}
    return {*on_disk, *((app, name) for each in on_disk.values() for app, name in each.replaces)}


def our_tables() -> list[str]:
    """Not any that the hospital keeps beside them. Django names a table after its app."""
    beginnings = ("django_", *{f"{app}_" for app, _name in applied()})
    named = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    present = connection.introspection.table_names()
    return [name for name in present if name.startswith(beginnings) or name in named]


def described(names: list[str]) -> Schema:
    tables = {name: Table(columns=[], counters={}) for name in names}
    for table, column, counter in execute(COLUMNS, quoted(names)):
        tables[table].columns.append(column)
        if counter is not None:
            tables[table].counters[column] = counter
    return Schema(migrations=applied(), tables=tables)


def holds_a_hospital() -> bool:
    exists = ORGANISATIONS in connection.introspection.table_names()
    return exists and bool(execute(f"SELECT 1 FROM {ORGANISATIONS} LIMIT 1"))
