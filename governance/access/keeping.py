"""A person's lists that are asked for all day. Their SQL is written and planned once."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

from governance import statements
from governance.accounts.models import User

M = TypeVar("M", bound=Model)
Query = Callable[..., QuerySet[Any, Any]]


def rows_for(by: User, query: Query, *arguments: object) -> list[Any]:
    """Of `query(by, *arguments)`, which may read neither the clock nor the database itself.

    It must hand an id or a time to the ORM as it is, and compute nothing from it.
    """
    who = by.id, by.organisation_id, tuple(by.roles), by.is_trainee, by.is_active
    return statements.rows(_as_person, query, *who, *arguments)


def ids_for(by: User, query: Query, *arguments: object, most: int | None) -> list[Any]:
    return [id_ for (id_,) in rows_for(by, _ids, query, most, *arguments)]


def first_of(
    by: User, query: Query, *arguments: object, most: int | None, rows: QuerySet[M]
) -> list[M]:
    """The first that it finds, in its order, each read as `rows` reads them."""
    found = rows.in_bulk(ids := ids_for(by, query, *arguments, most=most))
    return [found[id_] for id_ in ids if id_ in found]


def _as_person(
    query: Query,
    person: int,
    hospital: UUID,
    roles: tuple[str, ...],
    is_trainee: bool,
    is_active: bool,
    *arguments: object,
) -> QuerySet[Any, Any]:
    known = {"roles": list(roles), "is_trainee": is_trainee, "is_active": is_active}
    return query(User(id=person, organisation_id=hospital, **known), *arguments)


def _ids(by: User, query: Query, most: int | None, *arguments: object) -> QuerySet[Any, Any]:
    return query(by, *arguments).values_list("id")[:most]
