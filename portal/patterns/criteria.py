"""The approved criteria as facts, a pattern each, which assistants read and sentences cite."""

from collections.abc import Collection, Mapping
from datetime import datetime
from uuid import UUID
from zlib import crc32

from django.utils.translation import gettext as _

from agents.teams.definition import Read
from agents.tools.registry import Tool
from governance.access.models import Grant
from governance.accounts.models import Organisation, User
from governance.approval.models import State
from governance.approval.queries import approved
from governance.approval.shipped import offer
from governance.sources import Card, Source, uuids
from knowledge.facts import Fact, Kind, Status, Text
from knowledge.tcm.patterns import CATEGORY, cells_of, lines_of, starter
from portal.patterns.models import PatternSet

KIND = "pattern_criteria"
STARTER = "starter"  # The slug of our set and, in a trial, what stands for a set's id.


def sync(organisation: Organisation) -> None:
    """Put our set in review, unless this organisation has been offered it as it now is."""
    offer(PatternSet, {STARTER: {"criteria": starter()}}, organisation)


def read_criteria(grant: Grant, _read: Read, _as_of: datetime) -> list[Fact]:
    """A trial reads with no operator, and gets our set so that two versions meet the same."""
    if grant.operator_id is None:
        return _facts(STARTER, starter(), Status.PRELIMINARY)
    sets = approved(PatternSet, grant.organisation_id).order_by("slug")
    return [f for each in sets for f in _facts(str(each.id), each.criteria, Status.DONE, each.slug)]


TOOL = Tool(
    name=KIND,
    version=1,
    title=Text("辨证标准", "Pattern criteria"),
    kinds=(Kind.RULE,),
    call=read_criteria,
    needs_patient=False,
)


def _facts(set_id: str, text: str, status: Status, slug: str = "") -> list[Fact]:
    """A line that we shipped has no author, in whichever set it now stands."""
    ours = set(lines_of(starter()).values())
    return [
        Fact(
            source=Source(KIND, f"{set_id}:{crc32(line.encode())}", 1),
            kind=Kind.RULE,
            category=CATEGORY,
            status=status,
            name=cells_of(line)[0],
            text=line,
            author="" if line in ours or slug == STARTER else slug,
        )
        for line in lines_of(text).values()
    ]


class CriteriaShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        sets = PatternSet.objects.filter(id__in=_sets(sources), organisation=by.organisation)
        ours = _("The product's default, which the hospital has not reviewed")
        found = {f.source: _card(f, ours) for f in _facts(STARTER, starter(), Status.PRELIMINARY)}
        for each in sets:
            facts = _facts(str(each.id), each.criteria, Status.DONE, each.slug)
            found |= {fact.source: _card(fact, str(each)) for fact in facts}
        return {source: found[source] for source in sources if source in found}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        live = PatternSet.objects.filter(id__in=_sets(sources), state=State.APPROVED)
        current = {STARTER, *map(str, live.values_list("id", flat=True))}
        return {s: 1 if s.id.partition(":")[0] in current else None for s in sources}


def _sets(sources: Collection[Source]) -> set[UUID]:
    return uuids(source.id.partition(":")[0] for source in sources)


def column_labels() -> tuple[str, ...]:
    """Of the columns after the names."""
    return _("Main signs"), _("Other signs"), _("Signs against it"), _("Source")


def _card(rule: Fact, origin: str) -> Card:
    details = [*zip(column_labels(), cells_of(rule.text)[2:], strict=True), (_("List"), origin)]
    if not rule.author:
        details.append((_("Written by"), _("A language model, after the source named")))
    return Card(
        source=rule.source,
        patient_id=None,
        label=_("Criteria of a pattern"),
        title=rule.name,
        details=tuple((label, cell) for label, cell in details if cell),
    )
