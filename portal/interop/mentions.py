"""Whom a message seems to be about, when its link could not read it."""

import re
from unicodedata import normalize

from django.db.models import Q

from governance.accounts.models import Organisation
from governance.subjects.models import Patient
from portal.chart.writing import people

_NUMBER = re.compile(r"[0-9A-Za-z][-.0-9A-Za-z_]{3,63}")  # A shorter one would match by chance.
_REFERENCE = re.compile(r"Patient/[-.0-9A-Za-z]{1,64}")
_OWN_ID = re.compile(r'"id"\s*:\s*"([-.0-9A-Za-z]{1,64})"')


def patients_in(text: str, hospital: Organisation) -> list[Patient]:
    """By record number or FHIR id. For a merged record, the survivor."""
    text = normalize("NFKC", text)
    ids = _OWN_ID.findall(text) if '"Patient"' in text else []
    called = people.called(hospital, {*_REFERENCE.findall(text), *(f"Patient/{i}" for i in ids)})
    named = Q(record_number__in=set(_NUMBER.findall(text))) | Q(id__in=[each.id for each in called])
    found = hospital.patients.filter(named).select_related("merged_into")
    return list(dict.fromkeys(patient.merged_into or patient for patient in found))
