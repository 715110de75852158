"""What earlier imports brought, for references that point outside the files in hand."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from uuid import UUID

import orjson
from django.db import connection, transaction
from django.db.models import Q

from governance.accounts.models import Organisation, User
from knowledge.facts import Kind
from portal.chart.entries import Address
from portal.chart.fhir.export import Staged
from portal.chart.fhir.reading import SUPPORTING
from portal.chart.fhir.values import Node
from portal.chart.models import Definition, FactVersion
from portal.chart.writing.names import facts_called
from portal.chart.writing.people import charts_of, people
from portal.chart.writing.writer import lock_charts

# The elements that name a thing. The rest of a Practitioner is nothing that a chart needs.
KEPT = (
    "resourceType",
    "name",
    "code",
    "identifier",
    "ingredient",
    "practitioner",
    "modifierExtension",
)
# One parameter for a whole batch: the ORM takes longer over these than the charts' own facts.
_UPSERT = f"""
    INSERT INTO {Definition._meta.db_table} AS kept
        (organisation_id, owner_id, system, issuer, identifier, body)
    SELECT DISTINCT ON (system, issuer, identifier) %s::uuid, %s::bigint, *
    FROM jsonb_to_recordset(%s::jsonb) AS (system text, issuer text, identifier text, body jsonb)
    ON CONFLICT ON CONSTRAINT one_definition
    DO UPDATE SET body = excluded.body WHERE kept.body != excluded.body
"""


class Memory:
    def __init__(self, organisation: Organisation, user: User | None) -> None:
        self._organisation, self._user = organisation, user
        self._system = lru_cache(maxsize=4096)(lambda id_: people([id_])[id_].record.issuer)
        self._definitions = lru_cache(maxsize=4096)(self._load)
        self.recall = lru_cache(maxsize=4096)(self._recall)

    def keep(self, groups: Iterable[list[Staged]], patient_ids: Collection[UUID]) -> None:
        """An id such as Medication/1 is kept only where it is clear whose Medication/1 it is."""
        charts = FactVersion.objects.filter(kind=Kind.PATIENT, patient__in=patient_ids)
        systems = {
            system or "" for system in charts.values_list("data__record__0", flat=True).distinct()
        }
        rows = (row for group in groups for row in self._rows(group, systems))
        while batch := list(islice(rows, 1000)):
            with transaction.atomic(), connection.cursor() as cursor:
                lock_charts(self._organisation.id)
                owner = self._user.pk if self._user else None
                cursor.execute(
                    _UPSERT, [self._organisation.id, owner, orjson.dumps(batch).decode()]
                )

    def holder(self, address: Address) -> UUID | None:
        """Whose chart holds the fact, where its address can mean no other."""
        patients = {each.patient_id for each in facts_called(self._organisation.id, [address])}
        return patients.pop() if len(patients) == 1 else None

    def _rows(self, group: list[Staged], systems: set[str]) -> list[Node]:
        bodies = [{key: s.body[key] for key in KEPT if key in s.body} for s in group]
        is_clear = len(systems) < 2 and bodies.count(bodies[0]) == len(bodies)
        rows = []
        for staged, body in zip(group, bodies, strict=True):
            for identifier in staged.identifiers if b"\\u0000" not in orjson.dumps(body) else ():
                is_sure = Address(staged.base, identifier).is_surely_from(staged.base)
                system = "" if is_sure else min(systems, default="")
                if is_sure or is_clear:
                    rows.append(
                        {
                            "system": system,
                            "issuer": staged.base,
                            "identifier": identifier,
                            "body": body,
                        }
                    )
        return rows

    def _recall(self, patient_id: UUID, address: Address) -> Node | None:
        if address.identifier.startswith(("MedicationRequest", "Observation", "Condition")):
            return _charted(patient_id, address)
        if not address.identifier.startswith(SUPPORTING) or not (
            known := self._definitions(address)
        ):
            return None
        system = self._system(patient_id)
        bodies = [d.body for d in known if d.system == system] or [
            d.body for d in known if not d.system
        ]
        return (
            bodies[-1]
            if bodies and (address.is_universal or bodies.count(bodies[0]) == len(bodies))
            else None
        )

    def _load(self, address: Address) -> list[Definition]:
        owners = Q(owner=None) | Q(owner=self._user)
        known = Definition.objects.filter(
            owners, organisation=self._organisation, identifier=address.identifier
        )
        return [each for each in known.order_by("id") if address.may_be_from(each.issuer)]


def _charted(patient_id: UUID, address: Address) -> Node | None:
    """A fact of the same patient, as just enough of a resource to lend its name."""
    chart_id = charts_of([patient_id]).get(patient_id, patient_id)
    facts = FactVersion.objects.filter(patient=chart_id, identifier=address.identifier).current()
    for issuer, kind, name, text in facts.values_list("issuer", "kind", "name", "text"):
        if address.may_be_from(issuer):
            element = "medicationCodeableConcept" if kind == Kind.MEDICINE else "code"
            return {element: {"text": name}, "valueString": text}
    return None
