"""How two drugs are related: for an allergy to one of them, and for taking both.

Prescription review and the assistants' drafts both judge by this.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Protocol

from knowledge.drugs.names import shipped
from knowledge.drugs.starter.vocabulary import ids_in
from knowledge.text.folding import fold

# Classes of like structure or action. "Antibiotics" is too wide to be one.
FAMILIES = frozenset(
    {
        "ace_inhibitors",
        "aminoglycosides",
        "angiotensin_receptor_blockers",
        "benzodiazepines",
        "beta_lactams",
        "carbapenems",
        "cephalosporins",
        "glycopeptides",
        "heparins",
        "iodinated_contrast",
        "macrolides",
        "nitroimidazoles",
        "nsaids",
        "opioids",
        "penicillins",
        "proton_pump_inhibitors",
        "quinolones",
        "statins",
        "sulfonamides",
        "sulfonylureas",
        "tetracyclines",
    }
)
# Two of one of these are seldom meant to be taken together, whatever a hospital has approved.
# They are classes, or groups of the starter rules.
KINDS = (
    "renin_angiotensin_inhibitors",
    "anticoagulants",
    "beta_blockers",
    "statins",
    "painkilling_nsaids",
    "sulfonylureas",
    "proton_pump_inhibitors",
    "benzodiazepines",
    "inhaled_antimuscarinics",
)


class Substance(Protocol):
    """An ingredient of an order, or a concept found in a record."""

    @property
    def id(self) -> str: ...

    @property
    def classes(self) -> frozenset[str]: ...


class Kinship(IntEnum):
    NONE = 0
    BETA_LACTAM = 1  # Of another family.
    FAMILY = 2
    SAME = 3


def kinship(allergens: Iterable[Substance], drug: Substance) -> Kinship:
    """To the closest of them."""
    return max((_kinship(each, drug) for each in allergens), default=Kinship.NONE)


def is_named(allergen: str, order: str) -> bool:
    """For an allergen that is no known drug, and so has only its spelling to go by."""
    name, text = ("".join(fold(each).split()) for each in (allergen, order))
    return len(name) > 1 and name in text


def is_of_kind(drug: Substance, kind: str) -> bool:
    return not (drug.classes | {drug.id}).isdisjoint(ids_in(kind))


def _kinship(allergen: Substance, drug: Substance) -> Kinship:
    """A compound has its parts among its classes."""
    keys = drug.classes | {drug.id}
    is_part = drug.id in allergen.classes - FAMILIES and drug.id not in shipped.classes()
    if allergen.id in keys or is_part:
        return Kinship.SAME
    if shared := allergen.classes & FAMILIES & keys:
        return Kinship.BETA_LACTAM if shared == {"beta_lactams"} else Kinship.FAMILY
    return Kinship.NONE
