from typing import Any

from django.db.models import Prefetch, QuerySet
from rest_framework import generics
from rest_framework import serializers as s

from governance.access.rights import patients_open_to
from governance.audit import actions as audit
from governance.subjects.models import Encounter, Patient
from portal.config.api import caller


class EncounterSerializer(s.ModelSerializer[Encounter]):
    class Meta:
        model = Encounter
        fields = ("id", "kind", "title", "is_open", "start", "end")


class PatientSerializer(s.ModelSerializer[Patient]):
    encounters = EncounterSerializer(many=True, help_text="Whole stays and visits, newest first.")

    class Meta:
        model = Patient
        fields = (
            "id",
            "name",
            "record_number",
            "sex",
            "born",
            "language",
            "is_restricted",
            "encounters",
        )


class Patients(generics.ListAPIView[Patient]):
    """The patients that the caller may see."""

    serializer_class = PatientSerializer

    def get_queryset(self) -> QuerySet[Patient]:
        by = caller(self.request)
        wholes = Prefetch("encounters", Encounter.objects.filter(part_of=None, is_withdrawn=False))
        return patients_open_to(by).prefetch_related(wholes).order_by("name", "id")

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset) or []
        audit.record_list((patient.id for patient in page), by=caller(self.request))
        return page
