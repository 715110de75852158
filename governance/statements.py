"""The statements that every run repeats are prepared once, and carry many rows in one trip.

Through the ORM, writing and planning them would take several times as long as running them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar, cast
from uuid import UUID, uuid4

import orjson
import psycopg
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import NOT_PROVIDED, Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL
from psycopg.abc import Loader

M = TypeVar("M", bound=Model)
Query = Callable[..., QuerySet[Any, Any]]

IF_FOUND = "EXISTS (SELECT FROM found)"
# Django's own is written in Python, and takes twenty times as long.
_TIMES = psycopg.adapters.get_loader(
    psycopg.postgres.types["timestamptz"].oid, psycopg.pq.Format.TEXT
)


class Change(NamedTuple):
    """An INSERT or UPDATE to go along with a statement. It has `IF_FOUND` among its conditions."""

    sql: str
    values: Mapping[str, object]


def execute(
    sql: str, values: Mapping[str, object], new: Sequence[Model | Change] = ()
) -> list[Any]:
    """The rows that a statement returns. If there are any, it has also stored what is `new`."""
    if not new:
        return _rows(sql, values)
    tables: dict[type[Model], list[dict[str, object]]] = defaultdict(list)
    changes, values = [], dict(values)
    for row in new:
        if isinstance(row, Change):
            changes.append(row.sql)
            values |= row.values
            continue
        tables[type(row)].append(_to_store(row))
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    added = {model._meta.db_table: as_json(of_model) for model, of_model in tables.items()}
    return _rows(_inserting(sql, tuple(changes), *tables), values | added)


def insert(*new: Model | Change) -> None:
    execute("SELECT 1", {}, new)


def rows(query: Query, *arguments: object) -> list[Any]:
    """The rows of `query(*arguments)`, which depends on nothing else, as the database gives them.

    Its SQL is written once, whatever the UUIDs, times and lists among the arguments.
    """
    return _found(query, arguments, None)[1]


def every(
    query: Callable[..., QuerySet[M]], *arguments: object, most: int | None = None
) -> list[M]:
    """The same, for a query of whole rows. It may `select_related`, and may not `defer`."""
    layout, found = _found(query, arguments, most)
    return [_joined(layout, row) for row in found]


def first(query: Callable[..., QuerySet[M]], *arguments: object) -> M | None:
    return next(iter(every(query, *arguments, most=1)), None)


def any_of(texts: Sequence[str]) -> RawSQL:
    """For an `__in` lookup whose SQL does not depend on how many there are."""
    return RawSQL("SELECT unnest(%s::text[])", [texts])


def any_id(ids: Sequence[UUID]) -> RawSQL:
    return RawSQL("SELECT unnest(%s::uuid[])", [ids])


def as_json(value: object) -> str:
    return orjson.dumps(value, default=_spelt).decode()


def columns(*models: type[Model]) -> str:
    """What to select, for `loaded` to read."""
    return ", ".join(f'{m._meta.db_table}."{f.column}"' for m in models for f in m._meta.fields)


def loaded(model: type[M], row: Iterator[Any]) -> M:
    """Made of the row's next values."""
    values = [
        orjson.loads(value) if is_json else value
        for is_json, value in zip(_json(model), row, strict=False)
    ]
    return made(model, values)


def made(model: type[M], values: Iterable[Any]) -> M:
    """A stored row, made as unpickling makes one, in a fifth of the time that `from_db` takes."""
    row = unsaved(model)
    row.__dict__.update(zip(_names(model), values, strict=True))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def unsaved(model: type[M], /, **columns: object) -> M:
    """A new row, made as quickly. It gets no defaults, so every column must be given."""
    row = model.__new__(model)
    row.__dict__.update(columns, _state=ModelState())
    return row


def cursor_for(sql: str, database: BaseDatabaseWrapper) -> psycopg.Cursor[Any]:
    """Django's cursors bind on the client, and have a statement planned anew each time.

    This one stays with its connection, and so keeps what it has learnt of the statement's types.
    """
    if database.connection is None:
        database.ensure_connection()
    ours = database.connection
    cursors: dict[str, psycopg.Cursor[Any]] = vars(ours).setdefault("countersign_cursors", {})
    if sql not in cursors:
        cursors[sql] = psycopg.Cursor(ours)
        cursors[sql].adapters.register_loader("timestamptz", cast(type[Loader], _TIMES))
    return cursors[sql]


