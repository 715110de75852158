"""The connection test. It charts nothing, and shows nothing of any patient."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.messages import ERROR, SUCCESS, WARNING
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.approval.keys import require_approved_addresses
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.gateway.connections import release_connection
from portal.chart.entries import Unreadable
from portal.chart.fhir.values import Node, many, one, string
from portal.interop.fhir.client import Server, connect
from portal.interop.fhir.faults import FhirFault, Refusal, not_fhir
from portal.interop.fhir.models import FhirSource, Method
from portal.interop.fhir.reading.offers import ABSENT, offer_of, statement_of
from portal.interop.fhir.reading.pages import Page, spelt
from portal.interop.fhir.reading.searching import NOT_UNDERSTOOD

SECONDS, SAMPLE = 10, 20


class Result(NamedTuple):
    level: int
    text: str


def probe(source: FhirSource, *, by: User) -> list[Result]:
    require(by, Right.MANAGE, Right.APPROVE)
    require_approved_addresses(source, by=by)
    audit.record(Act.LINK_POLLED, source, by=by, purpose="connection test", address=source.address)
    release_connection()
    try:
        with connect(source, seconds=SECONDS) as server:
            return list(_results(source, server))
    except FhirFault as fault:
        return [Result(ERROR, str(fault))]
    except Unreadable:
        return [Result(ERROR, not_fhir())]


def _results(source: FhirSource, server: Server) -> Iterator[Result]:
    statement = statement_of(server)
    if source.method != Method.SEARCH and not _offers_export(statement):
        yield Result(WARNING, _("The server does not list bulk export among its operations."))
    if source.method != Method.EXPORT:
        yield from _searches(source, server, statement)
        yield from _numbers(server, "Patient", source.issuer)
        yield from _numbers(server, "Practitioner", source.staff_system)
    elif statement:
        yield Result(SUCCESS, _("The server answered. No export was started."))


def _searches(source: FhirSource, server: Server, statement: Node) -> Iterator[Result]:
    """Nothing has changed tomorrow, so a server that finds something has ignored the date."""
    offer, tomorrow = offer_of(statement), spelt(timezone.now() + timedelta(days=1))
    listed = [each for each in source.types if offer.searches is None or each in offer.searches]
    read, slow, refused = [], [], []
    for type_ in listed:
        try:
            if _page(server, type_, _lastUpdated=f"ge{tomorrow}", _count="1").matches(type_):
                slow.append(type_)
            read.append(type_)
        except Refusal as refusal:
            if refusal.status in NOT_UNDERSTOOD:
                slow.append(type_)
                read.append(type_)
            elif refusal.is_of_credentials:
                raise
            elif refusal.status not in ABSENT or offer.searches is not None:
                refused.append(type_)
    if not read and not refused:
        raise FhirFault(_("The server offers none of these resources. Check the address."))
    lacking = [each for each in source.types if each not in (*read, *refused)]
    silent = [each for each in read if offer.histories is not None and each not in offer.histories]
    for level, types, sentence in (
        (SUCCESS, read, _("These can be read: %s.")),
        (ERROR, refused, _("These are refused: %s. Allow them on the server, or leave them out.")),
        (WARNING, lacking, _("The server does not offer these: %s.")),
        (WARNING, slow, _("These cannot be searched by time, so each poll fetches them all: %s.")),
        (WARNING, silent, _("The server does not tell when one of these is deleted: %s.")),
    ):
        if types:
            yield Result(level, sentence % ", ".join(types))


def _numbers(server: Server, type_: str, system: str) -> Iterator[Result]:
    try:
        sample = _page(server, type_, _count=str(SAMPLE)).matches(type_) if system else []
    except Refusal:
        return
    systems = {string(each, "system") for body in sample for each in many(body, "identifier")}
    if sample and system not in systems and any(systems):
        message = _("No %(type)s sampled has an identifier of %(system)s. They have: %(others)s.")
        others = ", ".join(sorted(filter(None, systems))[:5])[:500]
        yield Result(WARNING, message % {"type": type_, "system": system, "others": others})


def _page(server: Server, type_: str, **query: str) -> Page:
    return Page(server.send("GET", f"{type_}?{urlencode(query)}"))


def _offers_export(statement: Node) -> bool:
    rest = one(statement, "rest")
    operations = (op for each in (rest, *many(rest, "resource")) for op in many(each, "operation"))
    return any("export" in string(operation, "name") for operation in operations)
