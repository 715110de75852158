"""What a link signs: its event, and the rows that upper layers attach to events of that act."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson
from django.core.exceptions import ValidationError
from django.db.models import Exists, Model, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from governance.audit.models import Act, Event
from governance.audit.vouchers import VOUCHED

# Every value is read as text, which no tampering can make unreadable, and is hashed here, since
# the database's owner could redefine its functions.
Row = Sequence[Any]
ACT, TARGET = VOUCHED.index("act"), VOUCHED.index("target_id")
BATCH = 1000


@dataclass(frozen=True, slots=True)
class Attachment:
    """Rows that are written with an event and never change. Nor may this, once any is sealed."""

    act: Act
    model: type[Model]
    target: str  # The column that holds the event's `target_id`.
    columns: tuple[str, ...]
    among: Q = field(default_factory=Q)  # The rows that must have such an event.

    def key(self, target_id: str | None) -> object:
        try:
            return self.model._meta.get_field(self.target).to_python(target_id)  # type: ignore[union-attr]
        except ValidationError:
            return None

    def without_event(self) -> QuerySet[Any]:
        events = Event.objects.filter(act=self.act, target_id=_text(OuterRef(self.target)))
        return self.model._default_manager.filter(self.among, ~Exists(events))


ATTACHMENTS: list[Attachment] = []


def attach(attachment: Attachment) -> None:
    ATTACHMENTS.append(attachment)


@dataclass(frozen=True, slots=True)
class Content:
    copies: list[Row]  # Of the event, each ending in its voucher. One, unless tampered with.
    attached: list[list[Row]]

    def message(self, position: int, event_id: int, previous: bytes) -> bytes:
        signed = [position, event_id, previous, self.copies, self.attached]
        return b"link" + orjson.dumps(signed, default=bytes.hex)


def contents_of(event_ids: Collection[int]) -> dict[int, Content]:
    events = Event.objects.filter(id__in=event_ids)
    copies = _grouped(events.values_list("id", *map(_text, VOUCHED), "voucher"))
    contents = {event_id: Content(copies[event_id], []) for event_id in event_ids}
    for attachment in ATTACHMENTS:
        targets = [
            (content, attachment.key(row[TARGET]))
            for content in contents.values()
            for row in content.copies
            if row[ACT] == attachment.act
        ]
        if not targets:
            continue
        wanted = {f"{attachment.target}__in": {target for _, target in targets}}
        rows = attachment.model._default_manager.filter(**wanted).order_by("pk")
        found = _grouped(rows.values_list(attachment.target, *map(_text, attachment.columns)))
        for content, target in targets:
            content.attached.append(found[target])
    return contents


def _grouped(rows: Iterable[Row]) -> dict[object, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[0]].append(row[1:])
    return groups


def _text(column: str | OuterRef) -> Cast:
    return Cast(column, TextField())
