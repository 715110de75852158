"""The list in force as facts, a rule each, which assistants read and sentences cite."""

from collections.abc import Collection, Mapping
from datetime import datetime
from functools import lru_cache
from uuid import UUID
from zlib import crc32

from django.utils.translation import gettext as _

from agents.teams.definition import Read
from agents.teams.reading.critical.rules import CATEGORY, cells_of, defaults, lines_of
from agents.tools.registry import Tool
from governance.access.models import Grant
from governance.accounts.models import User
from governance.approval.models import State
from governance.approval.queries import approved
from governance.sources import Card, Source, uuids
from knowledge.facts import Fact, Kind, Status, Text
from portal.watch.models import CriticalList

KIND = "critical_limit"
# A rule's id is its list's and its line's number. One of ours is known by its words instead, so
# that a later release cannot put another rule behind an old citation.
OURS = "default"


def rules_in_force(organisation_id: UUID) -> tuple[Fact, ...]:
    """Ours, with the status `preliminary`, until the hospital has approved its own."""
    own = approved(CriticalList, organisation_id).values_list("id", "rules").first()
    return _facts(str(own[0]), own[1]) if own else _facts(OURS, defaults())


def read_limits(grant: Grant, _read: Read, _as_of: datetime) -> tuple[Fact, ...]:
    return rules_in_force(grant.organisation_id)


TOOL = Tool(
    name="critical_limits",
    version=1,
    title=Text("危急值清单", "Critical list"),
    kinds=(Kind.RULE,),
    call=read_limits,
    needs_patient=False,
)


@lru_cache(maxsize=16)
def _facts(list_id: str, text: str) -> tuple[Fact, ...]:
    return tuple(
        Fact(
            source=Source(KIND, f"{list_id}:{crc32(line.encode()) if list_id == OURS else n}", 1),
            kind=Kind.RULE,
            category=CATEGORY,
            status=Status.PRELIMINARY if list_id == OURS else Status.DONE,
            name=cells_of(line)[0],
            text=line,
        )
        for n, line in lines_of(text).items()
    )


class ListShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        lists = CriticalList.objects.filter(id__in=_lists(sources), organisation=by.organisation)
        ours = _("The product's default, which the hospital has not reviewed")
        found = {fact.source: _card(fact, ours) for fact in _facts(OURS, defaults())}
        for each in lists:
            origin = _("The hospital's list, version %d") % each.number
            found |= {f.source: _card(f, origin) for f in _facts(str(each.id), each.rules)}
        return {source: found[source] for source in sources if source in found}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        live = CriticalList.objects.filter(id__in=_lists(sources), state=State.APPROVED)
        current = {OURS, *map(str, live.values_list("id", flat=True))}
        return {s: 1 if s.id.partition(":")[0] in current else None for s in sources}


def _lists(sources: Collection[Source]) -> set[UUID]:
    return uuids(source.id.partition(":")[0] for source in sources)


def _card(rule: Fact, origin: str) -> Card:
    labels = _("Critical when"), _("Ages"), _("Care setting"), _("Quiet hours"), _("Source")
    details = zip(labels, cells_of(rule.text)[1:], strict=True)
    return Card(
        source=rule.source,
        patient_id=None,
        label=_("Critical limit"),
        title=rule.name,
        details=(*((label, cell) for label, cell in details if cell), (_("List"), origin)),
    )
