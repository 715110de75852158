"""Who changed which field, from the history that django-simple-history keeps."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from heapq import merge
from typing import Any

from django.apps import apps
from django.db.models import Field, Model, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import Organisation, User
from governance.approval.models import Approvable
from governance.differences import Change, differences

BATCH = 50
# Ids, checksums and what a file said of itself, which no person chose.
INTERNAL = {
    *("id", "organisation", "group", "created_at", "date_joined", "stated"),
    *("shipped_digest", "file_digest", "text_digest", "title_digest"),
}
DECISION = {"state", "approver", "comment", "decided_at"}  # Which a new version starts without.


@dataclass(frozen=True, slots=True)
class Difference:
    field: str
    old: str
    new: str

    @property
    def changes(self) -> list[Change]:
        return differences(self.old, self.new)


@dataclass(frozen=True, slots=True, kw_only=True)
class Revision:
    at: datetime
    by: User | None
    verb: str
    kind: str
    target_type: str
    target_id: str
    name: str
    fields: list[Difference]
    is_edit: bool


def tracked() -> dict[str, type[Model]]:
    """Every model that keeps history, by the label that audit events give it."""
    return {
        model._meta.label_lower: model
        for model in apps.get_models()
        if hasattr(model._meta, "simple_history_manager_attribute")
    }


def revisions(
    *,
    by: User,
    kind: str = "",
    target: str = "",
    actor: User | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
    before: datetime | None = None,
) -> Iterator[Revision]:
    """Newest first, and read as they are asked for."""
    require(by, Right.AUDIT)
    asked = {
        "id__iexact": target,
        "history_user": actor,
        "history_date__gte": since,
        "history_date__lte": until,
        "history_date__lt": before,
    }
    streams = []
    for label, model in tracked().items():
        if kind in ("", label):
            owner = "id" if model is Organisation else "organisation"
            records = model.history.filter(**{owner: by.organisation_id})  # type: ignore[attr-defined]
            streams.append(_of(records.filter(**{k: v for k, v in asked.items() if v})))
    return merge(*streams, key=lambda revision: revision.at, reverse=True)


def _of(records: QuerySet[Any]) -> Iterator[Revision]:
    links = [f.name for f in records.model.tracked_fields if f.is_relation]
    history = records.model.objects.select_related(*links)
    remaining = records = (
        records.select_related("history_user", *links)
        .annotate(previous=_previous(records.model))
        .order_by("-history_date")
    )
    while batch := list(remaining[:BATCH]):
        previous = history.in_bulk([record.previous for record in batch])
        for record in batch:
            revision = _revision(record, previous.get(record.previous))
            if revision.fields or not revision.is_edit:  # Signing in saves a person unchanged.
                yield revision
        if len(batch) < BATCH:
            return
        remaining = records.filter(history_date__lt=batch[-1].history_date)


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


def _revision(record: Any, previous: Any) -> Revision:
    before, after = (record, None) if record.history_type == "-" else (previous, record)
    options = record.instance_type._meta
    hidden = INTERNAL | DECISION if record.history_type == "+" else INTERNAL
    values = [
        (field, _words(before, field), _words(after, field))
        for field in options.fields
        if field in record.tracked_fields and field.name not in hidden
    ]
    return Revision(
        at=record.history_date,
        by=record.history_user,
        verb={"+": _("Created"), "~": _("Changed"), "-": _("Deleted")}[record.history_type],
        kind=capfirst(options.verbose_name),
        target_type=options.label_lower,
        target_id=str(record.id),
        name=str(record.history_object),
        fields=[
            Difference(capfirst(field.verbose_name), old, new)
            for field, old, new in values
            if old != new
        ],
        is_edit=record.history_type == "~",
    )


def _words(record: Any, field: "Field[Any, Any]") -> str:
    value = getattr(record, field.name, None)
    if value is None:
        return ""
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M}"
    if element := getattr(field, "base_field", None):
        return ", ".join(str(dict(element.flatchoices).get(each, each)) for each in value)
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, indent=1, sort_keys=True)
    return str(dict(field.flatchoices).get(value, value))
