"""The chart's shelf: any version of a fact, opened for those who may see its patient."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from uuid import UUID

from django.db.models import Q
from django.db.models.functions import Coalesce

from governance import statements
from governance.access.rights import Right, patients_open_to
from governance.accounts.models import User
from governance.sources import Card, Source, uuids
from knowledge.facts import Kind
from portal.chart.cards import card_of
from portal.chart.current import CLOSABLE, closed_in, is_closed, names_of
from portal.chart.entries import Diagnosis
from portal.chart.models import FactVersion, FactVersions
from portal.chart.rows import diagnoses_of, row_of


class ChartShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        ids = uuids(source.id for source in sources)
        cited = FactVersion.objects.filter(fact_id__in=ids, is_withdrawn=False)
        visible = cited.alias(chart=Coalesce("patient__merged_into", "patient")).filter(
            chart__in=patients_open_to(by, Right.REPLAY).values("id")
        )
        found = {_key(each): each for each in visible.select_related("recorded_by")}
        listed = _diagnoses({v.patient_id for v in found.values() if v.kind == Kind.CONDITION})
        cards = {}
        for source in sources:
            if version := found.get((source.kind, source.id, source.version)):
                row = row_of(version)
                parts = [d for name in names_of(row) for d in listed[version.patient_id, name]]
                cards[source] = card_of(source, version, parts, by.organisation.zone)
        return cards

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        """A version stays current while later ones say the same, as a confirmation does."""
        versions = statements.every(_history_of, list(uuids(source.id for source in sources)))
        found = {_key(each): each for each in versions}
        heads = {each.fact_id: each for each in found.values()}
        closable = (each for each in heads.values() if each.kind in CLOSABLE or each.found_in)
        closed = closed_in({each.patient_id for each in closable})

        def current(source: Source) -> int | None:
            if not (cited := found.get((source.kind, source.id, source.version))):
                return None
            head = heads[cited.fact_id]
            if head.is_withdrawn or head.patient_id != cited.patient_id:
                return None
            if is_closed(row_of(head), closed[head.patient_id]):
                return None
            is_same = (head.digest, head.encounter) == (cited.digest, cited.encounter)
            return cited.version if is_same else head.version

        return {source: current(source) for source in sources}


def _history_of(fact_ids: list[UUID]) -> FactVersions:
    return FactVersion.objects.filter(fact_id__in=statements.any_id(fact_ids)).order_by("version")


def _key(version: FactVersion) -> tuple[str, str, int]:
    return version.kind, str(version.fact_id), version.version


def _diagnoses(patient_ids: set[UUID]) -> dict[tuple[UUID, str], list[Diagnosis]]:
    listing = Q(patient__in=patient_ids, kind=Kind.ENCOUNTER, data__has_key="diagnoses")
    listed = defaultdict(list)
    for patient_id, data in (
        FactVersion.objects.filter(listing).current().values_list("patient", "data")
    ):
        for each in diagnoses_of(data):
            listed[patient_id, each.condition].append(each)
    return listed
