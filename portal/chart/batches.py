"""An export's resources as batches of entries, each with its patient. Nothing is written here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from uuid import UUID

from django.utils.translation import gettext as _

from governance.accounts.models import Organisation
from portal.chart.entries import Address, Entry, Unreadable
from portal.chart.fhir.export import Export, Share, Staged
from portal.chart.fhir.reading import READERS, encounter_of, entry_of, is_error
from portal.chart.fhir.resource import Resource
from portal.chart.outgoing import is_our_own
from portal.chart.recall import Memory
from portal.chart.report import Rejection
from portal.chart.writing import people

BATCH = 1000
BATCH_CHARACTERS = 20_000_000


@dataclass(slots=True)
class Batch:
    entries: list[Entry] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)
    skipped: int = 0
    characters: int = 0

    @property
    def size(self) -> int:
        return len(self.entries) + len(self.rejected) + self.skipped


class Batches:
    def __init__(self, export: Export, organisation: Organisation, memory: Memory) -> None:
        self._export, self._organisation, self._memory = export, organisation, memory
        self._zone = organisation.zone
        self._stored = lru_cache(maxsize=16384)(self._stored_patient)
        self._patient_at = lru_cache(maxsize=2048)(self._find_patient)
        self.patients: dict[int, UUID | None] = {}  # By their number in the export, once admitted.

    def shares(self) -> list[Share]:
        """Encounters come first, so that whoever hears of a fact finds its stay."""
        others = READERS.keys() - {"Patient", "Encounter"}
        return self._export.shares(["Encounter"], BATCH) + self._export.shares(others, BATCH)

    def of(self, share: Share) -> Iterator[Batch]:
        batch = Batch()
        for group in self._export.groups_in(share):
            for staged in group:
                try:
                    if entry := self._entry(self.resource(staged)):
                        batch.entries.append(entry)
                        batch.characters += len(entry.fact.text)
                    else:
                        batch.skipped += 1
                except Unreadable as fault:
                    batch.rejected.append(Rejection(staged.where, str(fault)))
            if batch.characters >= BATCH_CHARACTERS:
                yield batch
                batch = Batch()
        if batch.size:
            yield batch

    def resource(self, staged: Staged) -> Resource:
        return Resource(staged, staged.body, self._export, self._zone)

    def _entry(self, resource: Resource) -> Entry | None:
        if resource.body["resourceType"] == "List" and not entry_of(resource):
            return None
        if is_our_own(resource.body, self._organisation.id):
            return None
        patient_id = self._patient_of(resource)
        resource.recall = partial(self._memory.recall, patient_id)
        if entry := entry_of(resource):
            entry.patient_id = patient_id
        return entry

    def _patient_of(self, resource: Resource) -> UUID:
        subject = resource.subject()
        if not subject and (encounter := resource.find(encounter_of(resource), "Encounter")):
            resource, subject = encounter, encounter.subject()
        address = resource.address(subject, "Patient")
        if not address:
            own = Address(resource.staged.base, resource.staged.identifiers[0])
            if is_error(resource.body) and (holder := self._memory.holder(own)):
                return holder
            raise Unreadable(_("It names no patient."))
        if not address.identifier.startswith("Patient") or "/#" in address.identifier:
            raise Unreadable(_("Its subject is not a Patient with a resource of their own."))
        return self._patient_at(address, resource.staged.scope, resource.staged.folder)

    def _find_patient(self, address: Address, scope: int, folder: int) -> UUID:
        sent = {
            self.patients[each.number]
            for each in self._export.find(address, scope, folder)
            if each.number in self.patients
        }
        found = sent or self._stored(address)
        if len(found) > 1:  # They may be records of one chart.
            merged = people.charts_of(list(filter(None, found)))
            found = {id_ and merged.get(id_, id_) for id_ in found}
        if len(found) == 1 and (id_ := next(iter(found))):
            return id_
        if len(found) > 1:
            message = _("%(name)s may mean more than one patient. Import it with its Patient.")
        elif found:
            message = _("Its patient, %(name)s, was rejected.")
        else:
            message = _("Its patient, %(name)s, is neither in this import nor in the charts.")
        raise Unreadable(message % {"name": address.identifier[:200]})

    def _stored_patient(self, address: Address) -> set[UUID | None]:
        known = people.called(self._organisation, [address.identifier])
        return {person.id for person in known if person.answers_to(address)}
