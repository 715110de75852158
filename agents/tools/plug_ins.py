"""Approved plug-ins and packages' tools, as tools like any other."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from agents.teams.definition import Read
from agents.tools import actions, exchange, limits, outside, packages, results, supplied
from agents.tools.failures import ToolFailure
from agents.tools.interface import PackageTool
from agents.tools.mapping import FIELDS, Mapped, Rules, mapped
from agents.tools.models import PlugIn, ToolServer
from agents.tools.operations import Changed
from agents.tools.registry import Answer, Tool
from governance.access import grants
from governance.access.models import Grant
from governance.accounts.languages import active_language
from governance.approval.queries import approved
from knowledge.facts import Fact, Gap, Kind, Text

AS_NAMED = {"list": "@"} | {name: name for name in FIELDS}
Ask = Callable[[Grant, Mapping[str, str]], Mapped]


def from_servers(organisation_id: UUID) -> Iterator[Tool]:
    plug_ins = list(approved(PlugIn, organisation_id))
    servers = {s.slug: s for s in approved(ToolServer, organisation_id)} if plug_ins else {}
    for plug_in in (each for each in plug_ins if each.server in servers):
        origin, ask = servers[plug_in.server].origin, partial(_ask_server, plug_in, servers)
        yield _tool(plug_in.slug, plug_in.number, plug_in.title, origin, plug_in.takes, ask)


def from_packages(_organisation_id: UUID) -> Iterator[Tool]:
    for name, (offered, origin) in packages.installed().tools.items():
        title, ask = Text(offered.title_zh, offered.title_en), partial(_ask_package, offered)
        yield _tool(name, offered.version, title, origin, offered.takes, ask)


def _tool(
    name: str, version: int, title: Text, origin: str, takes: Sequence[str], ask: Ask
) -> Tool:
    def call(grant: Grant, read: Read, as_of: datetime) -> list[Answer]:
        values = supplied.values_for(grant, as_of)
        if not all(values.get(each) for each in takes):
            raise ToolFailure("no_identifier")
        found = ask(grant, {each: values[each] for each in takes})
        grants.verify(grant)
        facts = [fact for fact in results.keep(found, tool, grant) if _is_recent(fact, read, as_of)]
        named = title[active_language()]
        nothing = _("“%s” returned nothing. That does not show that there is nothing.") % named
        return [*facts, *found.gaps(named)] or [Gap("nothing_returned", nothing)]

    tool = Tool(
        name=name,
        version=version,
        title=title,
        kinds=(Kind.PLUG_IN,),
        call=call,
        needs_patient=any(each in supplied.IDENTIFIERS for each in takes),
        origin=origin,
    )
    return tool


def _ask_server(
    plug_in: PlugIn, servers: Mapping[str, ToolServer], grant: Grant, values: Mapping[str, str]
) -> Mapped:
    server = servers[plug_in.server]
    is_private = bool(grant.patient_id and plug_in.sends)
    send = partial(exchange.reply, plug_in, server, [*servers.values()], is_private=is_private)
    try:
        leaves = is_private and server.is_outside
        pages = outside.ask(send, values, plug_in, server, grant) if leaves else send(values)
    except Changed as change:
        actions.notice_change(plug_in, change.now, by=grant.organisation)
        raise
    for used in (plug_in, server):  # Either may have been retired while we waited.
        if not approved(type(used), grant.organisation_id).filter(id=used.id).exists():
            raise ToolFailure("withdrawn")
    patient = values.get(plug_in.patient_is, "")
    zone = grant.organisation.zone
    return mapped(
        *pages.replies, rules=plug_in.rules, zone=zone, patient=patient, has_more=pages.has_more
    )


def _ask_package(offered: PackageTool, grant: Grant, values: Mapping[str, str]) -> Mapped:
    def entries() -> Any:
        returned = [dict(each) for each in islice(offered.read(values), limits.ITEMS + 1)]
        text = json.dumps(returned, default=str, ensure_ascii=False)
        if len(text) > limits.REPLY_BYTES:
            raise ToolFailure("oversized")
        return limits.parse(text)

    rules = Rules(paths=AS_NAMED, topic=offered.kind)
    return mapped(limits.within(limits.SECONDS, entries), rules=rules, zone=grant.organisation.zone)


def _is_recent(fact: Fact, read: Read, as_of: datetime) -> bool:
    """An old allergy still counts. A year or a month alone may reach into the look-back."""
    if read.days is None or fact.at is None or fact.category == Kind.ALLERGY:
        return True
    since = (as_of - timedelta(days=read.days)).astimezone(fact.at.time.tzinfo)
    return fact.at.day >= since.date().isoformat()[: len(fact.at.day)]
