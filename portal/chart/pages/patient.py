"""The patient's page, every result of one test, and confirming what was found in a note."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agents.teams.reading.chart import Chart
from governance.access.rights import encounters_of, patient_for
from governance.accounts.models import User
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Fact, Facts, Kind, Status
from portal.chart import actions
from portal.chart.pages.banner import banner_of
from portal.chart.pages.choosing import asked_for, foremost
from portal.chart.pages.conditions import conditions
from portal.chart.pages.identity import Visit
from portal.chart.pages.medicines import medicines
from portal.chart.pages.results import results, series_of
from portal.chart.pages.rows import row
from portal.chart.pages.timeline import timeline
from portal.chart.queries import chart_of
from portal.watch.lists import rules_in_force

RECENT_DAYS = 7
# Problems, medicines and operations may outlast the encounter that records them.
OF_ANY_TIME = (Kind.PATIENT, Kind.ENCOUNTER, Kind.CONDITION, Kind.MEDICINE, Kind.PROCEDURE)
OF_THE_PERIOD = (Kind.OBSERVATION, Kind.REPORT, Kind.NOTE)
BEAR_ON_LIMITS = (Kind.PATIENT, Kind.ENCOUNTER)  # A critical limit may be for one age or setting.


@require_safe
def patient(request: SignedInRequest, patient_id: UUID) -> HttpResponse:
    patient = patient_for(patient_id, by=request.user)
    encounters = list(encounters_of(patient))
    encounter = asked_for(request, patient) or foremost(encounters)
    all_time = encounter is None or request.GET.get("period") == "all"
    audit.record(Act.CHART_READ, patient, by=request.user, patient_id=patient.id)
    context = {
        "patient": patient,
        "encounter": encounter,
        "visit": Visit(encounter) if encounter else None,
        "visits": [Visit(each) for each in encounters],
        "all_time": all_time,
    }
    sections = _sections(patient, encounter, all_time=all_time, by=request.user)
    return render(request, "chart/patient.html", context | sections)


@require_safe
def result(request: SignedInRequest, patient_id: UUID, fact_id: UUID) -> HttpResponse:
    patient = patient_for(patient_id, by=request.user)
    encounter, wanted = asked_for(request, patient), str(fact_id)
    facts = chart_of(patient, by=request.user, kinds=[*BEAR_ON_LIMITS, Kind.OBSERVATION])
    tests = series_of(_judged(facts, patient, timezone.now()))
    series = next((s for s in tests for r in s.results if r.fact.source.id == wanted), None)
    if series is None:
        raise Absent(patient_id=patient.id)
    audit.record(Act.CHART_READ, patient, by=request.user, patient_id=patient.id)
    context = {"patient": patient, "encounter": encounter, "series": series}
    return render(request, "chart/result.html", context | {"trend": series.trend(800, 140)})


@require_POST
def confirm(
    request: SignedInRequest, patient_id: UUID, fact_id: UUID, version: int
) -> HttpResponse:
    """Answers with the banner's allergies as they now stand."""
    refusal = None
    try:
        actions.confirm(patient_id, fact_id, version=version, by=request.user)
    except actions.FactChanged as changed:
        refusal = changed
    patient = patient_for(patient_id, by=request.user)
    audit.record_read(Act.CHART_READ, patient, by=request.user, patient_id=patient.id)
    context = banner_of(patient, None, by=request.user) | {"refusal": refusal}
    return render(request, "chart/allergies.html", context)


def _judged(facts: Iterable[Fact], patient: Patient, now: datetime) -> Chart:
    """With the hospital's own critical list."""
    return Chart(Facts([*facts, *rules_in_force(patient.organisation_id)]), now).with_extracts


def _sections(
    patient: Patient, encounter: Encounter | None, *, all_time: bool, by: User
) -> dict[str, Any]:
    now = timezone.now()
    now = max(now, encounter.as_of(now)) if encounter else now  # Some charts lie in the future.
    facts = chart_of(patient, by=by, kinds=OF_ANY_TIME)
    lasting = Chart(Facts(facts, encounter=str(encounter.id) if encounter else None), now)
    within = chart_of(
        patient, by=by, kinds=OF_THE_PERIOD, encounter=None if all_time else encounter
    )
    period = _judged([*within, *(f for f in facts if f.kind in BEAR_ON_LIMITS)], patient, now)
    events = lasting.of if all_time else lasting.here
    days = timeline(
        [*events(Kind.ENCOUNTER), *events(Kind.CONDITION), *events(Kind.PROCEDURE), *within]
    )
    return {
        "unconfirmed": any(fact.extracted_from for fact in (*facts, *within)),
        "conditions": conditions(lasting.with_extracts),
        "medicines": medicines(lasting.with_extracts, all_time=all_time),
        "results": results(period),
        "awaited": [row(f) for f in period.of(Kind.REPORT) if f.status is Status.PENDING],
        "notes": [
            (row(note, detail=note.author, when=str(note.at or "")), note.text)
            for note in reversed(period.of(Kind.NOTE))
        ],
        "recent_days": days[:RECENT_DAYS],
        "earlier_days": days[RECENT_DAYS:],
    }
