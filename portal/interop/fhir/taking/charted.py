"""What the charts already hold of one source."""

from collections.abc import Collection
from uuid import UUID

from portal.chart.entries import Address
from portal.chart.fhir.reading import READERS
from portal.chart.models import FactVersion, Twin
from portal.chart.writing import people
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking.sent import type_of

NAMING = ("fact_id", "identifier")


def patients(source: FhirSource, keys: Collection[str]) -> dict[str, UUID]:
    """Whom each key means, where it means exactly one."""
    wanted = {key for key in keys if type_of(key) == "Patient"}
    meant: dict[str, set[UUID]] = {}
    for person in people.called(source.organisation, wanted) if wanted else ():
        for key in wanted & person.aliases:
            if person.answers_to(Address(source.address, key)):
                meant.setdefault(key, set()).add(person.chart_id)
    return {key: ids.pop() for key, ids in meant.items() if len(ids) == 1}


def holders(source: FhirSource, keys: Collection[str]) -> dict[str, UUID]:
    """Whose chart each key is in. Another link may have brought the fact first."""
    wanted = [key for key in keys if type_of(key) in READERS and type_of(key) != "Patient"]
    return (_facts(source, wanted) if wanted else {}) | patients(source, keys)


def _facts(source: FhirSource, keys: list[str]) -> dict[str, UUID]:
    ours = {"identifier__in": keys, "issuer": source.address}
    twins = Twin.objects.filter(organisation=source.organisation_id, **ours)
    facts = FactVersion.objects.filter(patient__organisation=source.organisation_id, **ours)
    named = {id_: key for rows in (twins, facts) for id_, key in rows.values_list(*NAMING)}
    heads = FactVersion.objects.filter(fact_id__in=named).heads().values_list("fact_id", "patient")
    return {named[fact_id]: patient_id for fact_id, patient_id in heads}
