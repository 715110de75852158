"""The chart's tools: one for each kind of fact, each reading only its grant's patient."""

from datetime import datetime, timedelta
from functools import partial

from agents.teams.definition import Read
from agents.tools.registry import Tool
from agents.tools.sharing import shared
from governance.access.models import Grant
from knowledge.facts import Fact, Kind, Status, Text
from portal.chart.current import Chart, without_repeats
from portal.chart.times import end_of


def read_chart(kind: Kind, grant: Grant, read: Read, as_of: datetime) -> list[Fact]:
    if grant.patient_id is None:
        return []
    chart = shared(Chart, grant.patient_id, grant.organisation.zone)
    encounter = str(grant.encounter_id) if grant.encounter_id else None
    if kind is Kind.PATIENT:
        return chart.of([kind])
    if read.within == "history":
        facts = _history(chart, kind, encounter, as_of, read.days)
    else:
        facts = chart.of([kind], encounter) if encounter else []
    return without_repeats(
        fact
        for fact in facts
        if fact.status is not Status.SUPERSEDED
        and (not read.categories or fact.category in read.categories)
    )


def _history(
    chart: Chart, kind: Kind, encounter: str | None, as_of: datetime, days: int | None
) -> list[Fact]:
    stay = chart.stays.whole(encounter) if encounter else None
    since = None if days is None else as_of - timedelta(days=days)

    def is_wanted(fact: Fact) -> bool:
        if stay and fact.encounter == stay:
            return True
        # An undated fact is as old as its encounter. With neither, it may be from any time.
        visit = chart.stays[fact.encounter] if fact.encounter else None
        visit_start = visit.start if visit else None
        latest = fact.until or fact.at
        last = end_of(latest) if latest else visit and (visit.end or visit.start)
        begun = all(time <= as_of for time in (fact.at and fact.at.time, visit_start) if time)
        return begun and not (since and last and last < since)

    return [fact for fact in chart.of([kind]) if is_wanted(fact)]


TOOLS = [
    Tool(name=name, version=1, title=title, kinds=(kind,), call=partial(read_chart, kind))
    for name, kind, title in (
        ("patient", Kind.PATIENT, Text("患者基本信息", "Patient details")),
        ("encounters", Kind.ENCOUNTER, Text("就诊记录", "Encounters")),
        ("conditions", Kind.CONDITION, Text("诊断", "Diagnoses")),
        ("allergies", Kind.ALLERGY, Text("过敏史", "Allergies")),
        ("medicines", Kind.MEDICINE, Text("用药", "Medicines")),
        ("observations", Kind.OBSERVATION, Text("检验结果与生命体征", "Results and vital signs")),
        ("reports", Kind.REPORT, Text("检查报告", "Reports")),
        ("procedures", Kind.PROCEDURE, Text("手术与操作", "Procedures")),
        ("notes", Kind.NOTE, Text("病历记录", "Notes")),
    )
]
