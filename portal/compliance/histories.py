"""The newest records of django-simple-history, from all of its tables at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import Model, OuterRef, Subquery
from django.db.models.functions import Coalesce

from governance.accounts.models import Organisation
from governance.approval.models import Approvable

BATCH = 60  # A page, and a few for the saves that changed nothing.
OF_ONE = """
    SELECT '{label}' AS kind, history_id, history_date AS at, id::text AS target,
        history_user_id AS actor, {owner} AS organisation
    FROM {table}
"""
NEWEST = """
    SELECT kind, history_id, at FROM ({tables}) AS every WHERE {conditions}
    ORDER BY at DESC FETCH FIRST {most} ROWS WITH TIES
"""
CONDITIONS = {
    "organisation": "organisation = %s",
    "kind": "kind = %s",
    "target": "target = lower(%s)",
    "actor": "actor = %s",
    "since": "at >= %s",
    "until": "at <= %s",
    "before": "at < %s",
}


def tracked() -> dict[str, type[Model]]:
    """Every model that keeps history, by the label that audit events give it."""
    return {
        model._meta.label_lower: model
        for model in apps.get_models()
        if hasattr(model._meta, "simple_history_manager_attribute")
    }


def newest(**asked: object) -> Iterator[tuple[Any, Any]]:
    """Each record with the one before it, read as they are asked for. See `CONDITIONS`."""
    histories = {label: model.history.model for label, model in tracked().items()}  # type: ignore[attr-defined]
    while batch := _batch(histories, {name: value for name, value in asked.items() if value}):
        ids = defaultdict(list)
        for kind, id_, _at in batch:
            ids[kind].append(id_)
        pairs = {kind: _pairs(histories[kind], of_kind) for kind, of_kind in ids.items()}
        found = [pairs[kind][id_] for kind, id_, _at in batch]
        _link([record for pair in found for record in pair if record])
        yield from found
        if len(batch) < BATCH:
            return
        asked["before"] = batch[-1][2]


def name_of(record: Any) -> str:
    """As it was called then. What the record is linked to is not read again."""
    then = record.history_object
    then._state.fields_cache = record._state.fields_cache
    return str(then)


def _batch(histories: Mapping[str, Any], asked: Mapping[str, Any]) -> list[Any]:
    tables = " UNION ALL ".join(
        OF_ONE.format(
            label=label,
            table=history._meta.db_table,
            owner="id" if history.instance_type is Organisation else "organisation_id",
        )
        for label, history in histories.items()
    )
    conditions = " AND ".join(CONDITIONS[name] for name in asked)
    with connection.cursor() as cursor:
        statement = NEWEST.format(tables=tables, conditions=conditions, most=BATCH)
        cursor.execute(statement, list(asked.values()))
        return list(cursor)


def _pairs(history: Any, ids: Sequence[int]) -> dict[int, tuple[Any, Any]]:
    every = history.objects.order_by()
    records = every.annotate(previous=_previous(history)).in_bulk(ids)
    known = records | every.in_bulk({r.previous for r in records.values()} - {None, *records})
    return {id_: (record, known.get(record.previous)) for id_, record in records.items()}


def _previous(history: Any) -> Subquery | Coalesce:
    """The record before this one. For a new version, the last of the version that it follows."""
    earlier = history.objects.filter(history_id__lt=OuterRef("history_id")).order_by("-history_id")
    own = Subquery(earlier.filter(id=OuterRef("id")).values("history_id")[:1])
    if not issubclass(history.instance_type, Approvable):
        return own
    followed = earlier.filter(
        organisation=OuterRef("organisation"), slug=OuterRef("slug"), number=OuterRef("number") - 1
    )
    return Coalesce(own, Subquery(followed.values("history_id")[:1]))


def _link(records: Sequence[Any]) -> None:
    """Fetch the people, teams and documents that they name, whatever table each record is of."""
    links = defaultdict(list)
    for record in records:
        for field in record._meta.fields:
            if field.is_relation and (key := getattr(record, field.attname)):
                links[field.related_model].append((record, field, key))
    for model, named in links.items():
        found = model._base_manager.select_related().in_bulk({key for *_, key in named})
        for record, field, key in named:
            field.set_cached_value(record, found.get(key))
