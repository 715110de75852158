import pytest

from knowledge.text.mentions import mentions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("否认高血压、糖尿病病史，对青霉素过敏。", "-hypertension -diabetes penicillin"),
        ("无发热，咳嗽3天。", "-fever cough"),
        ("无发热，咳嗽、咳痰。", "-fever ?cough ?sputum"),
        ("并非无发热。", "fever"),
        ("He no longer takes warfarin.", "-warfarin"),
        ("She is not yet taking aspirin.", "-aspirin"),
        ("Denies having fever or having a cough.", "-fever -cough"),
        ("未见出血但有水肿。", "-bleeding oedema"),
        ("无痛性血尿，不规则发热。", "haematuria fever"),
        ("无明显诱因出现胸痛。", "chest_pain"),
        ("不除外肺栓塞。", "?pulmonary_embolism"),
        ("肺栓塞已排除。反跳痛（-）。", "-pulmonary_embolism -rebound_tenderness"),
        ("高血压20年，未治疗。", "hypertension"),
        ("青霉素过敏（摘自病历，未经确认）。", "penicillin"),
        ("予氯化钾、肝素钠，复查血钾。", "potassium_chloride heparin potassium"),
        ("Denies fever, chills, or cough but has nausea.", "-fever -chills -cough nausea"),
        ("No bleeding on warfarin.", "-bleeding warfarin"),
        ("No fever, CT showed a mass.", "-fever ct mass"),
        ("An effusion was not seen on CT.", "-effusion ct"),
        ("Pneumonia cannot be excluded.", "?pneumonia"),
        ("Family history:\nDiabetes.\n\nAsthma.", "?diabetes asthma"),
        ("如出现胸痛，及时就医。", "?chest_pain"),
        ("K 3.1, Na 131, vitamin K 5 mg, T wave, na", "potassium sodium vitamin_k"),
    ],
)
def test_what_is_denied_and_what_is_unsure(text, expected):
    marks = [
        ("-" if m.negated else "" if m.affirmed else "?", m.concept.id) for m in mentions(text)
    ]
    assert " ".join(map("".join, marks)) == expected


def test_spans_are_in_the_original_text():
    text = "好转。 複查ＨｂＡ１ｃ及血鉀。"
    assert [text[slice(*mention.span)] for mention in mentions(text)] == ["ＨｂＡ１ｃ", "血鉀"]


def test_a_temperature_may_touch_its_letter():
    assert [mention.concept.id for mention in mentions("T37.8℃")] == ["temperature"]


@pytest.mark.parametrize(
    ("names", "is_theirs"),
    [
        ("B淋巴母细胞性白血病|家族性高胆固醇血症|急性无黄疸型乙型肝炎|肾上腺无功能腺瘤", True),
        ("脑动脉未特指的闭塞或狭窄引起的脑梗死|未经治疗的高血压|未定型结肠炎", True),
        ("Asymptomatic heart failure|未破裂颅内动脉瘤|无法切除的胰腺癌|非创伤性颅内出血", True),
        ("uncomplicated acute appendicitis|anicteric hepatitis", True),
        ("有家族性高血压病史|其母患白血病|无黄疸", False),
    ],
)
def test_a_part_of_a_diseases_name_is_no_cue(names, is_theirs):
    for name in names.split("|"):
        assert mentions(name)[-1].affirmed == is_theirs, name
