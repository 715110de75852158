"""The labelled doses of the direct oral anticoagulants in atrial fibrillation.

Dabigatran and rivaroxaban follow the Chinese labels, and the other two the European.
"""

from dataclasses import dataclass
from enum import Enum, auto

from agents.teams.reading.cardiovascular.checklists import checklist, holds
from agents.teams.reading.cardiovascular.therapy import milligrams
from agents.teams.reading.chart import Chart
from agents.teams.reading.prescribing import Entry
from knowledge.calculators.calculator import Calculator
from knowledge.calculators.conditions import Condition, at_least
from knowledge.calculators.inputs import question
from knowledge.calculators.patient import AGE
from knowledge.calculators.scores.kidney_function import CLEARANCE, CREATININE, NOT_FOR, WEIGHT

VERAPAMIL = question("on_verapamil", "合用维拉帕米", "Verapamil", "verapamil")
P_GLYCOPROTEIN = question(
    "on_p_gp_inhibitor",
    "合用P-糖蛋白抑制剂",
    "A P-glycoprotein inhibitor",
    "ciclosporin dronedarone erythromycin ketoconazole",
)
P2Y12 = question("on_p2y12_inhibitor", "合用P2Y12抑制剂", "A P2Y12 inhibitor", "p2y12_inhibitors")


class Verdict(Enum):
    FITS = auto()
    TOO_HIGH = auto()
    TOO_LOW = auto()
    OFF_LABEL = auto()
    RULED_OUT = auto()
    UNREAD = auto()
    OPEN = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Label:
    usual: float  # In milligrams.
    reduced: float
    times: int
    never: Calculator
    must_reduce: Calculator
    may_reduce: Calculator | None  # None: it is always for the doctor to choose.


def _clearance_under(limit: int) -> tuple[str, str, Condition]:
    return f"肌酐清除率<{limit} mL/min", f"clearance under {limit} mL/min", limit > CLEARANCE


def _reasons(*reasons: tuple[str, str, Condition]) -> Calculator:
    return checklist(*reasons, not_for=NOT_FOR)


_LIGHT = ("体重≤60 kg", "weight of 60 kg or less", WEIGHT <= 60)
_TWO_OF_THREE = (
    "年龄≥80岁、体重≤60 kg、肌酐≥133 μmol/L中的两项",
    "two of age 80, weight 60 kg or less and creatinine 1.5 mg/dL",
    at_least(2, AGE >= 80, WEIGHT <= 60, CREATININE >= 1.5),
)
LABELS = {
    "apixaban": Label(
        usual=5,
        reduced=2.5,
        times=2,
        never=_reasons(_clearance_under(15)),
        must_reduce=(_APIXABAN := _reasons(_TWO_OF_THREE, _clearance_under(30))),
        may_reduce=_APIXABAN,
    ),
    "rivaroxaban": Label(
        usual=20,
        reduced=15,
        times=1,
        never=_reasons(_clearance_under(15)),
        must_reduce=_reasons(_clearance_under(50)),
        may_reduce=_reasons(
            ("年龄>75岁", "age over 75", AGE > 75),
            _LIGHT,
            ("合用P2Y12抑制剂", "a P2Y12 inhibitor", P2Y12),
        ),
    ),
    "dabigatran": Label(
        usual=150,
        reduced=110,
        times=2,
        never=_reasons(_clearance_under(30)),
        must_reduce=_reasons(
            ("年龄≥80岁", "age 80 or over", AGE >= 80), ("合用维拉帕米", "verapamil", VERAPAMIL)
        ),
        may_reduce=None,
    ),
    "edoxaban": Label(
        usual=60,
        reduced=30,
        times=1,
        never=_reasons(_clearance_under(15)),
        must_reduce=(
            _EDOXABAN := _reasons(
                ("肌酐清除率≤50 mL/min", "clearance of 50 mL/min or less", CLEARANCE <= 50),
                _LIGHT,
                ("合用P-糖蛋白抑制剂", "a P-glycoprotein inhibitor", P_GLYCOPROTEIN),
            )
        ),
        may_reduce=_EDOXABAN,
    ),
}


def label_of(entry: Entry) -> Label | None:
    return LABELS.get(entry.order.ingredients[0].id)


def verdict_on(chart: Chart, entry: Entry, label: Label) -> Verdict:
    never, must = holds(label.never, chart), holds(label.must_reduce, chart)
    dose, times = milligrams(entry), entry.order.times_a_day
    if never:
        return Verdict.RULED_OUT
    if dose is None or times is None:
        return Verdict.UNREAD
    if float(dose) not in (label.usual, label.reduced) or times != label.times:
        return Verdict.OFF_LABEL
    if float(dose) == label.usual:
        is_wrong, verdict = must, Verdict.TOO_HIGH
    else:
        may = holds(label.may_reduce, chart) if label.may_reduce else True
        is_wrong = False if must or may else None if None in (must, may) else True
        verdict = Verdict.TOO_LOW
    if is_wrong:
        return verdict
    return Verdict.OPEN if None in (is_wrong, never) else Verdict.FITS
