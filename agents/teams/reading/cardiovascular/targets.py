"""This patient's targets for blood pressure and LDL: a doctor's own, or else by their diseases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from agents.teams.reading.cardiovascular.signs import Sign, ever, unconfirmed
from agents.teams.reading.chart import Chart
from agents.teams.reading.passages import Passage, notes_so_far
from agents.teams.reading.tuning import Limits
from knowledge.calculators.units import converted
from knowledge.facts import Fact, Quantity, Text

LDL = "ldl_cholesterol"
# 中国高血压防治指南 (2024) and 中国血脂管理指南 (2023), in mmHg and mmol/L.
LIMITS = {
    "systolic": 140,
    "diastolic": 90,
    "systolic_high_risk": 130,
    "diastolic_high_risk": 80,
    "systolic_from_80": 150,
    "ldl": 3.4,
    "ldl_high_risk": 2.6,
    "ldl_very_high_risk": 1.8,
    "ldl_extreme_risk": 1.4,
    "lipids_every_days": 365,
}
ATHEROSCLEROSIS = Sign(
    "myocardial_infarction acute_coronary_syndrome angina coronary_artery_disease pci "
    "coronary_artery_bypass_grafting ischaemic_stroke transient_ischaemic_attack "
    "peripheral_arterial_disease atherosclerotic_cardiovascular_disease"
)
HYPERTENSION, DIABETES = Sign("hypertension"), Sign("diabetes")
_KIDNEYS = Sign("chronic_kidney_disease diabetic_nephropathy", unless=r"stage [12]\b|[12]期")
_EVENTS = (Sign("myocardial_infarction"), Sign("ischaemic_stroke"))
_ADDED_RISKS = (HYPERTENSION, _KIDNEYS, Sign("pci coronary_artery_bypass_grafting"))
_AIM = re.compile(r"目标|控制[在于至到]|降[至到].*以[下内]|\b(?:target|goal|aim)")
_NOT_AN_AIM = re.compile(
    r"(?:目前|平时|平素|现|自测|家庭|一直)[^,，;]{0,8}控制|(?:高于|超过|达到?)目标值?[^\d<≤低(]"
    r"|\b(?:above|over|at|near|off) (?:\w+ )?(?:goal|target)(?! ?(?:of|[(<]))"
)
_BETWEEN = r"[^\d,，;。]{0,24}?"
_PRESSURE = re.compile(
    rf"(?:目标|控制[在于至到]|target|goal|aim){_BETWEEN}(?:\d{{3}} ?[-~] ?)?(1[1-6]\d) ?/ ?"
    r"(?:\d{2} ?[-~] ?)?([6-9]\d|100)(?!\d)"
)
_LIPID = re.compile(
    rf"(?:(?:ldl|低密度).{{0,40}}?(?:目标|控制[在于至到]|应降[至到]|target|goal)"
    rf"|(?:目标|target|goal|aim){_BETWEEN}(?:ldl|低密度)){_BETWEEN}(\d+(?:\.\d+)?)(?![\d./]| ?%)"
)
_IN_MILLIMOLES = (1, 4.2)  # No target in one unit can be taken for a target in the other.
_IN_MILLIGRAMS = (40, 160)


@dataclass(frozen=True, slots=True)
class Target:
    """Values are to be under `limits`: the two pressures, or LDL in mmol/L."""

    limits: tuple[Decimal, ...]
    why: Text
    cited: tuple[Fact, ...]
    is_general: bool = False


def pressure_target(chart: Chart, limits: Limits) -> Target:
    for passage in _aims(chart):
        if found := _PRESSURE.search(passage.folded):
            return _written(passage, *map(Decimal, found.groups()))
    if _years(chart) >= 80:
        why = Text("年龄≥80岁", "age 80 or over")
        return _set(chart, limits, "systolic_from_80 diastolic", why)
    signs = (DIABETES, _KIDNEYS, ATHEROSCLEROSIS, Sign("heart_failure"))
    if found_in := _first_of_each(chart, *signs):
        why = Text(
            "合并心血管病、糖尿病或肾病", "heart or vessel disease, diabetes or kidney disease"
        )
        return _set(chart, limits, "systolic_high_risk diastolic_high_risk", why, *found_in)
    return _set(chart, limits, "systolic diastolic")


def ldl_target(chart: Chart, limits: Limits, highest: tuple[Decimal, Fact] | None) -> Target:
    for passage in _aims(chart):
        if (found := _LIPID.search(passage.folded)) and (value := _millimoles(Decimal(found[1]))):
            return _written(passage, value)
    disease, diabetes = (_first_of_each(chart, each) for each in (ATHEROSCLEROSIS, DIABETES))
    events, added = _first_of_each(chart, *_EVENTS), _first_of_each(chart, *_ADDED_RISKS)
    if (disease and diabetes) or len(events) > 1 or (events and len(added) > 1):
        why = Text("ASCVD超高危", "atherosclerotic disease at extreme risk")
        return _set(chart, limits, "ldl_extreme_risk", why, *disease, *diabetes, *events, *added)
    if disease:
        why = Text("已确诊ASCVD", "atherosclerotic disease")
        return _set(chart, limits, "ldl_very_high_risk", why, *disease)
    if diabetes and _years(chart) >= 40:
        why = Text("40岁以上的糖尿病", "diabetes from the age of 40")
        return _set(chart, limits, "ldl_very_high_risk", why, *diabetes)
    severe = [highest[1]] if highest and highest[0] >= Decimal("4.9") else []
    if others := [*diabetes, *_first_of_each(chart, _KIDNEYS), *severe]:
        why = Text("糖尿病、肾病或LDL-C曾≥4.9", "diabetes, kidney disease or an LDL once over 4.9")
        return _set(chart, limits, "ldl_high_risk", why, *others)
    return _set(chart, limits, "ldl")


def _aims(chart: Chart) -> Iterator[Passage]:
    """Newest first."""
    for note in reversed(notes_so_far(chart)):
        yield from (p for p in reversed(note.passages) if p.has(_AIM) and not p.has(_NOT_AN_AIM))


def _millimoles(number: Decimal) -> Decimal | None:
    if _IN_MILLIGRAMS[0] <= number <= _IN_MILLIGRAMS[1]:
        return converted(LDL, Quantity(number, "mg/dL"), "mmol/L")
    return number if _IN_MILLIMOLES[0] <= number <= _IN_MILLIMOLES[1] else None


def _written(passage: Passage, *values: Decimal) -> Target:
    day = passage.fact.at.day if passage.fact.at else ""
    why = Text(f"{day}病历所定", f"set in a note{day and ' of '}{day}")
    return Target(values, why, (unconfirmed(passage),))


def _set(chart: Chart, limits: Limits, names: str, why: Text | None = None, *cited: Fact) -> Target:
    values = tuple(Decimal(f"{limits[name]:g}") for name in names.split())
    grounds = cited or tuple(filter(None, [chart.patient]))
    return Target(values, why or Text("一般目标", "the general target"), grounds, why is None)


def _first_of_each(chart: Chart, *signs: Sign) -> list[Fact]:
    return [fact for sign in signs for fact in ever(chart, sign)[:1]]


def _years(chart: Chart) -> int:
    age = chart.age_at(None)
    return age.years if age else 0
