"""What a server calls our patient, stay and sources. A name finds nobody; it can only object."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from governance.sources import Source, uuids
from governance.subjects.models import Encounter, Patient
from portal.chart.clashes import MARK
from portal.chart.fhir.values import Node, many, one, person_name, string
from portal.chart.models import FactVersion
from portal.chart.writing.people import Person, people
from portal.interop.outbox.fhir.cabinet import ID, Cabinet, reference_to
from portal.interop.outbox.fhir.names import ours
from portal.interop.outbox.models import Refused

BY_IDENTIFIER = "Encounter?identifier="


@dataclass(frozen=True, slots=True)
class Known:
    """All that the charts say of them, read before any server is asked."""

    person: Person | None
    stay: Sequence[FactVersion]

    @classmethod
    def of(cls, patient: Patient | None, encounter: Encounter | None) -> "Known":
        stay = FactVersion.objects.filter(fact_id=encounter.id) if encounter else []
        person = people([patient.id]).get(patient.id, Person(patient.id)) if patient else None
        return cls(person, list(stay))


def patient_at(cabinet: Cabinet, person: Person, usual_issuer: str) -> Node:
    """By the id that this server gave them, or else by their record number."""
    own = [each.identifier for each in person.addresses if each.issuer == cabinet.base]
    if len(own) == 1 and re.fullmatch(f"Patient/{ID}", own[0]):
        return {"reference": own[0]}
    issuer, number = person.record.issuer or usual_issuer, person.record.identifier
    if not number:
        raise Refused(_("The patient has no record number to be found by."))
    if not issuer:
        raise Refused(_("The record number has no system. Enter one in the destination."))
    found = [each for each in cabinet.identified("Patient", issuer, number) if not _is_gone(each)]
    if not found:
        raise Refused(_("The FHIR server has no patient with this record number."))
    if found[1:]:
        raise Refused(_("The FHIR server has several patients with this record number."))
    if _is_another(found[0], person):
        raise Refused(_("There, this record number has another name or birth date."))
    return {"reference": reference_to(found[0]), "identifier": {"system": issuer, "value": number}}


def encounter_at(cabinet: Cabinet, stay: Sequence[FactVersion], patient: Node) -> Node | None:
    """One that the server lacks is still named by its number."""
    for row in stay:
        if row.issuer == cabinet.base and re.fullmatch(f"Encounter/{ID}", row.identifier):
            return {"reference": row.identifier}
    names = (name for row in stay for name in (row.identifier, *row.aliases))
    names = (name for name in names if MARK not in name)  # There, it is now another stay's.
    numbers = [n.removeprefix(BY_IDENTIFIER) for n in names if n.startswith(BY_IDENTIFIER)]
    if not (number := next((each for each in numbers if "|" in each), "")):
        return None
    system, _bar, value = number.partition("|")
    found = [
        each
        for each in cabinet.identified("Encounter", system, value)
        if f"/{string(one(each, 'subject'), 'reference')}".endswith(f"/{patient['reference']}")
    ]
    if len(found) == 1:
        return {"reference": reference_to(found[0])}
    return {
        "type": "Encounter",
        "identifier": {"system": system.replace(" ", "%20"), "value": value},
    }


def sources_at(base: str, sources: Sequence[Source]) -> list[Node]:
    """Each by its kind, id and version here; and what this server sent, by its own id too."""
    facts = FactVersion.objects.filter(fact_id__in=uuids(source.id for source in sources))
    theirs = facts.current().filter(issuer=base, identifier__regex=rf"^\w+/{ID}$")
    ids = {str(id_): name for id_, name in theirs.values_list("fact_id", "identifier")}
    return [
        ours("source", f"{source.kind}/{source.id}/{source.version}")
        | {"reference": ids.get(source.id)}
        for source in sources
    ]


def _is_gone(patient: Node) -> bool:
    return any(string(link, "type") == "replaced-by" for link in many(patient, "link"))


def _is_another(theirs: Node, person: Person) -> bool:
    """Where the number's system is only assumed, the name must agree too."""
    born = string(theirs, "birthDate")
    if not (born.startswith(person.born) or person.born.startswith(born)):
        return True
    names = {"".join(name.casefold().split()) for name in (person_name(theirs), person.name)}
    return not person.record.issuer and len(names) > 1
