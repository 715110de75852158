from dataclasses import replace

import pytest

from agents.teams.compute.result_review.calls import finding_of
from agents.teams.prose import Pen
from agents.teams.reading.chart import Chart
from agents.teams.reading.critical.alerts import alerts_of, unanswered
from agents.teams.reading.critical.hits import Call, hits_of
from governance.sources import Source
from knowledge.facts import Fact, Facts, Kind
from tests.agents.teams.charts import HERE, chart_of, facts_of, moment

ADULT, CHILD, BABY = (
    {"patient": "", "at": at} for at in ("1960-01-01", "2020-01-01", "2026-03-01")
)
STAY = {"encounter": "Stay", "at": "2026-03-01 08:00"}
CRITICAL, CHANGE, UNJUDGED = Call


def result(name, quantity=None, at="03-08 06:00", **more):
    return {
        "observation": name,
        "at": f"2026-{at}",
        **({"quantity": quantity} if quantity else {}),
        **more,
    }


def calls(*written, patient=ADULT):
    return [hit.call for hit in hits_of(chart_of(patient, STAY, *written))]


@pytest.mark.parametrize(
    ("written", "call"),
    [
        (result("血钾", "6.2 mmol/L"), CRITICAL),
        (result("血钾", "6.1 mmol/L"), None),
        (result("钾(K)", "2.8 mmol/L"), CRITICAL),
        (result("血钾（急诊）", "7 mEq/L", flag="normal"), CRITICAL),
        (result("Potassium", "6.9"), CRITICAL),
        (result("Potassium (pre-dialysis)", "7 mmol/L"), CRITICAL),
        (result("血糖（便携式）", "2.1 mmol/L"), CRITICAL),
        (result("血糖（糖尿病门诊）", "2.1 mmol/L"), CRITICAL),
        (result("Potassium", "2 mmol/L", site="Dialysate"), None),
        (result("Potassium", "60 mmol/L", site="Urine"), None),
        (result("钾（尿）", "60 mmol/L"), None),
        (result("Potassium", "7 mmol/L", extracted_from="n1"), None),
        (result("Potassium", "7 mmol/L", status="cancelled"), None),
        (result("Potassium", "5.9 mmol/L", flag="critical_high"), CRITICAL),
        (result("某项目", "1 U", flag="critical"), CRITICAL),
        (result("Potassium", text="标本溶血"), UNJUDGED),
        (result("空腹血糖", "2.1 mmol/L"), CRITICAL),
        (result("Glucose", "45 mg/dL"), CRITICAL),
        (result("Glucose", "45 mmol/L"), CRITICAL),
        (result("Glucose", "45"), UNJUDGED),
        (result("Glucose", "90", low="70", high="99"), None),
        (result("Glucose", text="HI"), UNJUDGED),
        (result("Glucose", ">600 mg/dL"), CRITICAL),
        (result("Glucose", ">300 mg/dL"), UNJUDGED),
        (result("Glucose", "<2.8 mmol/L"), CRITICAL),
        (result("Glucose", "30 mg/dL", site="Cerebrospinal Fluid"), CRITICAL),
        (result("Glucose", "45 mg/dL", site="Cerebrospinal Fluid"), None),
        (result("Troponin T", "<0.01 ng/mL"), None),
        (result("Bilirubin, Total", "15 mg/dL"), CRITICAL),
        (result("Neutrophils", "0.3 %"), None),
        (result("pO2, venous", "38 mmHg"), None),
        (result("地高辛血药浓度", "3.1 ng/mL"), CRITICAL),
        (result("Sodium", "123 mmol/L"), None),
        (result("Sodium", "123 mmol/L", at="01-01 08:00", **{"in": ""}), CRITICAL),
    ],
    ids=str,
)
def test_numbers(written, call):
    assert calls(written) == [call] * bool(call)


@pytest.mark.parametrize(
    ("patient", "written", "is_critical"),
    [
        (BABY, result("K", "7.0 mmol/L"), False),
        (BABY, result("K", "2.5 mmol/L"), True),
        (BABY, result("Hb", "90 g/L"), True),
        (CHILD, result("K", "6.5 mmol/L"), True),
        (CHILD, result("Creatinine", "250 umol/L"), True),
        (CHILD, result("INR", "6"), True),
        ({"patient": ""}, result("K", "6.3 mmol/L"), True),
    ],
)
def test_ages(patient, written, is_critical):
    assert calls(written, patient=patient) == [CRITICAL] * is_critical


