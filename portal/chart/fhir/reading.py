"""From a resource to an entry: the table of readers, and what all resources have in common."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from knowledge.facts import Kind
from portal.chart.entries import Address, Entry, Stamp, Unreadable, withdrawal
from portal.chart.fhir import (
    documents,
    medicines,
    nursing,
    observations,
    problems,
    services,
    visits,
)
from portal.chart.fhir.resource import Resource
from portal.chart.fhir.values import Node, many, one, string, terms, word

READERS: dict[str, tuple[Kind, Callable[[Resource], Entry | None]]] = {
    "Patient": (Kind.PATIENT, visits.patient),
    "Encounter": (Kind.ENCOUNTER, visits.encounter),
    "Condition": (Kind.CONDITION, problems.condition),
    "AllergyIntolerance": (Kind.ALLERGY, problems.allergy),
    "List": (Kind.ALLERGY, problems.allergy_list),
    "MedicationRequest": (Kind.MEDICINE, medicines.request),
    "MedicationStatement": (Kind.MEDICINE, medicines.statement),
    "MedicationAdministration": (Kind.MEDICINE, medicines.administration),
    "MedicationDispense": (Kind.MEDICINE, medicines.dispense),
    "Observation": (Kind.OBSERVATION, observations.observation),
    "DiagnosticReport": (Kind.REPORT, services.report),
    "ServiceRequest": (Kind.REPORT, services.request),
    "Procedure": (Kind.PROCEDURE, services.procedure),
    "DeviceUseStatement": (Kind.PROCEDURE, nursing.line),
    "QuestionnaireResponse": (Kind.OBSERVATION, nursing.assessment),
    "DocumentReference": (Kind.NOTE, documents.note),
}
# Not charted themselves, but they name things in those that are.
SUPPORTING = ("Medication", "Practitioner", "PractitionerRole", "Organization", "Location")
ATTACHED = ("Specimen", "Binary", "RelatedPerson", "Device", "Questionnaire")
ERRORS = {"entered-in-error", "entered in error", "entered_in_error"}


def entry_of(resource: Resource) -> Entry | None:
    """None for a resource that says nothing for a chart. Raises `Unreadable`, with the cause."""
    resource.refuse_modifiers()
    if not (entry := _read(resource)):
        return None
    staged = resource.staged
    if resource.body is staged.body:
        entry.address = Address(staged.base, staged.identifiers[0])
        entry.aliases = tuple(staged.identifiers[1:])
    entry.where, entry.stamp = staged.where, _stamp(resource)
    entry.is_amended = word(resource.body, "status") in ("amended", "corrected", "appended")
    if not entry.is_withdrawn:
        entry.encounter = entry.encounter or resource.link(encounter_of(resource), "Encounter")
        entry.dependants += _contained(resource, entry)
    return entry


def encounter_of(resource: Resource) -> Node:
    context = one(resource.body, "context")
    return one(resource.body, "encounter") or one(context, "encounter") or context


def is_error(body: Node) -> bool:
    states = word(body, "status"), word(body, "docStatus"), *terms(body, "verificationStatus")
    return not ERRORS.isdisjoint(states)


def _read(resource: Resource) -> Entry | None:
    kind, reader = READERS[resource.type]
    is_withdrawn = kind is not Kind.PATIENT and is_error(resource.body)
    return withdrawal(kind) if is_withdrawn else reader(resource)


def _stamp(resource: Resource) -> Stamp:
    meta = one(resource.body, "meta")
    version = string(meta, "versionId")
    revision = int(version) if version.isdecimal() and len(version) < 18 else None
    if instant := _instant(meta.get("lastUpdated")):
        return Stamp(revision, instant)
    with suppress(Unreadable):
        changed = resource.moment(meta, "lastUpdated")
        if not (changed or version or is_error(resource.body)):
            changed = resource.moment(resource.body, "issued")
        if changed:
            return Stamp(revision, changed.time)
    return Stamp(revision)


def _instant(text: Any) -> datetime | None:
    """As servers write it. No two are alike, so as moments they would crowd out those that are."""
    try:
        time = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        return None
    return time.astimezone(UTC) if time.tzinfo and 1 < time.year < 9999 else None


def _contained(resource: Resource, whole: Entry) -> tuple[Entry, ...]:
    """The results inside a report and the diagnoses inside an encounter."""
    if "contained" not in (body := resource.body):
        return ()
    references = many(body, "result") + many(body, "hasMember")
    references += [one(each, "condition") for each in many(body, "diagnosis")]
    entries = {}
    for found in filter(None, map(resource.contained, references)):
        entry = _read(found) if found.type in ("Observation", "Condition") else None
        if entry and not entry.is_withdrawn:
            entry.address = Address("", "#" + string(found.body, "id")[:64])
            entry.fact = replace(entry.fact, at=entry.fact.at or whole.fact.at)
            entries[entry.address] = entry
    return tuple(entries.values())
