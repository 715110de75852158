"""What the finders make of tables, orders and notes. Each row is one way that hospitals write."""

import pytest

from agents.teams.reading.flowsheet.ventilation import ventilated_now, ventilation_of
from agents.teams.reading.inputs.series import score_over_time
from knowledge.calculators.scores import breathing, news2, sofa
from tests.agents.teams.reading.flowsheet.wards import WEIGHT, at, done, found, note, seen, stay


def order(name, text="", time="8 06:00", **more):
    return {"medicine": name, "text": text, "at": at(time), **more}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("未吸氧SpO2 95%。", "no"),
        ("指脉氧96%（吸空气）。", "no"),
        ("鼻导管吸氧３Ｌ／ｍｉｎ，SpO2 94%。", "yes"),
        ("停吸氧，指脉氧96%。", "no"),
        ("无需吸氧。", "no"),
        ("昨日面罩吸氧，今日已脱氧。", "no"),
        ("由面罩改为鼻导管吸氧。", "yes"),
        ("无创呼吸机辅助通气。", "yes"),
        ("必要时吸氧。", None),
        ("咳嗽，鼻塞，流涕。", None),
        ("鼻塞2L/min，SpO2 96%。", "yes"),
        ("既往家庭氧疗。", None),
        ("SpO2 97% RA.", "no"),
        ("Sats 94% on 2L.", "yes"),
        ("Not on oxygen.", "no"),
        ("No distress on 2 L NC.", "yes"),
        ("Weaned from nasal cannula to room air.", "no"),
        ("Desaturated on room air, now on 4 L via face mask.", "yes"),
        ("Oxygen was discontinued.", "no"),
        ("Nasal cannula removed.", None),
        ("面罩雾化bid。", None),
        ("撤除面罩改鼻导管。", "yes"),
        ("Wean to room air.", None),
        ("On 2 L fluid restriction.", None),
        ("History of RA. Free air under the diaphragm.", None),
        (seen("Inhaled oxygen flow rate", "0 L/min"), "no"),
        (seen("氧流量", "2 L/min"), "yes"),
        (seen("吸氧方式", "鼻导管"), "yes"),
        (seen("O2 Delivery Device(s)", "None"), "no"),
        (seen("FiO2", "0.21"), "no"),
        (seen("SpO2", "96 %", comment="on room air"), "no"),
        (done("持续低流量吸氧", "2 09:00", status="active"), "yes"),
        (done("持续低流量吸氧", "2 09:00", until=at("4 09:00")), None),
    ],
)
def test_air_or_oxygen(written, expected):
    assert found(news2.OXYGEN, written) == expected


def test_what_a_nurse_charts_outweighs_an_order_that_nobody_stopped():
    standing = done("吸氧", "2 09:00", status="active")
    assert found(news2.OXYGEN, standing, seen("吸氧方式", "空气", "8 06:00")) == "no"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["Plan: Target saturation 88-92%."], "yes"),
        (["诊疗计划：控制性氧疗，目标SpO2 88%～92%。"], "yes"),
        ([seen("NEWS2 SpO2 scale", "2")], "yes"),
        ([order("Oxygen", "Titrate to target sats 88-92%")], "yes"),
        ([note("Aim sats 88-92%.", "2 09:00"), "Plan: Aim sats 94-98%."], "no"),
        (["COPD. SpO2 88-92% overnight."], "no"),
        (["SpO2维持在88%~92%。"], "no"),
        (["If hypercapnic, target sats 88-92%."], "no"),
        ([{"condition": "COPD"}], "no"),
    ],
)
def test_scale_2_is_only_where_a_clinician_has_set_it(written, expected):
    assert found(news2.SCALE_2, *written) == expected


