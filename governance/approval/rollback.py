"""Going back to the version that was in force before.

A retired version stays retired, so its content comes back under the next number. The copy keeps
the author and the reviewer who answered for that content; the audit event names who went back.
"""

from typing import Any

from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.approval import gate
from governance.approval.actions import retire, save_as
from governance.approval.forms import content_fields
from governance.approval.models import Approvable, State
from governance.approval.queries import A, next_number, versions_of
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Refusal, write


@write
def roll_back(live: A, *, by: User) -> A:
    """A second person has approved that content once, so this needs none, and no evaluation."""
    require(by, live.right_to_write, Right.APPROVE)
    retire(live, by=by)
    if not (earlier := version_before(live)):
        raise Refusal(_("There is no earlier version to go back to."), code="no_earlier")
    if blockers := earlier.blockers():
        message = _("%s can no longer be used, so nothing was changed.") % earlier
        raise Refusal(" ".join([message, *blockers]), code="blocked")
    copy = type(live)(
        **_content(earlier),
        organisation_id=live.organisation_id,
        number=next_number(live),
        state=State.APPROVED,
        author=earlier.author,
        approver=earlier.approver,
        decided_at=earlier.decided_at,
        comment=_("A copy of %(earlier)s, to which %(person)s rolled back from %(live)s.")
        % {"earlier": earlier, "person": by, "live": live},
    )
    save_as(copy, by)
    copy.take_effect(by)
    versions = {"version": str(copy), "replaces": str(live), "restores": str(earlier)}
    audit.record(Act.ROLLED_BACK, copy, by=by, **versions)
    return copy


def version_before(live: A) -> A | None:
    """Rolling back again goes further back, and never to what the last rollback replaced."""
    if not gate.is_gated(live):
        return None
    retired = versions_of(live).filter(state=State.RETIRED, number__lt=live.number)
    original = retired.filter(decided_at=live.decided_at).last() or live
    return retired.filter(number__lt=original.number).first()


def _content(item: Approvable) -> dict[str, Any]:
    return {field.name: getattr(item, field.name) for field in content_fields(type(item))}
