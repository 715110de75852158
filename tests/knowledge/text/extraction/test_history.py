import pytest

from tests.knowledge.text.extraction.reading import extracts, read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "既往史：有糖尿病史，20年前患肺结核，已治愈。否认冠心病、脑梗死病史。",
            "糖尿病; 肺结核 resolved",
        ),
        (
            "既往史：2015年因胆囊结石行腹腔镜胆囊切除术。拟行疝修补术。",
            "胆囊结石; 腹腔镜胆囊切除术",
        ),
        ("既往史：其父有高血压病史。否认肝炎、结核等传染病史，否认手术史。", ""),
        ("家族史：高血压、糖尿病。", ""),
        ("现病史：3天前诊断为肺炎，予头孢曲松治疗。平素口服华法林3mg qd。", "华法林 3 mg qd"),
        (
            "既往史：长期口服阿司匹林肠溶片100mg qd；曾服二甲双胍，已停用。",
            "阿司匹林肠溶片 100 mg qd",
        ),
        ("既往史：青霉素过敏。对阿司匹林过敏，口服后皮疹。", ""),
        ("既往史：20年前肌注青霉素后出现全身风团，此后未再使用。", ""),
        (
            "初步诊断：1.肺栓塞？ 2.2型糖尿病 3.低钠血症（已纠正）",
            "肺栓塞 suspected; 2型糖尿病; 低钠血症 resolved",
        ),
        ("HPI: A man with a history of gout who presents with pneumonia.", "gout"),
        ("HPI: A 3-day history of cellulitis. Family history of colon cancer.", ""),
        ("PMH: Asthma, s/p right knee replacement. No diabetes.", "Asthma; right knee replacement"),
        ("FAMILY HISTORY\n\nHypertension.\nDiabetes.", ""),
        (
            "Medications: Lasix 20 mg daily, Zorbex 5 mg. Stopped warfarin.",
            "Lasix 20 mg daily; Zorbex 5 mg",
        ),
        ("Assessment:\n1. Gout. Her risk of stroke is low.\n2. No pneumonia.", "Gout"),
    ],
)
def test_history(text, expected):
    assert read(text) == expected


def test_the_current_medicines_of_a_progress_note_are_the_wards():
    assert read("目前用药：头孢曲松2g qd", "progress") == ""


def test_a_consent_form_tells_of_nothing_that_has_happened():
    assert read("诊断：阑尾炎", "consent") == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("个人史：吸烟30年，每日20支，已戒10年。否认饮酒史。", ["已戒烟", "不饮酒"]),
        ("个人史：吸烟15年，未戒烟。无酗酒史。", ["吸烟"]),
        ("个人史：无烟酒嗜好。", ["不吸烟", "不饮酒"]),
        ("个人史：其父吸烟40年。建议戒酒。", []),
        ("Tobacco use: Non-smoker.", ["does not smoke"]),
        ("转戒烟门诊。", []),
        ("Social history: Smoked for 20 years, but quit in 1985.", ["former smoker"]),
        ("Social history: She does not smoke or drink.", ["does not smoke", "does not drink"]),
        ("Social history: Wants to quit smoking. Her husband drinks heavily.", ["smokes"]),
    ],
)
def test_smoking_and_drinking(text, expected):
    assert [fact.text for fact in extracts(text)] == expected
