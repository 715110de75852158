"""Plug-ins' results as sources: any version opens, for those who may see its patient."""

from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.teams.compute.plug_ins import STATUSES
from agents.tools.mapping import Item
from agents.tools.models import Result
from governance.access.rights import Right, holds, is_open_to
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.sources import Card, Source, uuids
from knowledge.facts import Moment, Status

KIND = "tool_result"
HASH_SHOWN = 12


class ResultShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        if not holds(by, Right.REPLAY):
            return {}
        results = Result.objects.filter(
            Q(is_open_to(by, "patient", Right.REPLAY)) | Q(patient=None),
            organisation=by.organisation_id,
            fact_id__in=uuids(source.id for source in sources),
            item__isnull=False,
        )
        found = {(str(result.fact_id), result.version): result for result in results}
        held = (source for source in sources if (source.id, source.version) in found)
        return {source: self.card(source, found[source.id, source.version]) for source in held}

    def card(self, source: Source, result: Result) -> Card:
        return _card(source, result)

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        heads = heads_of(UUID(source.id) for source in sources).values()
        versions = {str(head.fact_id): head.version for head in heads if head.item}
        return {source: versions.get(source.id) for source in sources}


def heads_of(ids: Iterable[UUID]) -> dict[UUID, Result]:
    newest_first = Result.objects.filter(fact_id__in=set(ids)).order_by("fact_id", "-version")
    return {head.fact_id: head for head in newest_first.distinct("fact_id")}


def _card(source: Source, result: Result) -> Card:
    item, language = Item(**result.item or {}), active_language()
    details = {
        _("Value"): item.amount,
        _("Status"): STATUSES[Status(item.status)][language],
        _("Tool"): result.title[language],
        _("Received"): str(Moment(timezone.localtime(result.received_at))),
    }
    filing = {
        _("Sending system"): result.origin,
        _("Short name"): f"{result.tool} v{result.tool_version}",
        _("Id in that system"): item.id,
        _("Version in that system"): item.version,
        _("Content hash"): "" if item.version else item.digest[:HASH_SHOWN],
    }
    return Card(
        source=source,
        patient_id=str(result.patient_id) if result.patient_id else None,
        label=result.get_topic_display(),
        title=item.name,
        when=item.time,
        details=tuple(pair for pair in details.items() if pair[1]),
        filing=tuple(pair for pair in filing.items() if pair[1]),
        text=item.text,
        cautions=(_("From another system, not from the chart"),),
        if_withdrawn=_("Its system has since changed this entry in a way that could not be read."),
    )
