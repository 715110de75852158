import pytest

from agents.checking.omissions import Essential, Topic, omissions
from governance.sources import Source

CITED = (Source("allergy", "a", 1),)


def essential(topic, name, *concepts, values=()):
    return Essential(
        topic=topic, words=name, name=name, concepts=concepts, values=values, sources=CITED
    )


AMOXICILLIN = essential(Topic.ALLERGY, "阿莫西林", "amoxicillin")
POTASSIUM = essential(Topic.CRITICAL, "血钾", "potassium", values=(6.84,))
WARFARIN = essential(Topic.STOPPED, "warfarin", "warfarin")
CULTURE = essential(Topic.PENDING, "血培养", "blood_culture")


@pytest.mark.parametrize(
    ("fact", "title", "text", "is_told"),
    [
        (AMOXICILLIN, "过敏史", "阿莫西林（皮疹，未经确认）", True),
        (AMOXICILLIN, "History", "She is allergic to Amoxicillin, but not to latex.", True),
        (AMOXICILLIN, "既往史", "無高血壓，對阿莫西林過敏。", True),
        (AMOXICILLIN, "诊疗经过", "予阿莫西林抗感染。", False),
        (AMOXICILLIN, "诊疗经过", "予阿莫西林抗感染。海鲜过敏。", False),
        (AMOXICILLIN, "过敏史", "否认阿莫西林过敏。", False),
        (AMOXICILLIN, "Allergies", "No known drug allergies.", False),
        (AMOXICILLIN, "诊疗经过", "因头孢菌素过敏，予阿莫西林抗感染。", False),
        (AMOXICILLIN, "Course", "She is allergic to latex, and was given amoxicillin.", False),
        (AMOXICILLIN, "Allergies", "Allergic to latex, not to amoxicillin.", False),
        (AMOXICILLIN, "既往史", "海鲜过敏，否认阿莫西林过敏。", False),
        (AMOXICILLIN, "History", "Allergies: latex (rash), amoxicillin (not confirmed).", True),
        (AMOXICILLIN, "Allergies", "Latex, amoxicillin when given by mouth.", True),
        (AMOXICILLIN, "诊疗经过", "曾予阿莫西林，因阿莫西林过敏停用。", True),
        (POTASSIUM, "诊疗经过", "复查血钾，无危急值。", False),
        (POTASSIUM, "Results", "Glucose was critical, potassium normal.", False),
        (POTASSIUM, "Results", "Potassium 6.8 mmol/L, now normal and not critical.", True),
        (POTASSIUM, "Results", "Potassium peaked at 6.8 mmol/L.", True),
        (POTASSIUM, "诊疗经过", "血钾曾达危急值。", True),
        (POTASSIUM, "Results", "Potassium 4.1 mmol/L. Glucose 6.8 mmol/L.", False),
        (WARFARIN, "诊疗经过", "因出血停用华法林。", True),
        (WARFARIN, "Medicines", "Coumadin (held, INR 7).", True),
        (WARFARIN, "Stopped medicines", "Warfarin 3 mg daily", True),
        (WARFARIN, "诊疗经过", "停用阿司匹林，继续华法林。", False),
        (WARFARIN, "Course", "Warfarin was not stopped.", False),
        (CULTURE, "Follow-up", "Blood cultures are pending.", True),
        (CULTURE, "待回报结果", "血培养", True),
        (CULTURE, "诊疗经过", "已留取血培养。", False),
        (CULTURE, "待回报结果", "", False),
        (CULTURE, "诊疗经过", "血培养阴性，尿培养待回报。", False),
        (CULTURE, "诊疗经过", "已留取血培养，结果待回报。", True),
    ],
)
def test_a_fact_is_told_only_where_the_text_says_what_matters_of_it(fact, title, text, is_told):
    assert (not omissions([fact], [(title, text)], "en")) == is_told


def test_a_long_list_is_one_risk_that_counts_the_rest():
    tests = [essential(Topic.PENDING, f"T{n}") for n in range(8)]
    [risk] = omissions(tests, [], "en")
    assert risk.text.endswith("no final result: T0; T1; T2; T3; T4; T5; and 2 more.")
    assert (risk.severity, risk.sources) == ("warning", CITED)