@pytest.mark.parametrize(
    ("written", "level", "gcs"),
    [
        ("神志清楚，无嗜睡，对光反应灵敏。", "alert", 15),
        ("神志不清。", "confused", (3, 14)),
        ("意识由嗜睡转为清醒。", "alert", 15),
        ("意识由清醒转为嗜睡。", "voice", (3, 14)),
        ("入院时昏迷，现神志转清。", "alert", 15),
        ("浅昏迷，GCS 7分。", "pain", 7),
        ("警惕肝性脑病，注意有无嗜睡。", None, None),
        ("格拉斯哥昏迷评分15分。", "alert", 15),
        ("Alert but newly confused.", "confused", (3, 14)),
        ("A&Ox3, no confusion.", "alert", 15),
        ("Alert and oriented x1.", "confused", (3, 14)),
        ("Not alert.", None, None),
        ("Hypotension unresponsive to fluids. Will alert the team.", None, None),
        ("His wife is confused and upset.", None, None),
        ("GCS E3V4M6.", "confused", 13),
        ("GCS 14/15.", "confused", 14),
        ("GCS E2VTM4.", "voice", (3, 11)),
        ("处于镇静镇痛状态。", "voice", (3, 14)),
        ("RASS -4.", "pain", (3, 14)),
        (seen("AVPU", "V"), "voice", (3, 14)),
        (seen("神志", "清"), "alert", 15),
        (seen("Mental status", "Not alert"), None, None),
        (seen("Glasgow coma score total", "3 {score}"), "unresponsive", 3),
    ],
)
def test_consciousness(written, level, gcs):
    assert (found(news2.CONSCIOUSNESS, written), found(sofa.COMA_SCORE, written)) == (level, gcs)


def test_the_three_parts_of_a_gcs_are_added():
    parts = {"GCS - Eye Opening": "3", "GCS - Verbal Response": "4", "GCS - Motor Response": "5"}
    assert found(sofa.COMA_SCORE, *(seen(*part) for part in parts.items())) == 12


def test_a_measured_mean_pressure_sets_aside_the_estimate():
    cuff = seen("Blood pressure", "90/45")
    assert found(sofa.MEAN_PRESSURE, cuff) == 60
    assert found(sofa.MEAN_PRESSURE, cuff, seen("Arterial Blood Pressure mean", "66 mmHg")) == 66


@pytest.mark.parametrize(
    ("written", "dose"),
    [
        ("去甲肾上腺素0.25μg/(kg·min)维持。", 0.25),
        ("仍需去甲肾0.3μg·kg-1·min-1泵入。", 0.3),
        ("去甲肾上腺素由0.3μg/kg/min减至0.1μg/kg/min。", 0.1),
        ("去甲肾上腺素8mg加生理盐水至50ml以6ml/h泵入。", 0.2),
        ("去甲肾上腺素8mg+NS 46ml，以6ml/h泵入。", (0.01, 10)),
        ("On norepinephrine 8 mcg/min.", 0.1),
        ("On noradrenaline 0.96 mg/h.", 0.2),
        ("Levophed at 0.12 mcg/kg/min and vasopressin 0.03 units/min.", 0.12),
        ("Dopamine 8 mcg/kg/min.", 0),
        ("Off pressors.", 0),
        ("未使用血管活性药物。", 0),
        ("必要时予去甲肾上腺素0.1μg/kg/min。", None),
        (seen("去甲肾上腺素(μg/kg/min)", "0.15"), 0.15),
        (order("去甲肾上腺素注射液", "0.2～0.4μg/(kg·min) 静脉泵入"), (0.2, 10)),
        (order("Norepinephrine", "0.06001828660373576 mcg/kg/min", category="given"), 0.06),
        (order("去甲肾上腺素注射液", "8mg 加冰盐水口服"), None),
        (order("Epinephrine 1 MG/ML Auto-Injector"), None),
    ],
)
def test_noradrenaline_in_each_unit(written, dose):
    assert found(sofa.NORADRENALINE, WEIGHT, written) == dose


def test_an_infusion_that_is_no_longer_mentioned_has_not_stopped():
    running = note("去甲肾上腺素0.2μg/kg/min维持。", "5 09:00")
    assert found(sofa.CATECHOLAMINE, running) is None
    assert found(sofa.CATECHOLAMINE, running, note("已停用去甲肾上腺素。", "6 09:00")) == "no"
    assert found(sofa.CATECHOLAMINE, running, note("已停用去甲肾上腺素。", "8 09:00")) is None


