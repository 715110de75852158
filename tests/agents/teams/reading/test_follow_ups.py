import pytest

from agents.teams.reading.follow_ups import advice_of
from tests.agents.teams.charts import chart_of


def advice(text, *later, name="胸部CT"):
    return advice_of(chart_of({"report": name, "at": "2025-01-31 09:00", "text": text}, *later))


@pytest.mark.parametrize(
    ("text", "study", "due"),
    [
        ("右肺结节，建议3个月后复查。", "CT of the chest", "2025-04-30"),
        ("右肺结节。建议３～６个月复查CT。", "CT of the chest", "2025-07-31"),
        ("右肺结节，建议半年后随诊。", "CT of the chest", "2025-07-31"),
        ("右肺结节，建议抗炎治疗两周后复查，必要时穿刺活检。", "CT of the chest", "2025-02-14"),
        ("右肺微小结节，建议年度复查。", "CT of the chest", "2026-01-31"),
        ("右肺结节，较2024年3月5日增大，建议1月后复查。", "CT of the chest", "2025-02-28"),
        ("右肺结节，建议十八个月后复查。", "CT of the chest", "2026-07-31"),
        ("肝囊肿无需处理，肺结节建议3个月后复查。", "CT of the chest", "2025-04-30"),
        ("Lung nodule. Repeat CT in five years.", "CT of the chest", "2030-01-31"),
        ("纵隔占位，建议进一步增强检查。", "contrast CT of the chest", None),
        ("肝内低密度灶，建议MRI检查。", "MRI of the abdomen", None),
        ("7 mm nodule. Recommend CT in 6-12 months.", "CT of the chest", "2026-01-31"),
        ("Lung nodule; a 3-month follow-up CT is advised.", "CT of the chest", "2025-04-30"),
        ("Opacity. Follow-up radiograph in six weeks.", "X-ray of the chest", "2025-03-14"),
        (
            "Nodule in the left thyroid lobe. Ultrasound is recommended.",
            "ultrasound of the thyroid",
            None,
        ),
    ],
)
def test_what_is_asked_and_by_when(text, study, due):
    (found,) = advice(text)
    assert (found.study.name.en, found.due and str(found.due.date())) == (study, due)
    assert not found.is_conditional


@pytest.mark.parametrize(
    "text",
    [
        "肝囊肿，无需随访。",
        "两肺纹理增多，建议结合临床。",
        "治疗后复查，病灶已吸收。",
        "No follow-up imaging is recommended.",
        "Follow-up CT is not recommended.",
        "Clinical correlation is recommended.",
        "Findings suggest pneumonia on CT.",
    ],
)
def test_what_is_no_advice(text):
    assert advice(text) == []


def test_advice_may_be_conditional():
    assert advice("Nodule. CT in 12 months is recommended if high risk.")[0].is_conditional
    assert advice("少量积液，建议必要时复查。")[0].is_conditional


@pytest.mark.parametrize(
    ("name", "at", "status", "is_met"),
    [
        ("Chest CT", "2025-07-01", "done", True),
        ("胸部CT平扫", "2025-02-01", "pending", True),
        ("胸部CT平扫", "2025-02-05", "done", False),
        ("胸部CT平扫", "2025-07-01", "cancelled", False),
        ("头颅CT", "2025-07-01", "done", False),
        ("胸片", "2025-07-01", "done", False),
    ],
)
def test_only_the_same_study_of_the_same_part_in_time_answers_it(name, at, status, is_met):
    later = {"report": name, "at": at, "status": status}
    assert bool(advice("右肺结节，建议6个月后复查。", later)[0].met_by) == is_met


def test_a_report_that_only_a_note_quotes():
    note = {
        "note": "入院记录",
        "at": "2026-03-01",
        "text": "辅助检查：胸部CT示左肺结节，建议3个月后复查。",
    }
    (found,) = advice_of(chart_of(note))
    assert found.study.name.zh == "胸部CT"
