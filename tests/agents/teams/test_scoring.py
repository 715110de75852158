import pytest

from agents.teams.compute.scoring import result_of, told
from agents.teams.prose import Pen
from agents.teams.reading.inputs.scores import score_of
from knowledge.calculators.catalogue import calculators
from knowledge.calculators.scores.kidney_function import egfr
from knowledge.calculators.scores.news2 import news2
from tests.agents.teams.charts import chart_of
from tests.knowledge.calculators.worked import worked

MAN = {"patient": "王建国", "at": "1960-01-01"}
NOW = {"at": "2026-03-08 08:00", "category": "vital"}
VITALS = [
    {"observation": "血压", "parts": "88/50", **NOW},
    {"observation": "脉搏", "quantity": "118 次/分", **NOW},
    {"observation": "体温", "quantity": "37.0 ℃", **NOW, "at": "2026-03-06 08:00"},
    {"observation": "呼吸频率", "quantity": "220 /min", **NOW},
]


def words(calculator, *facts, language="en"):
    chart = chart_of(*facts)
    return [each.text for each in told(score_of(calculator, chart), Pen(language))]


def test_a_score_gives_its_range_the_fact_behind_each_item_and_each_gap():
    assert words(news2, MAN, *VITALS) == [
        "NEWS2: 5 to 19; at least medium risk: urgent review.",
        "Systolic pressure: 3 points (88 mmHg, 2026-03-08 08:00).",
        "Pulse: 2 points (118 /min, 2026-03-08 08:00).",
        "NEWS2 is not certain; implausible: respiratory rate (220 /min, 2026-03-08 08:00); "
        "not recorded: SpO2, supplemental oxygen and consciousness; "
        "too old: temperature (37.0 °C, 2026-03-06 08:00).",
    ]
    chinese = words(news2, MAN, *VITALS, language="zh")
    assert chinese[0] == "NEWS2评分：5~19；至少为中风险，需紧急评估。"


def test_a_supplied_value_is_marked():
    supplied = {"observation": "意识", "text": "voice", "codes": "score-input consciousness"}
    said = words(news2, MAN, supplied | NOW | {"category": "supplied"})
    assert said[1] == (
        "Consciousness: 3 points (responds to voice, 2026-03-08 08:00, supplied by a clinician)."
    )


def test_a_formula_names_its_terms_or_says_why_it_refuses():
    creatinine = {"observation": "肌酐", "quantity": "88.4 μmol/L", **NOW}
    assert words(egfr, MAN, creatinine) == [
        "eGFR (CKD-EPI 2021): 83 mL/min/1.73 m² (creatinine 88.4 μmol/L, age 66 years, "
        "sex male); G2."
    ]
    assert words(egfr, MAN, creatinine, {"procedure": "血液透析", "at": "2026-03-07"}) == [
        "eGFR (CKD-EPI 2021) is not for use on dialysis: "
        "dialysis, and not the kidneys, sets the creatinine."
    ]


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"creatinine": "60 umol/L"}, "≥40.8 mL/min"),
        ({"creatinine": "<30 umol/L", "weight": "70 kg"}, "≥294.6 mL/min"),
        ({"creatinine": "884 umol/L"}, "2.8 to 55.6 mL/min"),
        ({"creatinine": "44.2 umol/L", "weight": "144 kg"}, "400 mL/min"),
    ],
)
def test_a_range_has_no_upper_end_that_no_patient_has(values, said):
    score = worked(calculators()["creatinine-clearance"], age="40 years", sex="male", **values)
    assert f": {said} (" in result_of(score, Pen("en"))
