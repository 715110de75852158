"""What a tool outside the hospital is sent about a patient, and the record of it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace

from django.utils.crypto import salted_hmac

from agents.tools.arguments import bound
from agents.tools.exchange import Pages
from agents.tools.failures import ToolFailure
from agents.tools.models import PlugIn, ToolServer
from agents.tools.supplied import IDENTIFIERS
from governance.access.models import Grant
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.gateway import disclosures

Send = Callable[[Mapping[str, str]], Pages]


def ask(
    send: Send, values: Mapping[str, str], plug_in: PlugIn, server: ToolServer, grant: Grant
) -> Pages:
    """On record before it is sent, in case the worker dies waiting."""
    if grant.purpose not in server.purposes or not set(plug_in.sends) <= set(server.classes):
        raise ToolFailure("no_policy")
    hidden = [] if server.gets_real_numbers else [n for n in plug_in.sends if n in IDENTIFIERS]
    sent = {**values, **{name.value: pseudonym(values[name], server) for name in hidden}}
    places = bound(plug_in.bindings, plug_in.operation, sent)
    disclosure = disclosures.record(
        {"operation": f"{plug_in.method} {plug_in.name}".strip(), **places},
        recipient=server.address,
        basis=str(server),
        organisation_id=grant.organisation_id,
        grant=grant,
        by=grant.operator,
    )
    about = {"tool": plug_in.slug, "outside": True, "purpose": grant.purpose, "sent": plug_in.sends}
    audit.record(Act.TOOL_CALLED, server, by=grant.operator, patient_id=grant.patient_id, **about)
    try:
        pages = send(sent)
    except ToolFailure as failure:
        disclosures.complete(disclosure, "", failure=failure.code)
        raise
    text = json.dumps(pages.replies, ensure_ascii=False)
    disclosures.complete(disclosure, text)
    for name in hidden:
        text = text.replace(sent[name], json.dumps(values[name])[1:-1])
    return replace(pages, replies=json.loads(text))


def pseudonym(number: str, server: ToolServer) -> str:
    """The same at each call, so that a server can keep a patient's data, and another for each."""
    salt = f"{__name__} {server.organisation_id} {server.slug}"
    return f"ID{salted_hmac(salt, number, algorithm='sha256').hexdigest()[:20]}"
