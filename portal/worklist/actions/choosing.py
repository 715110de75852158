"""The action that a page's button or an API call names."""

from datetime import datetime
from typing import Literal, get_args

from django.utils.translation import gettext as _

from governance.accounts.models import User
from governance.audit.refusals import Invalid
from portal.worklist.actions import handling
from portal.worklist.actions.guards import NotOnChart
from portal.worklist.models import Item

Action = Literal["accept", "claim", "done", "release", "reassign", "reschedule", "dismiss"]
ACTIONS = get_args(Action)


def perform(
    item: Item, action: Action, *, note: str, owner: str, due_at: datetime | None, by: User
) -> Item:
    """`owner` is a user name, or empty for the care team."""
    match action:
        case "accept":
            return handling.accept(item.id, by=by)
        case "claim":
            return handling.claim(item.id, by=by)
        case "done":
            return handling.finish(item.id, note, by=by)
        case "release":
            return handling.release(item.id, by=by)
        case "dismiss":
            return handling.dismiss(item.id, note, by=by)
        case "reassign":
            person = by.organisation.people.filter(username=owner).first()
            if owner and not person:
                raise NotOnChart(item.patient_id)
            return handling.reassign(item.id, person, note, by=by)
        case "reschedule":
            if due_at is None:
                raise Invalid(_("Say when it is due."), code="no_time", patient_id=item.patient_id)
            return handling.reschedule(item.id, due_at, note, by=by)
