"""What the chart knows to be names, numbers and addresses, for de-identifying text."""

import re
from collections.abc import Iterator
from uuid import UUID

from django.db.models import Q

from governance.accounts.models import User
from governance.privacy.identifiers import Identifier, Kind
from governance.subjects.models import Patient
from knowledge import facts
from portal.chart.models import FactVersion

# A result's author may be a department.
NO_PERSON = re.compile(
    r"(?:[科室院部组站]|中心|病区|系统)$|\b(?:hospital|clinic|cent(?:er|re)|lab(?:orator(?:y|ies))?"
    r"|department|pharmacy|unit|ward|team|services?|health|medical|\w+ology|system)\b",
    re.IGNORECASE,
)
SENDERS_ID = re.compile(r"(?:Patient|Encounter)(?:/|\?identifier=(?:.*\|)?)(.*\d.*)")
SHORTEST_ID = 5  # Patient/1 and Encounter/e12 mean nothing outside their file.


def known_to(organisation_id: UUID, patient_id: UUID | None) -> Iterator[Identifier]:
    staff = User.objects.filter(organisation=organisation_id).exclude(name="")
    for name in staff.values_list("name", flat=True):
        yield Identifier(Kind.NAME, name, is_whole_only=True)
    ours = Patient.objects.filter(organisation=organisation_id)
    for patient in ours.filter(Q(id=patient_id) | Q(merged_into=patient_id)) if patient_id else ():
        yield Identifier(Kind.NAME, patient.name)
        yield Identifier(Kind.ID, patient.record_number)
        yield from _of_every_version(patient)
        yield from _authors(patient)


def _of_every_version(patient: Patient) -> Iterator[Identifier]:
    """An old note has the old name and the old phone."""
    kinds = [facts.Kind.PATIENT, facts.Kind.ENCOUNTER]
    rows = FactVersion.objects.filter(patient=patient, kind__in=kinds)
    for kind, identifier, aliases, data in rows.values_list(
        "kind", "identifier", "aliases", "data"
    ):
        yield from (Identifier(Kind(each), text) for each, text in data.get("identifiers", ()))
        if kind == facts.Kind.PATIENT and len(data.get("at", "")) == len("1958-04-02"):
            yield Identifier(Kind.BIRTH, data["at"])
        for found in filter(None, map(SENDERS_ID.fullmatch, (identifier, *aliases))):
            if len(found[1]) >= SHORTEST_ID or "?" in found[0]:
                yield Identifier(Kind.ID, found[1])


def _authors(patient: Patient) -> Iterator[Identifier]:
    written = FactVersion.objects.filter(patient=patient, data__has_key="author")
    for authors in written.values_list("data__author", flat=True).distinct():
        names = re.split("[;；、]", str(authors))
        yield from (Identifier(Kind.NAME, name) for name in names if not NO_PERSON.search(name))
