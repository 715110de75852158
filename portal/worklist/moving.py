"""What every write to an item does first, and last."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.utils import timezone

from governance import locks
from governance.accounts.models import Organisation, User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.sources import Source
from portal.worklist.models import OPEN, Item, Move, State, Step


def lock(patient_id: UUID) -> None:
    """Until the transaction ends. One for all of a patient's items, those yet to be raised too."""
    locks.wait_for(f"items {patient_id}")


def move(
    item: Item,
    how: Move,
    to: State | None = None,
    *,
    by: User | Organisation,
    through: User | None = None,
    note: str = "",
    cites: Iterable[Source] = (),
) -> None:
    """Save the item as the caller has changed it, with a step and an audit event.

    The record acts `through` the person who wrote in it.
    """
    now = timezone.now()
    item.state, item.version = to or item.state, item.version + 1
    if item.state not in OPEN:
        item.closed_at, item.escalates_at = now, None
    item.save(force_insert=how is Move.RAISED)
    step = Step(
        item=item,
        number=item.version,
        move=how,
        by=by if isinstance(by, User) else through,
        at=now,
        note=note,
        state=item.state,
        owner=item.owner,
        due_at=item.due_at,
        texts=item.texts if how in (Move.RAISED, Move.RENEWED) else None,
        told=item.told if how is Move.ESCALATED else [],
    )
    step.sources = list(cites)
    step.save()
    act = Act.REMINDED if how is Move.RAISED else Act.ITEM_MOVED
    owner = {"owner": item.owner.username} if item.owner else {}
    audit.record(act, item, by=by, patient_id=item.patient_id, step=how.value, **owner)


def fall_due(item: Item, at: datetime) -> None:
    """Start its clock afresh."""
    item.due_at, item.escalates_at, item.escalations, item.told = at, at, 0, []


def give_back(item: Item, how: Move, *, by: User | Organisation) -> None:
    """To the care team. Its clock runs on."""
    item.owner = None
    move(item, how, None if item.state == State.REMINDER else State.TASK, by=by)
