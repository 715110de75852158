"""A result in another unit of the same test."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from knowledge.facts import Quantity
from knowledge.terms.table import broader
from knowledge.text.folding import fold
from knowledge.text.units import Unit, unit_at

# Grams to the mole. Phosphate is weighed as phosphorus, and urea nitrogen as its two nitrogens.
_MOLAR_MASS = {
    "glucose": "180.16",
    "csf_glucose": "180.16",
    "calcium": "40.08",
    "ionised_calcium": "40.08",
    "magnesium": "24.305",
    "phosphate": "30.974",
    "creatinine": "113.12",
    "urea": "60.06",
    "urea_nitrogen": "28.014",
    "uric_acid": "168.11",
    "total_bilirubin": "584.66",
    "lactate": "90.08",
    "total_cholesterol": "386.65",
    "ldl_cholesterol": "386.65",
    "haemoglobin": "16114.5",
    "digoxin": "780.94",
}
_CHARGE = dict.fromkeys(("calcium", "ionised_calcium", "magnesium"), 2) | dict.fromkeys(
    ("potassium", "sodium", "chloride", "bicarbonate", "lactate", "lithium"), 1
)
_SAME_MEASURE = {
    "kpa": Unit("mmhg", Fraction("7.50062")),
    "l/l": Unit("%", Fraction(100)),
    "lb": Unit("g", Fraction("453.59237")),
    "ft": Unit("m", Fraction("0.3048")),
}
_INCHES = ("in", "[in_i]", "inch", "inches", "英寸")  # In prose, "in" is another word.
# Every laboratory gives these on one scale, so a missing unit leaves no doubt.
_ONE_SCALE = {"potassium", "sodium", "chloride", "bicarbonate", "osmolality", "prothrombin_time"}
_ONE_SCALE |= {"activated_partial_thromboplastin_time", "heart_rate", "respiratory_rate"}
_NO_UNIT = {"ph", "inr"}
# Cells to the litre, once a superscript is lost, or as HL7 and other countries spell the power.
_COUNTS = {"platelet_count", "white_cell_count", "neutrophil_count", "lymphocyte_count"}
_BILLIONS = re.compile(r"[x×*]? ?10(?:9|~9|\(9\))/l|g(?:iga)?/l|(?:thou|thousands?)/(?:[uμ]l|mm3)")
_SAID = {
    ("temperature", "度"): "cel",
    ("heart_rate", "次"): "/min",
    ("respiratory_rate", "次"): "/min",
}
_SPELLING = re.compile(
    r"\{[^}]*\}|^(?:cells|insp|#)(?=/)|(?<=kg) ?h2o$|(?<=cm) (?=h2o)|(?<=min)\)$"
)


def converted(test: str, quantity: Quantity, unit: str) -> Decimal | None:
    """None where the two units cannot be compared."""
    scales = _unit(test, quantity.unit).dimension, _unit(test, unit).dimension
    if scales == ("degf", "cel"):
        return (quantity.value - 32) * 5 / 9
    if scales == ("cel", "degf"):
        return quantity.value * 9 / 5 + 32
    factor = factor_between(test, quantity.unit, unit)
    if factor is None:
        return None
    return quantity.value * factor.numerator / factor.denominator


def molar_mass(test: str) -> Fraction | None:
    return next((Fraction(_MOLAR_MASS[id_]) for id_ in broader(test) if id_ in _MOLAR_MASS), None)


@lru_cache(maxsize=4096)
def factor_between(test: str, given: str, wanted: str) -> Fraction | None:
    if test in _NO_UNIT or (not given.strip() and test in _ONE_SCALE):
        return Fraction(1)
    one, other = _unit(test, given), _unit(test, wanted)
    return one.factor / other.factor if one.dimension == other.dimension else None


@lru_cache(maxsize=4096)
def _unit(test: str, written: str) -> Unit:
    """In moles where the test allows it. A unit that is not known equals only itself."""
    text = _SPELLING.sub("", fold(written).strip()).replace("mosm", "mmol")
    if test in _COUNTS and _BILLIONS.fullmatch(text):
        return Unit("/l", Fraction(10**9))
    text = _SAID.get((test, text), text)
    if text in _INCHES:
        return Unit("m", Fraction("0.0254"))
    unit, end = unit_at(text, 0)
    if end < len(text):
        return Unit(text)
    if unit.dimension == "g/l" and (mass := molar_mass(test)):
        return Unit("mol/l", unit.factor / mass)
    if unit.dimension == "eq/l" and test in _CHARGE:
        return Unit("mol/l", unit.factor / 1000 / _CHARGE[test])
    if same := _SAME_MEASURE.get(unit.dimension):
        return Unit(same.dimension, unit.factor * same.factor)
    return unit
