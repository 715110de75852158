"""Orders as the chart has them now."""

from collections.abc import Iterable
from uuid import UUID

from agents.teams.reading.drugs import is_supply
from governance.accounts.models import Organisation
from knowledge.facts import Fact, Status
from portal.chart.current import Chart
from portal.pharmacy.models import Followed, Prescription

PRESCRIBED = ("order", "discharge")  # A home medicine and a dose given are nobody's prescription.
_OVER = (Status.CANCELLED, Status.STOPPED, Status.HELD)


def stands(order: Fact) -> bool:
    """By what was said of it and not by the clock, so no review goes out of date unnoticed."""
    is_a_drug = bool(order.name) and not is_supply(order.name)
    return is_a_drug and order.category in PRESCRIBED and order.status not in _OVER


def standing(ids: Iterable[UUID], patient_id: UUID, hospital: Organisation) -> dict[UUID, Fact]:
    chart = Chart(patient_id, hospital.zone)
    orders = chart.read(chart.versions.filter(fact_id__in=list(ids)))
    return {UUID(order.source.id): order for order in orders if stands(order)}


def standing_in(prescription: Prescription, hospital: Organisation) -> list[Fact]:
    ids = Followed.objects.filter(origin=prescription.origin).values_list("fact_id", flat=True)
    patient_id = prescription.patient_id
    return list(standing(ids, patient_id, hospital).values()) if patient_id else []
