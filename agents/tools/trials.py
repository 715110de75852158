"""Looking at a server from the admin, where nobody may see a patient."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from django.utils import timezone
from django.utils.translation import gettext as _

from agents.tools import actions, exchange, supplied
from agents.tools.arguments import bound, problems
from agents.tools.failures import ToolFailure
from agents.tools.mapping import Item, folded, mapped
from agents.tools.models import PlugIn, ToolServer
from agents.tools.operations import Changed
from governance.access.rights import Right, require
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.approval.models import State
from governance.approval.queries import approved
from governance.audit import actions as audit
from governance.audit.models import Act
from knowledge.facts import Gap
from knowledge.text.storing import storable

SHOWN = 20_000  # Characters of a reply.
SHORTEST_NUMBER = 4  # Fewer digits are a count or a result, whoever's number they are.


@dataclass(slots=True)
class Trial:
    reply: str = ""
    items: list[Item] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    failure: ToolFailure | None = None


def try_out(plug_in: PlugIn, made_up: Mapping[str, str], *, by: User) -> Trial:
    """Any version, saved or not, but only of an approved server. Nothing of the reply is kept."""
    require(by, Right.MANAGE, Right.APPROVE)
    trial, zone = Trial(), by.organisation.zone
    values = {**made_up, **supplied.times_of(timezone.now().astimezone(zone))}
    try:
        pages = _reply(plug_in, values, by)
        text = storable(json.dumps(pages.replies[0], indent=2, ensure_ascii=False))
        trial.reply = text[:SHOWN] + "…" * (len(text) > SHOWN)
        patient, rules = values.get(plug_in.patient_is, ""), plug_in.rules
        found = mapped(
            *pages.replies, rules=rules, zone=zone, patient=patient, has_more=pages.has_more
        )
        trial.items = list(found.items.values())
        trial.gaps = list(found.gaps(plug_in.title[active_language()]))
    except ToolFailure as failure:
        trial.failure = failure
        if isinstance(failure, Changed) and plug_in.state == State.APPROVED:
            actions.notice_change(plug_in, failure.now, by=by.organisation)
    return trial


def _reply(plug_in: PlugIn, values: Mapping[str, str], by: User) -> exchange.Pages:
    servers = {server.slug: server for server in approved(ToolServer, by.organisation_id)}
    if plug_in.server not in servers:
        raise ToolFailure("not_allowed")
    if problem := next(problems(plug_in.bindings, plug_in.operation), None):
        raise ToolFailure("unbound", problem)
    if not all(values.get(each) for each in plug_in.takes):
        raise ToolFailure("no_identifier", _("Fill in each identifier that the tool uses."))
    typed = [unquote(plug_in.name).split("/"), bound(plug_in.bindings, plug_in.operation, values)]
    _refuse_real({*values.values(), *_telling(typed)}, by)
    server = servers[plug_in.server]
    audit.record(Act.TOOL_CALLED, server, by=by, tool=plug_in.slug, purpose="trial")
    pages = exchange.reply(plug_in, server, [*servers.values()], values, is_private=False)
    _refuse_real(set(_telling(pages.replies)), by)
    return pages


def _refuse_real(values: set[str], by: User) -> None:
    spellings = {each for v in values if v for each in (v, folded(v), folded(v).upper())}
    if supplied.directory.knows(by.organisation_id, spellings):
        audit.record(Act.REFUSED, by=by, code="real_patient")
        message = _("The trial touches a real patient, so it was stopped. Use a test patient.")
        raise ToolFailure("real_patient", message)


def _telling(value: Any) -> Iterator[str]:
    """Each value and word in it that could be somebody's name or number."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _telling(each)
    else:
        words = {text := storable(str(value)).strip(), *re.findall(r"[\w-]+", text)}
        yield from (word for word in words if not word.isdecimal() or len(word) >= SHORTEST_NUMBER)
