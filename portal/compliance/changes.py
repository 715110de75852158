"""Who changed which field, from the history that django-simple-history keeps."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import starmap
from typing import Any

from django.db.models import Field
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.differences import Change, differences
from portal.compliance import histories

LONGEST, AROUND = 3000, 200  # Characters of a field on the page. The export has them all.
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
        return list(_abridged(differences(self.old, self.new)))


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
    times = {"since": since, "until": until, "before": before}
    records = histories.newest(
        organisation=by.organisation_id, kind=kind, target=target, actor=actor and actor.id, **times
    )
    found = starmap(_revision, records)
    return (each for each in found if each.fields or not each.is_edit)  # A save may change nothing.


def _revision(record: Any, previous: Any) -> Revision:
    before, after = (record, None) if record.history_type == "-" else (previous, record)
    options = record.instance_type._meta
    hidden = INTERNAL | DECISION if record.history_type == "+" else INTERNAL
    was, is_now = (getattr(each, "__dict__", {}) for each in (before, after))
    values = [
        (field, _words(before, field), _words(after, field))
        for field in options.fields
        if field.name not in hidden and was.get(field.attname) != is_now.get(field.attname)
    ]
    return Revision(
        at=record.history_date,
        by=record.history_user,
        verb={"+": _("Created"), "~": _("Changed"), "-": _("Deleted")}[record.history_type],
        kind=capfirst(options.verbose_name),
        target_type=options.label_lower,
        target_id=str(record.id),
        name=histories.name_of(record),
        fields=[
            Difference(capfirst(field.verbose_name), old, new)
            for field, old, new in values
            if old != new
        ],
        is_edit=record.history_type == "~",
    )


def _abridged(changes: list[Change]) -> Iterator[Change]:
    """A table of 36,000 codes is one field. What stayed the same gives way first."""
    room, is_long = LONGEST, sum(len(change.text) for change in changes) > LONGEST
    for change in changes:
        text = change.text
        if is_long and change.kind == "same" and len(text) > 3 * AROUND:
            text = f"{text[:AROUND]} … {text[-AROUND:]}"
        yield Change(change.kind, text[:room])
        if (room := room - len(text)) < 0:
            yield Change("same", " … " + _("The export has the rest."))
            return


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
