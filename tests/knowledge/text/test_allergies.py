import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.facts import Status
from knowledge.text.allergies import allergy_statements


def said(text):
    found = allergy_statements(text)
    return list(dict.fromkeys(s.name if s.category == "allergen" else s.category for s in found))


@pytest.mark.parametrize(
    ("text", "allergens"),
    [
        ("青霉素过敏。", "青霉素"),
        ("患者对青霉素、头孢类药物过敏，禁用。", "青霉素|头孢类药物"),
        ("既往有高血压、青霉素过敏史。", "青霉素"),
        ("否认肝炎、结核病史，有磺胺类药物过敏史。", "磺胺类药物"),
        ("否认肝炎史 有青霉素过敏史", "青霉素"),
        ("对乙酰氨基酚过敏。", "对乙酰氨基酚"),
        ("自诉对“去痛片”过敏", "去痛片"),
        ("因青霉素过敏改用克林霉素。", "青霉素"),
        ("２０年前肌注青霉素后出现风团，诊为青霉素过敏，此后未再使用。", "青霉素"),
        ("青霉素过敏，否认其他药物及食物过敏史。", "青霉素"),
        ("除青霉素外无其他药物过敏史。", "青霉素"),
        ("有药物过敏史，具体不详。", "药物"),
        ("女儿代诉患者对头孢过敏。", "头孢"),
        ("患者對青黴素過敏。", "青黴素"),
        ("曾有青霉素过敏性休克。", "青霉素"),
        ("过敏史：青霉素、海鲜", "青霉素|海鲜"),
        ("过敏史：有，青霉素", "青霉素"),
        ("过敏史：磺胺类药物过敏（全身皮疹、口唇肿胀），海虾过敏。", "磺胺类药物|海虾"),
        ("姓名：王某  过敏史：青霉素  婚姻：已婚", "青霉素"),
        ("过敏史 | 青霉素", "青霉素"),
        ("【过敏史】\n1. 青霉素\n2. 碘造影剂\n【个人史】\n吸烟", "青霉素|碘造影剂"),
        ("家族史：母亲患糖尿病。\n过敏史：青霉素", "青霉素"),
        ("Allergies: penicillin (rash)", "penicillin"),
        ("家族史：无特殊。\n患者对青霉素过敏。", "青霉素"),
        ("家族史：无特殊。患者对青霉素过敏。", "青霉素"),
        ("No known drug allergies except for codeine.", "codeine"),
        ("She has allergies to opioids and feels that they sedate her.", "opioids"),
        (
            "ALLERGIES:  Lamisil, Bactrim and IV contrast.\nShe works as a nurse.",
            "Lamisil|Bactrim|IV contrast",
        ),
        ("ALLERGIES\n\nPENICILLIN: hives\n- latex\n\nMEDICATIONS\naspirin", "PENICILLIN|latex"),
        (
            "# Allergies\ntree nut (substance), mold (organism)\n# Medications\naspirin",
            "tree nut|mold",
        ),
        ("Allergies: PCN, but has tolerated cephalosporins in the past.", "PCN"),
        ("Allergies: penicillin. Takes aspirin daily.", "penicillin"),
        ("Allergies: sulfa. No other known drug allergies.", "sulfa"),
        ("She is allergic to Lortab and codeine, which cause nausea.", "Lortab|codeine"),
        ("Given clindamycin because of a penicillin allergy.", "penicillin"),
        ("Her daughter reports that she is allergic to sulfa.", "sulfa"),
        ("He does not smoke, and is allergic to latex.", "latex"),
        ("否认药物过敏史（青霉素除外）。", "青霉素"),
        ("过敏史：无，青霉素除外。", "青霉素"),
        ("除了青霉素，无药物过敏史", "青霉素"),
        ("青霉素以外无药物过敏史", "青霉素"),
        ("除青霉素外，对其他药物无过敏", "青霉素"),
        ("除磺胺外还对青霉素过敏", "磺胺|青霉素"),
        ("No drug allergies, with the exception of penicillin.", "penicillin"),
        ("No allergies but penicillin.", "penicillin"),
        ("Apart from penicillin, she has no known allergies.", "penicillin"),
        ("Allergies: none except codeine", "codeine"),
        ("过敏史：青霉素（+），磺胺（-）", "青霉素"),
        ("药物过敏史：□无 ☑有 青霉素", "青霉素"),
        ("药物过敏史：无□ 有√（青霉素）", "青霉素"),
        ("Allergies: ☐ No ☑ Yes: penicillin", "penicillin"),
        ("过敏史：有", "有"),
    ],
)
def test_listed_allergens(text, allergens):
    assert said(text) == allergens.split("|")


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("否认食物、药物过敏史。", "none_known"),
        ("否认食物，药物过敏史。", "none_known"),
        ("否认手术、外伤、输血史，否认药物及食物过敏史，预防接种史不详。", "none_known"),
        ("无外伤及输血史，无过敏史。", "none_known"),
        ("[过敏史] 无", "none_known"),
        ("过敏史：无已知过敏", "none_known"),
        ("既往体健，否认手术史、外伤史、输血史、药物过敏史。", "no_drug_allergy"),
        ("否认家族遗传病史，否认药物过敏史。", "no_drug_allergy"),
        ("否认有药物过敏史", "no_drug_allergy"),
        ("药物过敏史：未发现", "no_drug_allergy"),
        ("NKDA", "no_drug_allergy"),
        ("NKDA, no meds except aspirin.", "no_drug_allergy"),
        ("NKDA, but takes aspirin.", "no_drug_allergy"),
        ("除高血压外无其他病史，否认药物过敏史。", "no_drug_allergy"),
        ("过敏史：☑无 □有", "none_known"),
        ("Allergies\nNKDA\nMedications\nmetformin", "no_drug_allergy"),
        ("He has no known medicine allergies.", "no_drug_allergy"),
        ("Allergies: None known to medications.", "no_drug_allergy"),
        ("Allergies: none.", "none_known"),
        ("# Allergies\nNo Known Allergies.\n\n# Medications\naspirin", "none_known"),
        ("She denies any food or drug allergies.", "none_known"),
        ("过敏史：患者意识不清，无法询问。", "unable_to_ask"),
        ("患者昏迷，药物过敏史不详。", "unable_to_ask"),
        ("无法询问过敏史。", "unable_to_ask"),
        ("Allergies: unable to obtain, patient intubated", "unable_to_ask"),
        ("Unable to verify allergies.", "unable_to_ask"),
    ],
)
def test_denied_and_unasked(text, category):
    assert said(text) == [category]


