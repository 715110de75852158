"""Who is in hospital now, and where."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.fields.json import KT

from governance.subjects.models import Encounter, Patient
from knowledge.facts import Kind, Status
from portal.chart.models import FactVersion
from portal.rounds.places import walking_order


@dataclass(frozen=True, slots=True)
class Inpatient:
    patient_id: UUID
    encounter_id: UUID
    location: str


def inpatients(patients: QuerySet[Patient]) -> list[Inpatient]:
    """Each once, under their newest open stay. An open part of it, as in ICU, says where."""
    died = FactVersion.objects.filter(
        fact_id=OuterRef("patient"),
        version=OuterRef("patient__version"),
        kind=Kind.PATIENT,
        status=Status.DONE,
    )
    fact = FactVersion.objects.filter(fact_id=OuterRef("id"), version=OuterRef("version"))
    open_ones = (
        Encounter.objects.filter(~Exists(died), patient__in=patients, is_withdrawn=False)
        .filter(Q(kind=Encounter.Kind.INPATIENT) | Q(part_of__isnull=False), is_open=True)
        .annotate(site=Subquery(fact.values(site=KT("data__site"))))
        .order_by(F("start").asc(nulls_first=True), "id")
        .values_list("patient", "id", "part_of", "site")
    )
    newest: dict[UUID, UUID] = {}
    places: dict[UUID, str] = {}
    for patient_id, id_, whole, site in open_ones:
        if whole is None:
            newest[patient_id] = id_
            places.setdefault(id_, site or "")
        elif site:
            places[whole] = site
    found = [Inpatient(patient_id, id_, places[id_]) for patient_id, id_ in newest.items()]
    return sorted(found, key=lambda inpatient: walking_order(inpatient.location))
