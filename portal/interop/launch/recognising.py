"""Whom a record system means: by issuer and identifier, and never by a guess among several."""

from collections.abc import Sequence

from governance.accounts.models import Organisation
from governance.subjects.models import Encounter
from knowledge.facts import Kind
from portal.chart.clashes import MARK
from portal.chart.entries import Address
from portal.chart.fhir.addresses import address_of, identifiers_of
from portal.chart.fhir.values import Node, many, one, string
from portal.chart.models import FactVersion
from portal.chart.writing import people
from portal.interop.launch.models import FhirNames

STAFF = ("Practitioner", "PractitionerRole")


def numbered(issuer: str, number: str) -> Address:
    return Address("", f"Patient?identifier={issuer}|{number}")


def located(system: FhirNames, type_: str, id_: str) -> Address | None:
    """An id, or a reference of this type on this server."""
    found = address_of({"reference": id_}, type_, system.address)
    is_own = found and found.issuer == system.address and found.identifier.startswith(f"{type_}/")
    return found if is_own else None


def names_of_patient(system: FhirNames, own: Address, resource: Node) -> list[Address]:
    return [own, *(numbered(system.issuer, each) for each in _numbers(resource, system.issuer))]


def names_of_stay(own: Address, resource: Node) -> list[Address]:
    others = identifiers_of(resource, "") if resource else []
    return [own, *(Address("", name) for name in others if "?" in name)]


def staff_number(system: FhirNames, user: str, resource: Node) -> str:
    """Of a Practitioner, or of a PractitionerRole's. A Patient who is the user has none."""
    own = next(filter(None, (located(system, type_, user) for type_ in STAFF)), None)
    if own is None:
        return ""
    practitioner = one(resource, "practitioner")
    if system.staff_issuer:
        numbers = {
            n for each in (resource, practitioner) for n in _numbers(each, system.staff_issuer)
        }
        return numbers.pop() if len(numbers) == 1 else ""
    if own.identifier.startswith("PractitionerRole/"):
        own = located(system, "Practitioner", string(practitioner, "reference"))
    return own.identifier.partition("/")[2] if own else ""


def patient_called(hospital: Organisation, names: Sequence[Address]) -> people.Person | None:
    """The record that has these names. After a merge, its `chart_id` is the survivor's."""
    known = people.called(hospital, [name.identifier for name in names])
    found = people.one_of_each([p for p in known if any(_answers_to(p, name) for name in names)])
    return found[0] if len(found) == 1 else None


def stay_called(patient: people.Person, names: Sequence[Address]) -> Encounter | None:
    """The whole stay or visit, by the first of these names that means only one."""
    facts = FactVersion.objects.filter(patient=patient.chart_id, kind=Kind.ENCOUNTER).current()
    known = list(facts.values_list("fact_id", "issuer", "identifier", "aliases"))
    for name in names:
        marks = {
            (id_, mark)
            for id_, issuer, own, aliases in known
            for called, _sign, mark in (each.partition(MARK) for each in (own, *aliases))
            if _is_same(name, Address(issuer, called))
        }
        is_told_apart = patient.merged_into and any(mark for _id, mark in marks)
        ids = [id_ for id_, mark in marks if mark == (str(patient.id) if is_told_apart else "")]
        parts = Encounter.objects.filter(id__in=ids, is_withdrawn=False).select_related("part_of")
        if len(wholes := {each.part_of or each for each in parts}) == 1:
            return wholes.pop()
    return None


def _answers_to(person: people.Person, name: Address) -> bool:
    """`Patient/1` of a file that names no server need not be this server's."""
    if name.is_universal:
        return name.identifier in person.aliases
    return name in person.addresses


def _is_same(name: Address, ours: Address) -> bool:
    """Within one chart, a visit's number needs no system."""
    _type, is_number, number = name.identifier.partition("?identifier=")
    if is_number:
        return ours.identifier == name.identifier or ours.identifier.endswith(f"|{number}")
    return ours.identifier == name.identifier and name.is_surely_from(ours.issuer)


def _numbers(resource: Node, system: str) -> list[str]:
    own = (each for each in many(resource, "identifier") if string(each, "system") == system)
    return [number for each in own if system and (number := string(each, "value"))]
