from django.utils.translation import gettext as _

from governance.access.actions.passes import stated
from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act, Event
from governance.audit.refusals import Absent, Refusal, write
from portal.compliance.models import Closure


@write
def close(event: Event, *, is_justified: bool, note: str, by: User) -> Closure:
    """Once, with a note, and never an item about oneself."""
    require(by, Right.AUDIT)
    if event.organisation_id != by.organisation_id:
        raise Absent
    if event.actor_id == by.id:
        raise Refusal(_("Another officer must close an item about you."), code="own_item")
    finding = {"reviewer": by, "is_justified": is_justified, "note": stated(note)}
    closure, is_new = Closure.objects.get_or_create(event=event, defaults=finding)
    if not is_new:
        raise Refusal(_("%s has already closed this item.") % closure.reviewer, code="reviewed")
    about = {"person": event.account, "of_act": event.act, "justified": is_justified}
    audit.record(Act.CONCERN_CLOSED, closure, by=by, patient_id=event.patient_id, **about)
    return closure
