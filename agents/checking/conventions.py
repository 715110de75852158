"""What clinicians leave unsaid about a number: that "K 3.1" is in mmol/L, and "at 52" an age."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache
from math import inf

from knowledge.text.quantities import Amount
from knowledge.text.units import AGE, MINUTES, NTH, Unit, unit_at

PER_DAY = ("/d", "/day", "/日", "/天", "per day", "每日", "每天")

_DAY = 1440  # Minutes.
# The one unit in which a value below each limit makes sense. A test with two such is not here.
_USUAL: dict[str, list[tuple[float, str]]] = {
    **{key: [(inf, "mmol/l")] for key in ("potassium", "sodium", "chloride", "bicarbonate")},
    **{key: [(inf, "/min")] for key in ("heart_rate", "respiratory_rate")},
    **{key: [(inf, "u/l")] for key in ("alanine_aminotransferase", "aspartate_aminotransferase")},
    **{key: [(inf, "u/l")] for key in ("alkaline_phosphatase", "lipase", "amylase")},
    **{key: [(100.1, "%")] for key in ("oxygen_saturation", "ejection_fraction")},
    "blood_pressure": [(inf, "mmhg")],
    "temperature": [(45, "°c"), (115, "°f")],
    "hba1c": [(20, "%")],
    "lactate": [(15, "mmol/l")],
    "haemoglobin": [(22, "g/dl"), (250, "g/l")],
    "creatinine": [(20, "mg/dl"), (inf, "μmol/l")],
    "glucose": [(20, "mmol/l"), (50, ""), (inf, "mg/dl")],
    "white_cell_count": [(100, "×10^9/l")],
    "platelet_count": [(1000, "×10^9/l")],
    "egfr": [(inf, "ml/min")],
    "body_mass_index": [(inf, "kg/m2")],
}
_WORSE_WHEN = {
    "high": """creatinine urea urea_nitrogen c_reactive_protein procalcitonin lactate troponin
        troponin_i troponin_t bnp nt_probnp total_bilirubin alanine_aminotransferase lipase amylase
        aspartate_aminotransferase creatine_kinase d_dimer hba1c ldl_cholesterol pain_score""",
    "low": """haemoglobin egfr creatinine_clearance ejection_fraction oxygen_saturation pao2 albumin
        fev1 glasgow_coma_score muscle_strength""",
}
# The top of each scale, which makes 肌力3级 and "strength 3/5" the same.
_SCALES = {"muscle_strength": 5, "pain_score": 10, "pain": 10, "glasgow_coma_score": 15}
_SCALES |= {"mmse": 30, "moca": 30}
_MONOVALENT = frozenset({"potassium", "sodium", "chloride", "bicarbonate", "potassium_chloride"})


def other_spellings(amount: Amount, owners: Collection[str], text: str) -> Iterator[Amount]:
    """`owners` has the keys of what the amount is said of, and `text` is how it was written."""
    dimension = amount.unit.dimension
    if not dimension and _SCALES.keys().isdisjoint(owners):
        amount, written = _in_its_usual_unit(amount, owners), amount
        yield from [amount] if amount is not written else ()
        dimension = amount.unit.dimension
    if dimension.startswith(("mol", "eq")) and not _MONOVALENT.isdisjoint(owners):
        old, new, factor = ("mol", "eq", 1000) if dimension[0] == "m" else ("eq", "mol", 1)
        scaled = amount.unit.factor * factor / (1000 if old == "eq" else 1)
        yield replace(amount, unit=Unit(dimension.replace(old, new), scaled))
    if dimension == "l" and amount.unit.factor == 1 and amount.numbers[0] <= 15:  # Of oxygen.
        is_oxygen = not {"oxygen_therapy", "cannula", "mask", "oxygen_saturation"}.isdisjoint(
            owners
        )
        yield from [replace(amount, unit=_unit("l/min"))] if is_oxygen else ()
    if dimension.endswith(f"/{MINUTES}") and text.endswith(PER_DAY):
        unit = Unit(dimension.removesuffix(f"/{MINUTES}"), amount.unit.factor * _DAY)
        yield replace(amount, unit=unit)
    if amount.joint == "×":  # The size of a mass is its longest side.
        yield replace(amount, numbers=(max(amount.numbers),), joint="")
    for top in (_SCALES[key] for key in _SCALES.keys() & owners) if not dimension else ():
        if not amount.joint:
            yield replace(amount, numbers=(*amount.numbers, Decimal(top)), joint="/")
        elif amount.joint == "/" and amount.numbers[1] == top:
            yield replace(amount, numbers=amount.numbers[:1], joint="")
    if amount.joint == "+":  # At 39+2 she is 39 weeks pregnant.
        yield replace(amount, numbers=amount.numbers[:1], joint="")
    if dimension == NTH:  # 术后第3天 is 3 days after it.
        yield replace(amount, unit=Unit(MINUTES, amount.unit.factor))
    if amount.comparator == ">" and ("余" in text or "多" in text[1:]):  # 10余年 is about 10 years.
        yield replace(amount, comparator="")


def _in_its_usual_unit(amount: Amount, owners: Collection[str]) -> Amount:
    for key in _USUAL.keys() & owners:
        spelling = next((unit for limit, unit in _USUAL[key] if amount.numbers[0] < limit), "")
        return replace(amount, unit=_unit(spelling))
    is_an_age = not amount.joint and amount.numbers[0] < 120
    return replace(amount, unit=Unit(AGE)) if is_an_age else amount


@cache
def _unit(spelling: str) -> Unit:
    return unit_at(spelling, 0)[0]


def for_each_day(amount: Amount) -> Amount:
    """2 g daily is 2 g/day."""
    return replace(
        amount, unit=Unit(f"{amount.unit.dimension}/{MINUTES}", amount.unit.factor / _DAY)
    )


def level_of(value: Amount, reference: Amount) -> str:
    """Where a value stands against a range or a limit, or nothing if they cannot be compared."""
    if value.joint or value.comparator or reference.unit not in (Unit(), value.unit):
        return ""
    number, limits = value.numbers[0], reference.numbers
    if reference.joint == "-":
        return "low" if number < limits[0] else "high" if number > limits[1] else "normal"
    if reference.comparator in ("<", "≤") and number != limits[0]:
        return "high" if number > limits[0] else "normal"
    return ""


def worse_when(test: str) -> str:
    """Which way a test goes when the patient gets worse, for one that has only one such way."""
    return next((level for level, tests in _WORSE_WHEN.items() if test in tests.split()), "")
