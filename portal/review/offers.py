"""What a patient's page offers: a few assistants that fit now, and the rest by team."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from agents.teams.definition import Assistant, Occasion
from governance.access.keeping import ids_for
from governance.access.rights import Right, holds, over_notes
from governance.accounts.models import User
from governance.subjects.models import Encounter
from knowledge.facts import Kind, Shown, Status, Text
from portal.chart.models import FactVersion
from portal.records.queries import in_order, notes_due
from portal.worklist import queries as worklist
from portal.worklist.models import Item

FEW = 7


@dataclass(frozen=True, slots=True)
class Offer:
    """One button: an assistant, or one of its variants."""

    value: str  # `slug`, or `slug:variant`.
    title: Text
    assistant: Assistant
    files_as: str
    due: datetime | None = None


def offers_of(assistant: Assistant, *, by: User) -> list[Offer]:
    """The usual variant goes unnamed, so that a death can take its place."""
    filed = [variant.files_as for variant in assistant.variants] or [assistant.files_as]
    is_on_a_chart = assistant.needs_patient or (
        assistant.may_have_patient and assistant.is_document
    )
    if not (is_on_a_chart and holds(by, over_notes(Right.DRAFT, *filed))):
        return []
    usual, others = assistant.variant(), assistant.variants[1:]
    return [
        Offer(assistant.slug, usual.title, assistant, usual.files_as),
        *(Offer(f"{assistant.slug}:{v.name}", v.title, assistant, v.files_as) for v in others),
    ]


def fitting(offers: Iterable[Offer], encounter: Encounter, *, by: User) -> list[Offer]:
    """Notes that are due come first. One with no occasion fits at any time.

    However many are due, no document that fits this moment is left out.
    """
    offers, now = list(offers), occasions_of(encounter, by=by)
    owing = in_order(notes_due(by).filter(stay__encounter=encounter)).reverse()
    due = {note.category: note.due_at or timezone.now() for note in owing}
    owed = [replace(o, due=due[o.files_as]) for o in offers if o.files_as in due]
    usual = [
        offer
        for offer in offers
        if offer.value == offer.assistant.slug
        and offer.files_as not in due
        and encounter.kind in (offer.assistant.encounter_kinds or Encounter.Kind)
    ]
    timely = [o for occasion in now for o in usual if occasion in o.assistant.occasions]
    always = [offer for offer in usual if not offer.assistant.occasions]
    ranked = [*sorted(owed, key=lambda offer: due[offer.files_as]), *timely, *always]
    distinct = list({offer.value: offer for offer in ranked}.values())
    notes = {offer.value for offer in (*owed, *timely) if offer.assistant.is_document}
    return [*distinct[:FEW], *(offer for offer in distinct[FEW:] if offer.value in notes)]


def occasions_of(encounter: Encounter, *, by: User) -> list[Occasion]:
    """The most pressing first."""
    has_unseen = ids_for(by, _unseen, encounter.patient_id, most=1)
    found: list[Occasion] = ["critical_value"] if has_unseen else []
    if encounter.kind != Encounter.Kind.INPATIENT:
        return [*found, "visit"]
    if not encounter.is_open:
        return [*found, "discharge"]
    if not encounter.start:
        return [*found, "stay"]
    facts = FactVersion.objects.filter(patient=encounter.patient_id, at__gte=encounter.start)
    operations = facts.current().filter(kind=Kind.PROCEDURE, category="surgery").order_by("at")
    if operations.values_list("status", flat=True).last() == Status.PENDING:
        found.append("surgery")
    if facts.current().filter(kind=Kind.MEDICINE, category="discharge").exists():
        found.append("discharge")
    return [*found, "stay"]


def _unseen(by: User, patient_id: UUID) -> QuerySet[Item]:
    return worklist.urgent(by).filter(patient=patient_id, proof=Shown.ACKNOWLEDGED)
