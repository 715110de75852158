"""What the hospital knows to be identifiers, or to be none. The layers above supply both."""

from collections.abc import Callable, Iterable
from uuid import UUID

from governance.privacy.identifiers import Identifier

Supplier = Callable[[UUID, UUID | None], Iterable[Identifier]]
Vocabulary = Callable[[str], Iterable[tuple[int, int]]]  # Where a text has its terms.

SHORTEST_TERM = 3  # Characters. Many a person shares two with a herb or a brand.

_suppliers: list[Supplier] = []
_vocabularies: list[Vocabulary] = []


def register(supplier: Supplier) -> None:
    _suppliers.append(supplier)


def register_vocabulary(vocabulary: Vocabulary) -> None:
    _vocabularies.append(vocabulary)


def within_terms(text: str) -> set[int]:
    """The places that are part of a clinical term. 华法林 reads as a name, and is warfarin."""
    spans = (span for vocabulary in _vocabularies for span in vocabulary(text))
    return {at for start, end in spans if end - start >= SHORTEST_TERM for at in range(start, end)}


def known_to(organisation_id: UUID, patient_id: UUID | None) -> list[Identifier]:
    """Those of the staff and, given a patient, of everyone in that chart. No right is checked."""
    return [each for supplier in _suppliers for each in supplier(organisation_id, patient_id)]
