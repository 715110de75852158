"""What the charts already hold of one source."""

from collections.abc import Collection
from uuid import UUID

from portal.chart.entries import Address
from portal.chart.models import FactVersion
from portal.chart.writing import people
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking.sent import type_of


def patients(source: FhirSource, keys: Collection[str]) -> dict[str, UUID]:
    """Whom each key means, where it means exactly one."""
    wanted = {key for key in keys if type_of(key) == "Patient"}
    meant: dict[str, set[UUID]] = {}
    for person in people.called(source.organisation, wanted) if wanted else ():
        for key in wanted & person.aliases:
            if person.answers_to(Address(source.address, key)):
                meant.setdefault(key, set()).add(person.id)
    return {key: ids.pop() for key, ids in meant.items() if len(ids) == 1}


def holders(source: FhirSource, keys: Collection[str]) -> dict[str, UUID]:
    """Whose chart each key is in, or was last in."""
    facts = FactVersion.objects.filter(
        identifier__in=[key for key in keys if type_of(key) != "Patient"],
        issuer=source.address,
        patient__organisation=source.organisation_id,
    )
    return dict(facts.order_by("id").values_list("identifier", "patient")) | patients(source, keys)
