"""What the charts already hold of one source."""

from collections.abc import Collection
from uuid import UUID

from portal.chart.entries import Address
from portal.chart.fhir.reading import READERS
from portal.chart.writing import people
from portal.chart.writing.names import facts_called
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking.sent import type_of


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
    wanted = (key for key in keys if type_of(key) in READERS and type_of(key) != "Patient")
    held = facts_called(source.organisation_id, [Address(source.address, key) for key in wanted])
    return {each.address.identifier: each.patient_id for each in held} | patients(source, keys)
