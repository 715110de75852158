"""The kinds of act. One that is not listed here is a change."""

from django.utils.translation import gettext_lazy as _

from governance.audit.models import Act

READS = [
    Act.PATIENTS_LISTED,
    Act.CHART_READ,
    Act.SOURCE_READ,
    Act.RUN_READ,
    Act.DOCUMENT_READ,
    Act.CONVERSATION_READ,
    Act.ITEM_READ,
    Act.MESSAGE_READ,
    Act.PLAN_READ,
    Act.PRESCRIPTION_READ,
    Act.PRESCRIPTION_REVIEWED,
    Act.CARDS_SHOWN,
    Act.LIBRARY_SEARCHED,
    Act.LIBRARY_READ,
    Act.TOOL_CALLED,
    Act.TRAIL_READ,
    Act.EMERGENCY_OPENED,
]
RUNS = [
    Act.ROUND_STARTED,
    Act.RUN_REQUESTED,
    Act.RUN_ANSWERED,
    Act.ASKED,
    Act.TRIED,
    Act.PREVIEWED,
    Act.EVALUATED,
    Act.MODEL_CALLED,
    Act.RUN_ENDED,
]
ADOPTIONS = [
    Act.ADOPTED,
    Act.OVERRODE,
    Act.TRAINEE_SIGNED,
    Act.DOCUMENT_SIGNED,
    Act.SENT_FOR_SIGNING,
]
EXPORTS = [Act.DOCUMENT_COPIED, Act.SENT_OUT, Act.EXPORTED, Act.BACKUP_STARTED, Act.BACKUP_FAILED]
REFUSALS = [Act.REFUSED, Act.UNUSUAL_VOLUME]
SESSIONS = [
    Act.SIGNED_IN,
    Act.LAUNCHED,
    Act.SIGNED_OUT,
    Act.SIGN_IN_FAILED,
    Act.LOCKED_OUT,
    Act.UNLOCKED,
    Act.CREDENTIALS_CHANGED,
    Act.TOKEN_ISSUED,
    Act.TOKEN_REVOKED,
    Act.TOKEN_REFUSED,
]
CHANGES = [
    act for act in Act if act not in READS + RUNS + ADOPTIONS + EXPORTS + REFUSALS + SESSIONS
]

TABS = {
    "reads": (_("Reads"), READS),
    "runs": (_("Runs"), RUNS),
    "adoptions": (_("Adoptions and signatures"), ADOPTIONS),
    "exports": (_("Copies and exports"), EXPORTS),
    "changes": (_("Changes"), CHANGES),
    "refusals": (_("Refusals and alerts"), REFUSALS),
    "sessions": (_("Signing in"), SESSIONS),
}
