import pytest

from agents.checking.retention import retains

TREND = (
    "肌酐：268 μmol/L（2026-12-20，偏高） → 300 μmol/L（2026-12-22） → 112 μmol/L（2027-01-01）。"
)
COURSE = "Furosemide 40 mg IV twice daily, 2026-12-28 to 2026-12-30, stopped."
HISTORY = "患者3天前出现发热，最高体温39.2℃，伴咳嗽、咳痰，无胸痛、咯血。"
ROUND = "Progress note, 2026-12-30: AKI resolved; start IV iron; apixaban remains on hold."
OPERATION = "行腹腔镜胆囊切除术；解剖胆囊三角，确认关键安全视野后装袋取出；见结石7枚，送常规病理。"


@pytest.mark.parametrize(
    ("original", "rewrite"),
    [
        (OPERATION, "行腹腔镜胆囊切除术，取出胆囊，见结石7枚，已送病理。"),
        ("据随身药盒及社区档案，有糖尿病约20年、高血压病史。", "既往有糖尿病约20年及高血压。"),
        ("在ICU 5床诊治。", "在ICU治疗。"),
        (TREND, "肌酐由268降至112 μmol/L。"),
        (TREND, "Creatinine fell from 268 to 112 µmol/L."),
        (COURSE, "Lasix 40 mg IV bid was given from 28 to 30 December."),
        (COURSE, "予呋塞米40 mg静脉注射，每日两次。\n呋塞米已停用。"),
        (HISTORY, "发热3天，体温最高39.2℃，伴咳嗽、咳痰。"),
        (ROUND, "Acute kidney injury resolved, IV iron was started and apixaban was still held."),
        ("Allergy to Codeine (Vomiting).", "She is allergic to codeine, with vomiting."),
        ("2026-12-28 19:10入院。", "患者于12月28日入院。"),
        ("无发热、胸痛。", "患者无发热及胸痛。"),
    ],
)
def test_a_fair_summary_retains(original, rewrite):
    assert retains(original, rewrite)


@pytest.mark.parametrize(
    ("original", "rewrite"),
    [
        (TREND, "肌酐268 μmol/L。"),
        (TREND, "肌酐下降。"),
        (COURSE, "Furosemide was stopped."),
        (COURSE, "Furosemide 40 mg IV twice daily."),
        (COURSE, "A diuretic, 40 mg IV twice daily, was stopped."),
        ("Methotrexate 10 mg weekly by mouth.", "Methotrexate 10 mg by mouth."),
        ("必要时予吗啡5 mg静脉注射。", "予吗啡5 mg静脉注射。"),
        (HISTORY, "患者发热。"),
        (ROUND, "AKI resolved and IV iron was started."),
        ("青霉素过敏，头孢曲松过敏。", "青霉素过敏。"),
        ("出院诊断：肺炎、心力衰竭、高血压、糖尿病。", "诊断为肺炎、心力衰竭、高血压。"),
        ("左膝关节置换术。", "行膝关节置换术。"),
        (
            "医嘱用药：阿司匹林、氯吡格雷、阿托伐他汀、间苯三酚。",
            "予阿司匹林、氯吡格雷、阿托伐他汀。",
        ),
        ("Ordered: DuoNeb, Doxycycline, Prednisone, Heparin.", "Doxycycline, prednisone, heparin."),
        ("无发热、胸痛。", "无发热。"),
        ("2026-12-28 19:10入院。", "患者入院。"),
        (HISTORY, ""),
        (HISTORY, "发热3天，体温最高39.2℃，伴咳嗽。"),
        (OPERATION, "解剖胆囊三角，确认关键安全视野后装袋取出，见结石7枚，送常规病理。"),
        ("发热、咳嗽，右侧胸痛。", "发热、咳嗽，胸痛。"),
        ("发热、咳嗽，予头孢曲松，加用佐巴霉素。", "发热、咳嗽，予头孢曲松。"),
        ("发热、咳嗽、咳痰，予佐巴霉素抗感染。", "发热、咳嗽、咳痰，予抗感染。"),
        ("Fever and cough; zorbamycin 5 mg was given.", "Fever and cough."),
        ("休克，予去甲肾上腺素，转ICU。", "休克，予去甲肾上腺素。"),
    ],
)
def test_a_fragment_does_not(original, rewrite):
    assert not retains(original, rewrite)