@pytest.mark.parametrize(
    ("name", "text", "is_critical"),
    [
        ("胸部CT", "右侧气胸，肺组织压缩约60%，未见胸腔积液。", True),
        ("胸部CT", "未见气胸及胸腔积液。", False),
        ("胸片", "原右侧气胸已吸收。", False),
        ("胸片", "原右侧气胸较前增多。", True),
        ("胸片", "右侧液氣胸。", True),
        ("胸片", "左侧气胸引流术后，肺压缩约50%，气胸仍在。", True),
        ("CTA", "主动脉夹层不除外。", True),
        ("CTA", "主动脉夹层术后改变。", False),
        ("头颅CT", "陈旧性脑出血。", False),
        ("头颅CT", "左侧基底节区脑出血，破入脑室。", True),
        ("腹部平片", "膈下未见明显游离气体。", False),
        ("CT", "No fracture, large right pneumothorax.", True),
        ("CT", "No change in the large pneumothorax.", True),
        ("CT", "No evidence of effusion, pneumothorax or aortic dissection.", False),
        ("CT", "Indication: aortic dissection?\nNormal aorta.", False),
        ("CT", "Previously seen pneumothorax has resolved.", False),
        ("CT", "Acute subarachnoid haemorrhage.", True),
        ("CT", "Acute subdural hematoma without midline shift.", True),
        ("CT", "Bilateral pneumothoraces.", True),
        ("CT", "Status post dissection of the axillary nodes.", False),
        ("血培养", "金黄色葡萄球菌", True),
        ("血培养", "革兰氏阴性杆菌生长", True),
        ("血培养", "需氧瓶无细菌生长，厌氧瓶报阳。", True),
        ("血培养", "培养72小时未见细菌生长，继续培养，以最终报告为准。", False),
        ("血培养", "经5天培养，需氧菌、厌氧菌均未生长。", False),
        ("血培养", "阴性", False),
        ("痰培养", "肺炎链球菌", False),
        ("脑脊液培养", "新型隐球菌", True),
        ("Blood culture", "Gram-negative rods in 1 of 2 bottles.", True),
        ("Blood culture", "NO GROWTH.", False),
        ("CSF culture", "No virus isolated. Screened for Adenovirus, Influenza A.", False),
        ("Blood culture", "No aerobic or anaerobic growth at 5 days", False),
    ],
)
def test_words(name, text, is_critical):
    found = calls({"report": name, "text": text, "at": "2026-03-08"})
    assert set(found) == ({CRITICAL} if is_critical else set())


def test_an_isolate_belongs_to_the_culture_of_its_time():
    grown = result("VIRIDANS STREPTOCOCCI", codes="local-organism 1")
    assert calls(grown, result("Blood Culture, Routine")) == [CRITICAL]
    assert calls(grown, result("Blood Culture, Routine", text="NO GROWTH.")) == []


@pytest.mark.parametrize(
    ("before", "at", "after", "is_sharp"),
    [
        ("1.0 mg/dL", "03-06 06:00", "1.3 mg/dL", True),
        ("1.0 mg/dL", "03-05 06:00", "1.3 mg/dL", False),
        ("1.0 mg/dL", "03-02 06:00", "140 umol/L", True),
        ("2.0 mg/dL", "03-07 06:00", "1.0 mg/dL", False),
    ],
)
def test_changes(before, at, after, is_sharp):
    assert calls(result("Cr", before, at), result("Cr", after)) == [CHANGE] * is_sharp


def test_one_call_tells_a_whole_problem_with_its_cautions():
    written = (
        result("K", "6.9 mmol/L", comment="Slightly hemolyzed"),
        result("Calcium", "6.1 mg/dL"),
    )
    chart = chart_of(CHILD, STAY, *written, result("INR", "7"))
    findings = {a.problem: finding_of(chart, Pen("en"), a) for a in alerts_of(unanswered(chart))}
    assert findings["electrolytes"].text == (
        "Critical result: Calcium 6.1 mg/dL (2026-03-08 06:00, limit ≤6.49 mg/dL); "
        "K 6.9 mmol/L (2026-03-08 06:00, limit ≥6.4 mmol/L, haemolysed sample: repeat it now)."
    )
    assert "no limit for this age" in findings["coagulation"].text


@pytest.mark.parametrize(
    ("quiet", "later", "called"),
    [
        ("", {"07:00": "20"}, 1),
        ("24", {"07:00": "20"}, 0),
        ("24", {"07:00": "12"}, 1),
        ("24", {"07:00": "80", "08:00": "20"}, 1),
        ("1", {"07:00": "20"}, 1),
    ],
)
def test_a_repeat_is_quiet_only_where_the_hospital_says_so_and_it_is_no_worse(quiet, later, called):
    counts = (
        result("PLT", f"{n} 10^9/L", f"03-08 {at}") for at, n in ({"06:00": 18} | later).items()
    )
    facts = facts_of([ADULT, STAY, *counts])
    blank = Fact(source=Source("other", "x", 1), kind=Kind.RULE, name="")
    rule = replace(blank, category="critical_limit", text=f"PLT | < 30 10^9/L | | | {quiet}")
    seen = replace(blank, kind=Kind.TASK, category="acknowledgement", about=(facts[2].source,))
    chart = Chart(Facts([*facts, rule, seen], encounter=HERE), moment("2026-03-09").time)
    assert len(unanswered(chart)) == called


def test_a_child_with_a_band_on_one_side_is_still_watched_on_the_other():
    blank = Fact(source=Source("other", "x", 1), kind=Kind.RULE, name="", category="critical_limit")
    lines = ("K | < 2.8 mmol/L | 0d-18y", "K | > 6.2 mmol/L | 18y-", "K | > 7.5 mmol/L | 65y-")
    rules = [replace(blank, source=Source("other", line, 1), text=line) for line in lines]
    facts = facts_of([CHILD, STAY, result("血钾", "7.0 mmol/L")])
    chart = Chart(Facts([*facts, *rules], encounter=HERE), moment("2026-03-09").time)
    (alert,) = alerts_of(hits_of(chart))
    assert "no limit for this age" in finding_of(chart, Pen("en"), alert).text
