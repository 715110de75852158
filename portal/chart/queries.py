"""Reads of a chart. Each checks the right; the page that shows the result records the read."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Exists, Q, QuerySet
from django.utils import timezone

from agents.teams.definition import Read
from agents.teams.reading import chart as reading
from governance import statements
from governance.access.rights import patient_for
from governance.accounts.models import User
from governance.audit.refusals import Absent
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Fact, Facts, Kind
from portal.chart.current import Chart, without_repeats
from portal.chart.models import FactVersion, Upload
from portal.chart.narrowing import SUPPLIED
from portal.chart.scopes import read_stays
from portal.chart.uploads import sweep

BEFORE_A_MERGE = timedelta(days=7)


def chart_of(
    patient: Patient,
    *,
    by: User,
    kinds: Collection[Kind] | None = None,
    encounter: Encounter | UUID | None = None,
) -> Facts:
    """The current facts, of one whole stay or visit where that or a part of it is given."""
    chart = _open(patient, by)
    asked = str(encounter.id if isinstance(encounter, Encounter) else encounter or "") or None
    facts = without_repeats(chart.of(kinds, asked))
    return Facts(facts, encounter=chart.stays.whole(asked) if asked else None)


def chart_in_scope(scope: Iterable[Read], encounter: Encounter, *, by: User) -> reading.Chart:
    """What an assistant with this scope would read of the chart now, for a page."""
    patient_for(encounter.patient_id, by=by)
    return read_stays(scope, [encounter], by.organisation.zone, timezone.now())[0]


def arrived_since(patient: Patient, when: datetime, *, by: User) -> list[Fact]:
    """Facts that were added or changed after a moment. To confirm one is not to change it."""
    chart = _open(patient, by)
    if not statements.rows(_changed_since, patient.id, when):  # As at most looks.
        return []
    is_news = Q(recorded_at__gt=when, is_confirmed=False)
    if patient.merged.filter(merged_at__gt=when).exists():  # Half of the chart was not there.
        is_news |= Q(kind=Kind.ALLERGY) | Q(at__gt=when - BEFORE_A_MERGE)
    news = chart.versions.filter(is_news)
    arrived = chart.read(news.exclude(category=SUPPLIED))  # A score's card tells of those.
    # A note's other extracts add nothing to the note, which has arrived too.
    arrived = [fact for fact in arrived if not fact.extracted_from or fact.kind is Kind.ALLERGY]
    return list({fact.source: fact for fact in without_repeats(arrived)}.values())


def _changed_since(patient_id: UUID, when: datetime) -> QuerySet[Patient, Any]:
    recorded = FactVersion.objects.filter(patient=patient_id, recorded_at__gt=when)
    merged = Patient.objects.filter(merged_into=patient_id, merged_at__gt=when)
    return Patient.objects.filter(Exists(recorded) | Exists(merged), id=patient_id).values_list(
        "id"
    )


def uploads_of(by: User) -> QuerySet[Upload]:
    """A person's own uploads, newest first. None of them is waiting on a worker that has gone."""
    sweep()
    return by.uploads.all()


def upload_for(upload_id: UUID, *, by: User) -> Upload:
    if upload := uploads_of(by).filter(id=upload_id).first():
        return upload
    raise Absent


def _open(patient: Patient, by: User) -> Chart:
    return Chart(patient_for(patient.id, by=by).id, by.organisation.zone)
