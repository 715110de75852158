"""What stays at the top of every page about a patient."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from governance import statements
from governance.access.rights import Right, encounters_of, holds, patient_for
from governance.accounts.models import User
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Facts, Kind
from portal.chart.current import Chart, without_repeats
from portal.chart.pages.allergies import allergies
from portal.chart.pages.identity import Visit, identity


def banner_of(patient: Patient, encounter: Encounter | None, *, by: User) -> dict[str, Any]:
    """Open to whoever may replay, who has no right to the rest of the chart."""
    patient = patient_for(patient.id, Right.REPLAY, by=by)
    chart = Chart(patient.id, by.organisation.zone)
    facts = Facts(without_repeats(chart.of([Kind.PATIENT, Kind.ALLERGY])))
    person = next(iter(facts.of(Kind.PATIENT)), None)
    return {
        "patient": patient,
        "who": identity(patient, person, encounter, statements.first(_encounters, patient.id)),
        "visit": Visit(encounter) if encounter else None,
        "allergies": allergies(facts),
        "reader": by,
        "may_read": holds(by, Right.READ),
        "may_confirm": holds(by, Right.ADD),
    }


def _encounters(patient_id: UUID) -> QuerySet[Encounter]:
    return encounters_of(Patient(id=patient_id))
