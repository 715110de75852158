from hashlib import sha256

import orjson
from django.db.models import QuerySet

from governance.access.rights import Right, holds
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Forbidden, write
from portal.feedback.models import Example

OPEN_TO = (Right.MANAGE, Right.APPROVE)


def exportable(by: User) -> QuerySet[Example]:
    """Not from a chart that has been restricted since."""
    if not any(holds(by, right) for right in OPEN_TO):
        raise Forbidden
    return Example.objects.filter(
        kind=Example.Kind.TRAINING,
        state=Example.State.APPROVED,
        sample__run__organisation=by.organisation_id,
        sample__run__grant__patient__is_restricted=False,
    )


@write
def export(*, by: User) -> bytes:
    """JSON Lines, with `messages` and nothing else in each: no id leads back to a patient."""
    examples = dict(exportable(by).order_by("id").values_list("id", "content"))
    lines = [
        orjson.dumps({"messages": messages}, option=orjson.OPT_APPEND_NEWLINE)
        for content in examples.values()
        for messages in content["conversations"]
    ]
    file = b"".join(lines)
    about = {"format": "jsonl", "rows": len(lines), "sha256": sha256(file).hexdigest()}
    audit.record(Act.EXPORTED, None, by=by, examples=list(map(str, examples)), **about)
    return file
