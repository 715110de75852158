from decimal import Decimal

import pytest

from agents.teams.reading.limits import LIMITS, Mark, mark_of
from agents.teams.reading.results import VITALS, series_here
from knowledge.facts import Kind
from knowledge.terms.table import concepts
from tests.agents.teams.charts import chart_of

MAN = {"patient": "", "at": "1960-01-01"}
WOMAN = {**MAN, "category": "female"}
CHILD = {"patient": "", "at": "2020-01-01"}
AGELESS = {"patient": ""}


def ours(side, limit, *, critical=False):
    return Mark(side, critical, Decimal(limit))


@pytest.mark.parametrize(
    ("patient", "name", "result", "mark"),
    [
        (MAN, "血钾", {"quantity": "5.2 mmol/L"}, ours("high", "5.0")),
        (MAN, "血钾", {"quantity": "5.0 mmol/L"}, None),
        (MAN, "血钾", {"quantity": "5.0000123456 mmol/L"}, None),
        (MAN, "血钾", {"quantity": "5.2 mmol/L", "high": "5.3"}, None),
        (MAN, "血钾", {"quantity": "5.4 mmol/L", "high": "5.3"}, Mark("high")),
        (
            MAN,
            "血钾",
            {"quantity": "7.0 mmol/L", "flag": "high"},
            Mark("high", True, Decimal("6.2"), is_listed=True),
        ),
        (MAN, "血钾", {"quantity": "2.9 mmol/L", "flag": "critical_low"}, Mark("low", True)),
        (MAN, "Potassium", {"quantity": "40 mmol/L", "site": "Urine"}, None),
        (MAN, "尿钾", {"quantity": "40 mmol/L"}, None),
        (MAN, "Creatinine", {"quantity": "90 umol/L"}, None),
        (MAN, "Creatinine", {"quantity": "5 mg/dL"}, ours("high", "1.2")),
        (MAN, "Creatinine", {"quantity": "90"}, None),
        (MAN, "eGFR", {"quantity": ">45 mL/min"}, None),
        (MAN, "Troponin I", {"quantity": "<0.1 ng/mL", "high": "0.04"}, None),
        (MAN, "Troponin I", {"quantity": ">0.04 ng/mL", "high": "0.04"}, Mark("high")),
        (MAN, "Hemoglobin", {"quantity": "12.5 g/dL"}, ours("low", "13.5")),
        (WOMAN, "Hemoglobin", {"quantity": "12.5 g/dL"}, None),
        (CHILD, "Heart rate", {"quantity": "135 /min"}, None),
        (AGELESS, "Heart rate", {"quantity": "135 /min"}, None),
        (MAN, "Blood pressure", {"parts": "150/112"}, ours("high", "110", critical=True)),
    ],
)
def test_marks(patient, name, result, mark):
    chart = chart_of(patient, {"observation": name, "at": "2026-03-01", **result})
    assert mark_of(chart, chart.of(Kind.OBSERVATION)[0]) == mark


def test_every_limit_is_of_a_known_test():
    assert {test for test, _, _ in LIMITS} | set(VITALS) - {"oxygen_flow"} <= concepts().keys()


def test_an_outline_has_the_first_the_last_and_the_worst_on_each_side():
    values = ["4.0", "3.2", "2.9", "4.1", "5.9", "5.4", "4.4"]
    results = [
        {"observation": "血钾", "quantity": f"{value} mmol/L", "at": f"2026-03-0{day}"}
        for day, value in enumerate(values, 1)
    ]
    [series] = series_here(chart_of(MAN, *results))
    assert [str(r.fact.quantity.value) for r in series.outline] == ["4.0", "2.9", "5.9", "4.4"]
