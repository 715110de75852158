"""What people read for an audit event's details. A name or a code with no words shows as it is."""

from collections.abc import Mapping

from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from agents.runs.models import State
from agents.tools.supplied import Supplied
from governance.access.models import Basis
from governance.accounts.models import Role
from governance.audit.models import Act
from governance.gateway.jobs import Job
from portal.chart.labels import KINDS
from portal.compliance.models import Measure
from portal.compliance.tabs import TABS
from portal.feedback import wording as feedback
from portal.inquiries import wording as inquiries
from portal.interop.hooks import wording as hooks
from portal.pharmacy import wording as pharmacy
from portal.signin import wording as signin
from portal.worklist import wording as worklist

Words = Mapping[str, StrOrPromise]

SOURCE_KINDS: Words = {kind.value: label for kind, label in KINDS.items()} | {
    "document": _("Signed document"),
    "passage": _("Library passage"),
    "tool_result": _("Plug-in tool's result"),
    "unreviewed": _("Unreviewed source"),
}
NAMES: Words = {
    **signin.NAMES,
    **feedback.NAMES,
    **inquiries.NAMES,
    **worklist.NAMES,
    **pharmacy.NAMES,
    **hooks.NAMES,
    "active": _("May sign in"),
    "address": _("Address"),
    "after": _("After the cursor"),
    "archive": _("Archive"),
    "arrivals_seen": _("New entries read before signing"),
    "asked": _("Roles asked for"),
    "cached": _("From the cache"),
    "calls": _("Model calls"),
    "care": _("Care by the team"),
    "chart": _("Synthetic chart"),
    "code": _("Cause"),
    "count": _("Patients"),
    "countersigned": _("Countersigned for"),
    "created": _("New account"),
    "cursor": _("Up to the cursor"),
    "day": _("Day"),
    "declined": _("Roles declined"),
    "department": _("Department"),
    "deployment": _("Model"),
    "digest": "SHA-256",
    "edited": _("Edited"),
    "ended": _("Access ended"),
    "evaluation": _("Evaluation"),
    "expires": _("Valid until"),
    "fact": _("Entry"),
    "facts": _("Facts"),
    "file": _("File"),
    "format": _("Format"),
    "grant": _("Grant"),
    "granted": _("Roles given"),
    "holds": _("Holds"),
    "intact": _("Intact"),
    "items": _("Items"),
    "job": _("Used for"),
    "joined": _("Joined the team"),
    "justified": _("Justified"),
    "kind": _("Kind"),
    "language": _("Language"),
    "left": _("Left the team"),
    "line": _("Sentence"),
    "measure": _("Counted"),
    "message": _("Outgoing message"),
    "model": _("Model"),
    "money": _("Money"),
    "of_act": _("Act"),
    "opened": _("Access given"),
    "outside": _("Outside the hospital"),
    "own_usual": _("Their own busy day"),
    "page": _("Page"),
    "particulars": _("Particulars"),
    "password": _("Password"),
    "paused": _("Paused"),
    "peers_usual": _("Their peers' busy day"),
    "person": _("Account"),
    "policy": _("Under the policy"),
    "purpose": _("Purpose"),
    "reached": _("Reached"),
    "reason": _("Reason given"),
    "recall": _("Recall"),
    "removed": _("Removed"),
    "replaces": _("Replaces"),
    "restores": _("Restores"),
    "restricted": _("Restricted chart"),
    "roles": _("Roles"),
    "rows": _("Rows"),
    "seconds": _("Seconds"),
    "section": _("Section"),
    "sent": _("Sent to the tool"),
    "sentences": _("Sentences"),
    "sha256": "SHA-256",
    "since": _("From"),
    "state": _("State"),
    "tab": _("Kinds of act"),
    "team": _("Care team"),
    "texts": _("Texts sent"),
    "tokens": _("Tokens"),
    "tool": _("Tool"),
    "trainee": _("Trainee"),
    "turn": _("Turn"),
    "until": _("To"),
    "version": _("Version"),
    "with_reason": _("Kept with a reason"),
    "withdrawn": _("Roles taken away"),
}
VALUES: Mapping[str, Words] = {
    **signin.VALUES,
    **feedback.VALUES,
    **worklist.VALUES,
    **pharmacy.VALUES,
    **hooks.VALUES,
    "archive": inquiries.ARCHIVES,
    "code": {
        "absent": _("Absent, or not open to them"),
        "forbidden": _("Not allowed by their role"),
        "grant_lapsed": _("The right ended during a run"),
        "no_policy": _("No policy lets the data leave the hospital"),
    },
    "care": {"began": _("Began"), "ended": _("Ended")},
    "holds": {
        "unsupported": _("A sentence that the record does not support"),
        "source_changed": _("A source that has changed"),
        "restricted": _("Words of a restricted library document"),
        "void_draft": _("Words of a failed or cancelled draft"),
    },
    "job": dict(Job.choices),
    "measure": dict(Measure.choices),
    "of_act": dict(Act.choices),
    "tab": {name: title for name, (title, _acts) in TABS.items()},
    "page": {
        **inquiries.PAGES,
        "changes": _("Changes, field by field"),
        "documents": _("Signed documents"),
        "recall": _("Recall"),
        "overview": _("Overview"),
        "verification": _("Verify now"),
        "emergencies": _("Emergency access"),
        "overrides": _("Overrides"),
        "volume": _("Unusual volume"),
    },
    "password": {"reset": _("Set a new password")},
    "purpose": {"connection test": _("Test connection")},
    "sent": dict(Supplied.choices),
    "state": dict(State.choices),
    **{name: dict(Role.choices) for name in ("asked", "declined", "granted", "roles", "withdrawn")},
    **{name: dict(Basis.choices) for name in ("ended", "opened")},
}


def in_words(name: str, value: object) -> tuple[StrOrPromise, str]:
    label, known = NAMES.get(name, name), VALUES.get(name, {})
    if isinstance(value, bool):
        return label, str(_("Yes") if value else _("No"))
    if name == "expires" and (at := parse_datetime(str(value))):
        return label, f"{timezone.localtime(at):%Y-%m-%d %H:%M}"
    codes = map(str, value if isinstance(value, list) else [value])
    return label, ", ".join(str(known.get(code, code)) for code in codes)
