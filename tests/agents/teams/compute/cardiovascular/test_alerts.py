import pytest

from tests.agents.teams.compute.cardiovascular.alerts import (
    TODAY,
    alerts,
    drafted,
    has,
    measured,
    on,
)

AF = has("Atrial fibrillation", "Hypertension")
ECHO = {"report": "Echocardiogram", "at": TODAY, "text": "LVEF 30%"}
FOUR = ("Ramipril 5 mg daily", "Bisoprolol 5 mg daily", "Eplerenone 25 mg daily", "Dapagliflozin")
STABLE = {
    "potassium": "4.2 mmol/L",
    "creatinine": "90 umol/L",
    "sbp": "120 mmHg",
    "pulse": "70 /min",
}
PAIN = {"note": "", "category": "emergency", "at": TODAY, "text": "主诉：胸痛2小时。"}
SINUS = {"report": "ECG", "at": TODAY, "text": "Sinus rhythm."}


@pytest.mark.parametrize(
    ("order", "age", "weight", "creatinine", "said"),
    [
        ("Apixaban 5 mg BID", 80, "61 kg", "1.4", "matches the label"),
        ("Apixaban 5 mg BID", 80, "60 kg", "1.4", "the label has 2.5 mg twice daily"),
        ("Apixaban 2.5 mg BID", 80, "70 kg", "1.5", "matches the label"),
        ("Apixaban 2.5 mg BID", 80, "70 kg", "1.0", "the usual dose is 5 mg"),
        ("Apixaban 2.5 mg BID", 80, "", "1.0", "cannot be checked: weight"),
        ("Apixaban 5 mg BID", 70, "70 kg", "2.6", "the label has 2.5 mg twice daily"),
        ("Apixaban 5 mg daily", 70, "70 kg", "1.0", "not a dose for fibrillation"),
        ("Apixaban", 70, "70 kg", "1.0", "lacks its dose"),
        ("Rivaroxaban 20 mg daily", 68, "50 kg", "1.0", "matches the label"),
        ("Rivaroxaban 20 mg daily", 69, "50 kg", "1.0", "(49.3 mL/min), the label has 15 mg"),
        ("Rivaroxaban 15 mg daily", 76, "80 kg", "0.9", "matches the label"),
        ("达比加群酯胶囊 0.15 g bid", 80, "70 kg", "1.0", "the label has 110 mg"),
        ("Dabigatran 110 mg BID", 70, "70 kg", "2.4", "not for use with clearance under 30"),
        ("Edoxaban 60 mg daily", 70, "132 lb", "0.8", "the label has 30 mg"),
    ],
)
def test_a_dose_against_its_label(order, age, weight, creatinine, said):
    values = measured(creatinine=f"{creatinine} mg/dL", **({"weight": weight} if weight else {}))
    written = drafted("af-anticoagulation", [*AF, *on(order), *values], age=age)
    assert said in " ".join(s.text for s in written.statements["therapy"] + written.gaps["therapy"])
    assert bool(written.findings) == (not any(w in said for w in ("matches", "checked", "lacks")))


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ([*AF, *on("Aspirin 100 mg daily")], "not_anticoagulated/anticoagulant"),
        ([*has("Hypertension"), {"condition": "房颤", "status": "refuted"}], ""),
        (has("二尖瓣机械瓣置换术后"), "not_anticoagulated/anticoagulant!"),
        ([*AF, *has("二尖瓣狭窄"), *on("利伐沙班 20 mg qd")], "wrong_anticoagulant/valve!"),
        (
            [*AF, PAIN | {"text": "查体：可闻及机械瓣音。"}, *on("利伐沙班")],
            "wrong_anticoagulant/valve!",
        ),
        (
            [*AF, *on("Dabigatran 150 mg BID", "Verapamil"), *measured(creatinine="80 umol/L")],
            "anticoagulant_dose/dabigatran",
        ),
        ([*AF, *on("Warfarin")], "inr_due/inr"),
        (
            [*AF, *on("Warfarin"), {"observation": "INR", "text": "5.2↑", "at": TODAY}],
            "inr_out_of_range/inr!",
        ),
        ([*AF, *on("Warfarin", "Enoxaparin"), *measured(INR="2.0")], ""),
        ([*AF, *on("Warfarin"), *measured(INR="1.9")], "inr_out_of_range/inr"),
        ([*AF, *on("Warfarin"), *measured(INR="4.5")], "inr_out_of_range/inr!"),
        (
            [*AF, *on("Apixaban", "Enoxaparin"), *measured(creatinine="80 umol/L")],
            "two_anticoagulants/anticoagulant!",
        ),
        ([*AF, *has("NSTEMI"), *on("Warfarin", "Clopidogrel"), *measured(INR="2.4")], ""),
    ],
)
def test_the_anticoagulant(facts, expected):
    assert alerts("af-anticoagulation", facts) == expected


def test_a_hospital_chooses_the_score_that_decides():
    facts = [*has("Atrial fibrillation"), *on("Bisoprolol")]
    assert alerts("af-anticoagulation", facts, age=66) == "not_anticoagulated/anticoagulant"
    assert alerts("af-anticoagulation", facts, age=66, count_age_from_60=0) == ""


