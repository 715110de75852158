"""The facts that another system means by its own identifiers, whoever brought them first."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from governance import statements
from governance.subjects.models import Patient
from portal.chart.entries import Address
from portal.chart.models import FactVersion, Twin

_FACTS = FactVersion._meta.db_table
_CALLED = f"""
    SELECT issuer, identifier, fact_id, patient_id FROM (
        SELECT issuer, identifier, fact_id FROM {_FACTS}
        WHERE identifier = ANY (%(names)s::text[]) AND found_in IS NULL
        UNION SELECT issuer, identifier, fact_id FROM {Twin._meta.db_table}
        WHERE identifier = ANY (%(names)s::text[])
    ) AS named, LATERAL (
        SELECT patient_id FROM {_FACTS} WHERE fact_id = named.fact_id ORDER BY version DESC LIMIT 1
    ) AS head
    WHERE (SELECT organisation_id FROM {Patient._meta.db_table} WHERE id = patient_id)
        = %(organisation)s
"""


class Called(NamedTuple):
    address: Address  # As it was asked for.
    fact_id: UUID
    patient_id: UUID  # Whose chart holds it now.


def facts_called(organisation_id: UUID, addresses: Iterable[Address]) -> list[Called]:
    """Only where the address can mean no other system's."""
    asked = {address.identifier: address for address in addresses}
    values = {"names": list(asked), "organisation": organisation_id}
    return [
        Called(asked[identifier], fact_id, patient_id)
        for issuer, identifier, fact_id, patient_id in (
            statements.execute(_CALLED, values) if asked else ()
        )
        if asked[identifier].is_surely_from(issuer)
    ]
