"""What a call says of its patient, as facts, through the importer's own readers."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from django.utils.translation import gettext as _

from governance.sources import Source
from knowledge.facts import Fact, Kind
from portal.chart.entries import Address, Entry, Unreadable
from portal.chart.fhir.export import Export
from portal.chart.fhir.reading import ATTACHED, READERS, SUPPORTING, entry_of
from portal.chart.fhir.resource import Resource
from portal.chart.fhir.values import string
from portal.chart.files import File
from portal.interop.hooks.calls import DRAFTS, Call, malformed, reference_to
from portal.interop.launch.recognising import STAFF

HERE = "sent-encounter"  # Stands for the encounter that the call is about.
LONGEST_MEDICINE = 2000  # Room for a formula of forty herbs.
ONLY_NAMING = (*SUPPORTING, *ATTACHED, *STAFF, "OperationOutcome")


@dataclass(frozen=True, slots=True)
class Draft:
    reference: str  # Empty where it has no id.
    fact: Fact
    is_chosen: bool


@dataclass(slots=True)
class Sent:
    drafts: list[Draft] = field(default_factory=list)  # Of medicines.
    facts: list[Fact] = field(default_factory=list)
    restated: list[Address] = field(default_factory=list)  # Our copies of these are no newer.
    unread: list[str] = field(default_factory=list)  # Each with its cause.
    other_orders: int = 0  # Chosen, and not medicines.


def read(call: Call) -> Sent:
    sent = Sent()
    with closing(Export()) as export:
        resources = list(_staged(call, export, sent))
        drafts = [each for each in resources if each.staged.where.startswith(DRAFTS)]
        chosen = _chosen(call, drafts)
        drafted = {each.staged.identifiers[0] for each in drafts}
        for resource in resources:
            is_draft = resource.staged.where.startswith(DRAFTS)
            if is_draft or resource.staged.identifiers[0] not in drafted:
                _take(resource, call, sent, is_draft, resource.staged.number in chosen)
    return sent


def _staged(call: Call, export: Export, sent: Sent) -> Iterator[Resource]:
    file, types = File(Path(), "", call.caller.address), set()
    prefetched = (each._replace(where=f"prefetch.{each.where}") for each in call.prefetched)
    for found in (*call.drafts, *prefetched):
        try:
            if isinstance(found.content, Unreadable):
                raise found.content
            export.add(file, found, found.content)
            types.add(found.content["resourceType"])
        except Unreadable as fault:
            sent.unread.append(f"{found.where}: {fault}")
    for group in export.groups(*types) if types else ():
        for staged in group:
            yield Resource(staged, staged.body, export, call.caller.organisation.zone)


def _chosen(call: Call, drafts: list[Resource]) -> set[int]:
    if not call.selections:
        return {each.staged.number for each in drafts}
    chosen = set()
    for selection in set(call.selections):
        named = {
            each.staged.number
            for each in drafts
            if each.address({"reference": selection}, each.type)
            in [Address(each.staged.base, name) for name in each.staged.identifiers]
        }
        if not named:
            raise malformed("context.selections")
        chosen |= named
    return chosen


def _take(resource: Resource, call: Call, sent: Sent, is_draft: bool, is_chosen: bool) -> None:
    try:
        if resource.type in ONLY_NAMING:
            return
        if is_draft and not resource.type.startswith("Medication"):
            sent.other_orders += is_chosen
        elif entry := _entry(resource, call):
            _keep(entry, resource, call, sent, is_draft, is_chosen)
    except Unreadable as fault:
        sent.unread.append(f"{resource.staged.where} ({resource.type[:40]}): {fault}")


def _entry(resource: Resource, call: Call) -> Entry | None:
    if resource.type not in READERS:
        if resource.type.startswith("Medication"):
            raise Unreadable(_("FHIR R4 has no such resource."))
        return None
    is_patient = resource.type == "Patient"
    subject = (
        resource.staged.identifiers[0]
        if is_patient
        else resource.link(resource.subject(), "Patient")
    )
    if subject.startswith("Patient/") and subject != call.patient.identifier:
        raise Unreadable(_("It is about another patient."))
    entry = entry_of(resource)
    is_medicine = entry and entry.fact.kind is Kind.MEDICINE
    if entry and is_medicine and len(entry.fact.name + entry.fact.text) > LONGEST_MEDICINE:
        raise Unreadable(_("It is longer than %d characters.") % LONGEST_MEDICINE)
    return entry


def _keep(
    entry: Entry, resource: Resource, call: Call, sent: Sent, is_draft: bool, is_chosen: bool
) -> None:
    kind, stay = entry.fact.kind, call.encounter.identifier if call.encounter else None
    if kind not in (Kind.PATIENT, Kind.ENCOUNTER):
        sent.restated.append(entry.address)
    if entry.is_withdrawn or (kind is Kind.ENCOUNTER and entry.address.identifier != stay):
        return
    if is_draft:
        reference = reference_to(resource.body) if string(resource.body, "id") else ""
        sent.drafts.append(Draft(reference, entry.fact, is_chosen))
        return
    is_here = kind is Kind.ENCOUNTER or entry.encounter == stay
    for fact in (entry.fact, *(each.fact for each in entry.dependants)):
        id_ = HERE if fact.kind is Kind.ENCOUNTER else f"sent-{len(sent.facts)}"
        source = Source(fact.kind.value, id_, 1)
        sent.facts.append(replace(fact, source=source, encounter=HERE if is_here else None))