@pytest.mark.parametrize(
    "text",
    [
        "既往有过敏性鼻炎、过敏性紫癜病史。",
        "予地塞米松抗过敏治疗。",
        "输液后无过敏反应。",
        "术中未见过敏。",
        "双下肢痛觉过敏。",
        "女儿对头孢类药物过敏。",
        "患者母亲有青霉素过敏史。",
        "家族史：父亲已故。一妹对青霉素过敏。",
        "已告知可能出现造影剂过敏、出血、感染等风险。",
        "手术风险：出血，麻醉药物过敏，感染。",
        "可能发生的并发症如下：\n1. 出血；\n2. 造影剂过敏；",
        "冠状动脉造影知情同意书\n1. 造影剂过敏\n2. 过敏反应",
        "对本品或青霉素过敏者禁用。",
        "如对青霉素过敏，请告知医生。",
        "用药前询问有无青霉素过敏史。",
        "否认青霉素过敏史。",
        "否认青霉素类药物过敏史。",
        "对头孢不过敏。",
        "已排除青霉素过敏。",
        "青霉素皮试阳性者禁用。",
        "过敏史：□无 □有",
        "NKDA, but had hives with amoxicillin.",
        "青霉素皮试阴性。",
        "否认食物过敏史。",
        "过敏史：\n个人史：无",
        "过敏史：见入院记录",
        "Claritin for allergic rhinitis and seasonal allergies.",
        "Patient denies history of seasonal allergies.",
        "No allergy symptoms, such as sneezing.",
        "He is not allergic to penicillin.",
        "No allergy to contrast.",
        "Her mother is allergic to penicillin.",
        "Family history: penicillin allergy.",
        "Risks include bleeding, infection and allergic reaction to contrast.",
        "Do not take this if you are allergic to aspirin.",
        "Allergies: see chart",
        "Allergies:\nMedications: aspirin",
        "PAST MEDICAL HISTORY\n- Asthma\n- Allergies\n- Hypertension",
    ],
)
def test_what_says_nothing_of_this_patients_allergies(text):
    assert said(text) == []


@pytest.mark.parametrize(
    ("text", "reaction"),
    [
        ("Allergies: penicillin (rash, hives)", "rash, hives"),
        ("Allergies: penicillin - anaphylaxis", "anaphylaxis"),
        ("青霉素过敏（皮疹）。", "皮疹"),
        ("对青霉素过敏，表现为全身皮疹。", "表现为全身皮疹"),
        ("过敏史：青霉素（皮疹）", "皮疹"),
    ],
)
def test_the_reaction_is_kept(text, reaction):
    assert [each.reaction for each in allergy_statements(text)] == [reaction]


@pytest.mark.parametrize(
    "text",
    [
        "可疑青霉素过敏。",
        "不能排除青霉素过敏。",
        "青霉素皮试阳性。",
        "青霉素皮试呈弱阳性。",
        "Possible penicillin allergy.",
    ],
)
def test_a_doubt_is_kept(text):
    assert [each.status for each in allergy_statements(text)] == [Status.SUSPECTED]


def test_the_span_is_the_sentence_as_written():
    text = "高血压５年。对青霉素过敏，避免使用。否认手术史。"
    ((start, end),) = [each.span for each in allergy_statements(text)]
    assert text[start:end] == "对青霉素过敏，避免使用。"


PIECES = "过敏 史 否认 无 对 青霉素 药物 ： ， 、 。 （ ） \n"
PIECES += " 除 外 Allergies: allergic to no NKDA ( ) , İ 1."


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(" "), " "]), max_size=14).map("".join))
def test_every_statement_quotes_its_own_sentence(text):
    for each in allergy_statements(text):
        assert each.name
        assert each.name in text[slice(*each.span)]


@pytest.mark.parametrize(
    "question",
    [
        "[doctor] are you allergic to any medications ?",
        "Doctor: Do you have any allergies to penicillin",
        "Is she allergic to aspirin?",
        "Doctor: Any allergies to latex?",
        "医生：有没有青霉素过敏？",
        "您对头孢过敏吗？",
    ],
)
def test_a_question_states_no_allergy(question):
    assert allergy_statements(question) == []