def _rows(sql: str, values: Sequence[object] | Mapping[str, object]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    if database.queries_logged:  # So that whatever counts queries counts these too.
        database.queries_log.append({"sql": sql, "time": "0"})
    with database.wrap_database_errors:
        return cursor_for(sql, database).execute(sql, values).fetchall()


def _found(query: Query, arguments: Sequence[object], most: int | None) -> tuple[Any, list[Any]]:
    blanks = [_blank(cast(type, type(each)), at) or each for at, each in enumerate(arguments)]
    try:
        layout, sql, values = _written(query, most, *blanks)
    except EmptyResultSet:
        return None, []
    given = dict(zip(blanks, arguments, strict=True))
    filled = [given.get(v, v) if isinstance(v, UUID | datetime | _List) else v for v in values]
    return layout, _rows(sql, filled)


def _joined(layout: Mapping[str, Any], row: Sequence[Any]) -> Any:
    """The layout is the ORM's own note of where each model's columns are."""
    own = loaded(layout["model"], iter(row[layout["select_fields"][0] :]))
    for joined in layout.get("related_klass_infos", ()):
        joined["local_setter"](own, other := _joined(joined, row) if _has(joined, row) else None)
        if other is not None:
            joined["remote_setter"](other, own)
    return own


def _has(layout: Mapping[str, Any], row: Sequence[Any]) -> bool:
    """An outer join that found nothing leaves every column empty."""
    return any(row[place] is not None for place in layout["select_fields"])


@cache
def _blank(kind: type, place: int) -> Hashable:
    """What stands for such an argument while the SQL is written."""
    if issubclass(kind, datetime):
        return datetime(1001 + place, 1, 1, tzinfo=UTC)
    return uuid4() if issubclass(kind, UUID) else _List([place]) if issubclass(kind, list) else None


class _List(tuple[int]):
    pass


@lru_cache(maxsize=4096)
def _written(query: Query, most: int | None, *arguments: Hashable) -> tuple[Any, str, Any]:
    compiler = query(*arguments)[:most].query.get_compiler(DEFAULT_DB_ALIAS)
    sql, values = compiler.as_sql()
    return compiler.klass_info, sql, values


def _to_store(row: Model) -> dict[str, object]:
    held = vars(row)
    return {
        name: field.pre_save(row, True) if field else held[name]
        for name, field in _stored(type(row))
    }


@cache
def _stored(model: type[Model]) -> list[tuple[str, Field[Any, Any] | None]]:
    """Each column, with its field if that has something to do before a save."""
    return [(f.attname, None if type(f).pre_save is Field.pre_save else f) for f in _given(model)]


def _spelt(value: bytes | Decimal) -> str:
    return str(value) if isinstance(value, Decimal) else rf"\x{value.hex()}"


@cache
def _inserting(sql: str, changes: Sequence[str], *models: type[Model]) -> str:
    parts = [f"found AS ({sql})", *(f"change_{n} AS ({each})" for n, each in enumerate(changes))]
    for model in models:
        table, names = model._meta.db_table, ", ".join(f'"{f.column}"' for f in _given(model))
        parts.append(f"""new_{table} AS (
            INSERT INTO {table} ({names}) SELECT {names}
            FROM json_populate_recordset(NULL::{table}, %({table})s)
            WHERE {IF_FOUND})""")
    return f"WITH {', '.join(parts)} SELECT * FROM found"


@cache
def _given(model: type[Model]) -> list[Field[Any, Any]]:
    """Less those that the database fills in."""
    meta = model._meta
    return [f for f in meta.fields if f is not meta.auto_field and f.db_default is NOT_PROVIDED]


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields]


@cache
def _json(model: type[Model]) -> Iterable[bool]:
    return [isinstance(field, JSONField) for field in model._meta.fields]