def test_after_a_bleed_no_order_is_asked_for():
    held = {"medicine": "Apixaban", "status": "held"}
    [finding] = drafted("af-anticoagulation", [*AF, *has("GI bleed"), held]).findings
    assert (finding.proof, "Apixaban is on hold" in finding.text) == (None, True)


@pytest.mark.parametrize(
    ("drugs", "values", "expected"),
    [
        (FOUR, {}, ""),
        (FOUR[:3], {}, "heart_failure_drug_missing/sglt2_inhibitors"),
        (
            FOUR[1:],
            {"potassium": "4.9 mmol/L"},
            "heart_failure_drug_missing/renin_angiotensin_inhibitors",
        ),
        (FOUR[1:], {"potassium": "5.0 mmol/L"}, ""),
        (FOUR[1:], {"potassium": "4.2 mg"}, "potassium_needed/potassium"),
        (FOUR, {"pulse": "49 /min"}, "heart_failure_drug_unsafe/beta_blockers"),
        ((*FOUR, "沙库巴曲缬沙坦钠片"), {}, "arni_with_ace_inhibitor/arni!"),
        ((*FOUR, "Aspirin", "Ibuprofen"), {}, "worsens_heart_failure/ibuprofen"),
    ],
)
def test_the_four_classes(drugs, values, expected):
    facts = [*has("Heart failure"), ECHO, *on(*drugs), *measured(**STABLE | values)]
    assert alerts("heart-failure-therapy", facts) == expected


def troponin(value, hour, name="Troponin T", **more):
    at = f"2026-03-08 0{hour}:00"
    return {"observation": name, "quantity": f"{value} ng/L", "at": at, "high": "14"} | more


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ([PAIN], "ecg_due/ecg troponin_due/troponin"),
        ([PAIN | {"text": "主诉：咳嗽3天，无胸痛。"}], ""),
        ([PAIN, SINUS, troponin("<5", 7)], "troponin_due/troponin"),
        ([PAIN, SINUS, troponin("<5", 7), troponin("6", 9)], ""),
        ([PAIN, SINUS, troponin("6", 7), troponin("6", 9, "Troponin I")], "troponin_due/troponin"),
        ([PAIN, SINUS, troponin("<5", 7), troponin("30", 9)], "troponin_raised/troponin!"),
        (
            [PAIN, SINUS, {"observation": "cTnI", "text": "阳性", "at": TODAY}],
            "troponin_due/troponin troponin_raised/troponin",
        ),
        (
            [PAIN, SINUS, {"observation": "cTnI", "text": "0.5↑", "high": "0.04"}],
            "troponin_raised/troponin",
        ),
        ([PAIN, SINUS, troponin("30", 7), troponin("31", 9)], "troponin_raised/troponin"),
        (
            [PAIN, SINUS, *has("冠心病"), troponin("<5", 7), troponin("6", 9)],
            "chest_pain_not_low_risk/heart",
        ),
        (
            [PAIN, SINUS | {"text": "ST elevation in V2."}],
            "st_elevation/reperfusion! troponin_due/troponin",
        ),
    ],
)
def test_chest_pain(facts, expected):
    assert alerts("chest-pain-risk", facts, kind="emergency") == expected


def test_what_a_doctor_supplies_settles_heart_and_the_troponin():
    values = {"chest_pain_history": "high", "chest_pain_ecg": "normal", "troponin_limit": "14 ng/L"}
    supplied = [
        {"observation": "", "category": "supplied", "at": "2026-03-08 09:00"}
        | {"codes": f"score-input {id}", "quantity" if value[0].isdigit() else "text": value}
        for id, value in values.items()
    ]
    facts = [PAIN, *has("冠心病"), *measured(troponin="0.03 ng/mL"), *supplied]
    written = drafted("chest-pain-risk", facts, kind="emergency")
    assert written.statements["heart"][0].text == "HEART: 7; high risk."
    assert written.statements["troponin"][0].text.endswith("limit 0.014), raised.")


def pressure(reading, day):
    return {"observation": "Blood pressure", "parts": reading, "at": f"2026-03-0{day} 08:00"}


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ([pressure("150/80", 8)], ""),
        ([pressure("130/90", 1), pressure("140/80", 8)], "pressure_above_target/pressure"),
        ([pressure("150/80", 1), pressure("139/89", 8)], ""),
        ([pressure("170/110", 8)], "pressure_severe/pressure"),
        ([*has("冠心病"), *on("Atorvastatin"), *measured(LDL="69 mg/dL")], ""),
        (
            [*has("冠心病"), *on("Atorvastatin"), *measured(LDL="1.8 mmol/L")],
            "ldl_above_target/ldl",
        ),
        ([*has("冠心病"), *on("Aspirin")], "lipids_due/ldl statin_missing/statin"),
    ],
)
def test_pressure_and_lipids(facts, expected):
    assert alerts("pressure-and-lipids", facts) == expected