@pytest.mark.parametrize(
    ("settings", "ratio"),
    [
        ([seen("FiO2", "0.4", "8 07:00")], 200),
        ([seen("FiO2", "40 %", "8 07:00"), seen("FiO2", "100 %", "8 09:50")], 200),
        ([seen("Oxygen", "40", "8 09:00")], 200),
        ([seen("FiO2", "40", "7 20:00"), seen("FiO2", "40", "8 09:55")], 200),
        ([seen("FiO2", "40", "7 20:00"), seen("FiO2", "60", "8 09:55")], None),
        ([seen("FiO2", "40", "7 20:00")], None),
        (["鼻导管吸氧3L/min。"], 242),
        (["未吸氧。"], 381),
        ([seen("FiO2", "40", "8 06:00"), note("储氧面罩吸氧10L/min。", "8 08:00")], None),
        ([seen("FiO2", "40"), seen("Specimen Type", "VEN.")], None),
    ],
)
def test_a_gas_is_paired_with_the_fio2_of_its_time(settings, ratio):
    assert found(breathing.PF_RATIO, seen("pO2", "80 mmHg"), *settings) == ratio


def test_an_older_ratio_does_not_stand_in_for_a_newer_gas():
    good = seen("pO2", "180 mmHg", "7 20:00"), seen("FiO2", "40", "7 20:00")
    assert found(breathing.PF_RATIO, *good, seen("pO2", "42 mmHg")) == (15, 200)
    soon = seen("pO2", "180 mmHg", "8 05:00"), seen("FiO2", "40", "8 03:00")
    assert found(breathing.PF_RATIO, *soon, seen("pO2", "42 mmHg", "8 08:00")) == (15, 200)


@pytest.mark.parametrize(
    ("text", "volume", "driving"),
    [
        ("Vt 420ml，PEEP由8调至10cmH2O，平台压26cmH2O。", 420, 16),
        ("Tidal volume 0.45 L, Pplat 24, PEEP of 0.", 450, 24),
        ("潮气量6ml/kg，PEEP 8-10，平台压25。", None, None),
        ("PRVC, TV 450, FiO2 40, PEEP 5, plateau 20.", 450, 15),
        ("Run of VT 180 bpm overnight.", None, None),
    ],
)
def test_ventilator_settings(text, volume, driving):
    assert found(breathing.TIDAL_VOLUME, text) == volume
    assert found(breathing.DRIVING_PRESSURE, text) == driving


def test_ventilation_runs_from_the_tube_to_its_removal_and_again_by_mask():
    chart = stay(
        done("全麻气管插管", "1 09:00"),
        done("气管插管", "2 09:00"),
        note("机械通气中，脱机困难，明日拟拔除气管插管。", "4 09:00"),
        note("已拔除气管插管，予无创呼吸机辅助通气。", "7 09:00"),
    )
    spells = [
        (s.kind, s.first.at.time.day, s.end and s.end.at.time.day) for s in ventilation_of(chart)
    ]
    assert spells == [("invasive", 2, 7), ("mask", 7, None)]
    assert ventilated_now(chart).kind == "mask"


@pytest.mark.parametrize(
    "text", ["PCV 38%.", "Was intubated for the operation.", "呼吸机相关性肺炎。", "未行气管插管。"]
)
def test_what_is_no_ventilator(text):
    assert ventilation_of(stay(note(text))) == []


def test_a_series_is_of_this_encounter():
    earlier = seen("Heart rate", "140 /min") | {"at": "2026-02-01 09:00", "in": ""}
    points = score_over_time(news2.news2, stay(earlier, seen("Heart rate", "120 /min")))
    assert [(str(p.at), p.range.low) for p in points] == [(at("8 09:00"), 2), (at("8 10:00"), 2)]


def test_each_entry_of_a_running_note_has_its_own_time():
    entries = "2026-03-07 08:00\n神志清楚，未吸氧。\n2026年3月8日 06:00 患者嗜睡。"
    running = note(entries, "7 08:00", category="nursing")
    assert (found(news2.CONSCIOUSNESS, running), found(news2.OXYGEN, running)) == ("voice", None)
