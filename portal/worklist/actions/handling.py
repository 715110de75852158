"""What people do with an item. Each takes `patient_id` from the page's address, if there is one."""

from datetime import datetime
from uuid import UUID

from dateutil.relativedelta import relativedelta
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.access.rights import Right, holds
from governance.accounts.models import User
from governance.audit.refusals import Invalid, Refusal, write
from portal.worklist.actions.guards import noted, require_owner
from portal.worklist.models import Item, Move, State
from portal.worklist.moving import fall_due, give_back, lock, move
from portal.worklist.people import may_own
from portal.worklist.queries import item_for
from portal.worklist.settling import settle

TAKEN = (State.CLAIMED, State.DONE)
FURTHEST_YEARS = 10  # The longest follow-up. Anything later is a mistyped year.


@write
def accept(item_id: UUID, *, patient_id: UUID | None = None, by: User) -> Item:
    """Make a task of a reminder, for whoever has it to do."""
    item = _opened(item_id, patient_id, by)
    if item.state == State.REMINDER:
        move(item, Move.ACCEPTED, State.TASK, by=by)
    return item


@write
def claim(item_id: UUID, *, patient_id: UUID | None = None, by: User) -> Item:
    """Take it on. A task that was meant for a colleague can be claimed until they do."""
    item = _opened(item_id, patient_id, by)
    if item.state in TAKEN and item.owner == by:
        return item
    if item.state in TAKEN and item.owner and may_own(item.owner, item.patient_id):
        message = _("%(person)s has already claimed this.") % {"person": item.owner}
        raise Refusal(message, code="claimed", patient_id=item.patient_id)
    if item.state in TAKEN:
        give_back(item, Move.RETURNED, by=by)
    if item.state == State.REMINDER:
        move(item, Move.ACCEPTED, State.TASK, by=by)
    item.owner = by
    move(item, Move.CLAIMED, State.CLAIMED, by=by)
    return item


@write
def finish(item_id: UUID, note: str = "", *, patient_id: UUID | None = None, by: User) -> Item:
    """The claimant's word. It closes only an item that the record has no way to confirm."""
    item = _opened(item_id, patient_id, by)
    if item.state not in TAKEN or item.owner != by:
        message = _("Only the person who has claimed this can mark it as done.")
        raise Refusal(message, code="not_claimed", patient_id=item.patient_id)
    if item.state == State.CLAIMED:
        to = State.DONE if item.proof else State.CLOSED
        move(item, Move.DONE, to, by=by, note=noted(note, item.patient_id))
    settle(item)
    return item


@write
def release(item_id: UUID, *, patient_id: UUID | None = None, by: User) -> Item:
    """Give one's own item back to the care team."""
    item = _opened(item_id, patient_id, by)
    if item.owner != by:
        message = _("This is not yours to release. You can reassign it.")
        raise Refusal(message, code="not_owner", patient_id=item.patient_id)
    give_back(item, Move.RELEASED, by=by)
    return item


@write
def reassign(
    item_id: UUID, to: User | None, note: str = "", *, patient_id: UUID | None = None, by: User
) -> Item:
    """To someone who may open the chart, or with None to the care team. They have yet to claim."""
    item = _opened(item_id, patient_id, by)
    require_owner(to, item.patient_id)
    if item.owner != to or item.state == State.REMINDER:
        item.owner = to
        move(item, Move.REASSIGNED, State.TASK, by=by, note=noted(note, item.patient_id))
    return item


@write
def reschedule(
    item_id: UUID, due_at: datetime, note: str = "", *, patient_id: UUID | None = None, by: User
) -> Item:
    item = _opened(item_id, patient_id, by)
    if due_at <= timezone.now():
        message = _("Choose a time that is still to come.")
        raise Invalid(message, code="past", patient_id=item.patient_id)
    if due_at > timezone.now() + relativedelta(years=FURTHEST_YEARS):
        message = _("Choose a time within %d years.") % FURTHEST_YEARS
        raise Invalid(message, code="too_far", patient_id=item.patient_id)
    if item.is_critical and due_at > item.due_at:
        message = _("A critical item cannot be put off.")
        raise Refusal(message, code="critical", patient_id=item.patient_id)
    fall_due(item, due_at)
    move(item, Move.RESCHEDULED, by=by, note=noted(note, item.patient_id))
    return item


@write
def dismiss(item_id: UUID, reason: str, *, patient_id: UUID | None = None, by: User) -> Item:
    item = _opened(item_id, patient_id, by)
    if not may_dismiss(item, by):
        message = _("Only a doctor can dismiss this.")
        raise Refusal(message, code="doctors_only", patient_id=item.patient_id)
    if not (reason := noted(reason, item.patient_id)):
        message = _("Say why this needs nothing more.")
        raise Invalid(message, code="no_reason", patient_id=item.patient_id)
    move(item, Move.DISMISSED, State.DISMISSED, by=by, note=reason)
    return item


def may_dismiss(item: Item, by: User) -> bool:
    return holds(by, Right.SIGN) or not (item.is_critical or item.document_id)


def _opened(item_id: UUID, patient_id: UUID | None, by: User) -> Item:
    """As it is now that other writers wait."""
    item = item_for(item_id, patient_id=patient_id, by=by)
    lock(item.patient_id)
    item.refresh_from_db()
    if not item.is_open:
        message = _("This has been closed in the meantime, so nothing was changed.")
        raise Refusal(message, code="closed", patient_id=item.patient_id)
    return item
