"""The ledger of what leaves the hospital other than in a chat: questions, and calls to tools."""

from typing import Any
from uuid import UUID

from governance.access.models import Grant
from governance.accounts.models import User
from governance.gateway.models import Disclosure


def record(
    request: Any,
    *,
    recipient: str,
    basis: str,
    organisation_id: UUID,
    grant: Grant | None,
    by: User,
) -> Disclosure:
    """Before it is sent, in case the worker dies waiting."""
    return Disclosure.objects.create(
        organisation_id=organisation_id,
        grant=grant,
        by=by,
        recipient=recipient,
        basis=basis,
        request=request,
    )


def complete(disclosure: Disclosure, reply: str, *, failure: str = "") -> None:
    kept = reply.replace("\0", "\ufffd").encode(errors="replace").decode()
    Disclosure.objects.filter(id=disclosure.id).update(reply=kept, outcome=failure or "ok")
