"""What the hospital knows to be identifiers. The layer that holds the charts supplies them."""

from collections.abc import Callable, Iterable
from uuid import UUID

from governance.privacy.identifiers import Identifier

Supplier = Callable[[UUID, UUID | None], Iterable[Identifier]]

_suppliers: list[Supplier] = []


def register(supplier: Supplier) -> None:
    _suppliers.append(supplier)


def known_to(organisation_id: UUID, patient_id: UUID | None) -> list[Identifier]:
    """Those of the staff and, given a patient, of everyone in that chart. No right is checked."""
    return [each for supplier in _suppliers for each in supplier(organisation_id, patient_id)]
