"""What people read for an audit event's details. A name or a code with no words shows as it is."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from agents.runs.models import State
from agents.tools.supplied import Supplied
from governance.accounts.models import Role
from governance.gateway.jobs import Job
from portal.chart.labels import KINDS
from portal.signin import wording as signin

Words = Mapping[str, StrOrPromise]

SOURCE_KINDS: Words = {kind.value: label for kind, label in KINDS.items()} | {
    "document": _("Signed document"),
    "passage": _("Library passage"),
    "tool_result": _("Plug-in tool's result"),
}
NAMES: Words = {
    **signin.NAMES,
    "active": _("May sign in"),
    "address": _("Address"),
    "arrivals_seen": _("New entries read before signing"),
    "calls": _("Model calls"),
    "care": _("Care by the team"),
    "code": _("Cause"),
    "count": _("Patients"),
    "created": _("New account"),
    "department": _("Department"),
    "deployment": _("Model"),
    "edited": _("Edited"),
    "expires": _("Valid until"),
    "fact": _("Entry"),
    "facts": _("Facts"),
    "filters": _("Filters"),
    "grant": _("Grant"),
    "granted": _("Roles given"),
    "job": _("Used for"),
    "joined": _("Joined the team"),
    "left": _("Left the team"),
    "money": _("Money"),
    "outside": _("Outside the hospital"),
    "page": _("Page"),
    "password": _("Password"),
    "paused": _("Paused"),
    "person": _("Account"),
    "policy": _("Under the policy"),
    "purpose": _("Purpose"),
    "removed": _("Removed"),
    "roles": _("Roles"),
    "seconds": _("Seconds"),
    "section": _("Section"),
    "sent": _("Sent to the tool"),
    "sentences": _("Sentences"),
    "state": _("State"),
    "texts": _("Texts sent"),
    "tokens": _("Tokens"),
    "tool": _("Tool"),
    "with_reason": _("Kept with a reason"),
    "withdrawn": _("Roles taken away"),
}
VALUES: Mapping[str, Words] = {
    **signin.VALUES,
    "care": {"began": _("Began"), "ended": _("Ended")},
    "job": dict(Job.choices),
    "page": {"changes": _("Changes, field by field")},
    "password": {"reset": _("Set a new password")},
    "purpose": {"connection test": _("Test connection")},
    "sent": dict(Supplied.choices),
    "state": dict(State.choices),
    **{name: dict(Role.choices) for name in ("granted", "roles", "withdrawn")},
}


def in_words(name: str, value: object) -> tuple[StrOrPromise, str]:
    label, known = NAMES.get(name, name), VALUES.get(name, {})
    if isinstance(value, bool):
        return label, str(_("Yes") if value else _("No"))
    codes = map(str, value if isinstance(value, list) else [value])
    return label, ", ".join(str(known.get(code, code)) for code in codes)
