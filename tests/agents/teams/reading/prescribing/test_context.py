from datetime import date

import pytest

from agents.teams.reading.prescribing import context_of, orders_of
from agents.teams.reading.prescribing.kidney import kidneys_of
from tests.agents.teams.charts import chart_of

WOMAN = {"patient": "F", "category": "female", "at": "1994-01-01"}
VISIT = {"encounter": "Clinic", "category": "outpatient", "status": "active", "at": "2026-03-08"}
TODAY = {"at": "2026-03-08 09:00"}


def context(*facts):
    return context_of(chart_of(WOMAN, VISIT, *facts))


def note(text, **more):
    return {"note": "门诊病历", "category": "outpatient", "text": text} | TODAY | more


def creatinine(value, **more):
    return {"observation": "Creatinine", "quantity": value} | TODAY | more


def test_silence_is_unknown():
    bare = context()
    assert [bare.allergies, bare.pregnant, bare.egfr, bare.diagnoses, bare.weight_kg] == [None] * 5
    assert context({"allergy": "?", "category": "unable_to_ask"}).allergies is None
    assert context({"allergy": "None", "category": "none_known"}).allergies == ()


@pytest.mark.parametrize("value", ["1.0 mg/dL", "88.4 umol/L", "88.4 μmol/L"])
@pytest.mark.parametrize("weight", ["60 kg", "132.3 [lb_av]", "120 斤"])
def test_kidney_function_in_any_unit(value, weight):
    found = context(creatinine(value), {"observation": "Weight", "quantity": weight} | TODAY)
    assert (found.egfr.value, float(found.crcl.value)) == (77, 76.5)
    assert (found.egfr.at, found.egfr.source.id) == (date(2026, 3, 8), "f2")


def test_neither_urine_nor_an_older_value_stands_in_for_the_serum_creatinine():
    assert context(creatinine("80 mg/dL", site="Urine")).egfr is None
    assert context(creatinine("1 mg/dL", at="2026-03-01"), creatinine("400")).egfr is None


@pytest.mark.parametrize(
    ("fact", "holds"),
    [
        (creatinine("1 mg/dL", at="2026-03-07 09:00"), False),
        ({"procedure": "Hemodialysis", "at": "2026-03-06"}, False),
        (note("维持性血液透析3年。"), False),
        ({"procedure": "Hemodialysis", "at": "2025-03-06"}, True),
        (note("必要时行血液透析。"), True),
    ],
)
def test_a_figure_that_cannot_be_relied_on_holds_for_no_date(fact, holds):
    assert (context(creatinine("3 mg/dL"), fact).egfr.at is not None) is holds


@pytest.mark.parametrize(
    ("fact", "pregnant", "weeks"),
    [
        (note("孕32周产检。"), True, 32),
        (note("孕12周。", at="2026-02-08 09:00", **{"in": "earlier"}), True, 16),
        (note("She is 14 weeks pregnant."), True, 14),
        ({"condition": "Normal pregnancy"} | TODAY, True, None),
        ({"observation": "尿妊娠试验", "text": "阴性"} | TODAY, False, None),
        (note("否认妊娠。"), False, None),
        (note("否认妊娠。", at="2025-12-01 09:00", **{"in": "earlier"}), None, None),
        (note("孕30周。", at="2025-03-08 09:00", **{"in": "earlier"}), None, None),
        (note("婚育史：2020年孕39周顺产一子。"), None, None),
        (note("孕妇禁用本品。"), None, None),
    ],
)
def test_pregnancy(fact, pregnant, weeks):
    found = context(fact)
    assert (found.pregnant and found.pregnant.value) is pregnant
    assert (found.gestation_weeks and found.gestation_weeks.value) == weeks


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        (note("青霉素皮试阴性。"), [("penicillin", False)]),
        (
            note("青霉素皮试（+），头孢唑林皮试（-）。"),
            [("penicillin", True), ("cefazolin", False)],
        ),
        ({"observation": "Penicillin skin test", "text": "Positive"}, [("penicillin", True)]),
        (note("青霉素皮试阴性后使用。"), []),
        (note("既往青霉素皮试阴性。"), []),
    ],
)
def test_skin_tests(fact, expected):
    assert [(test.drug, test.is_positive) for test in context(fact).skin_tests] == expected


def test_the_orders_in_force_and_a_formula_herb_by_herb():
    chart = chart_of(
        *(WOMAN, VISIT, note("方药：制附子20g（先煎）　桂枝、白芍各10g\n某某草15g　大枣5枚")),
        {"medicine": "中药饮片"} | TODAY,
        {"medicine": "Clonazepam", "quantity": "1 mg", "text": "0.5mg Tablet", "status": "pending"},
        {"medicine": "Aspirin", "status": "stopped"},
        {"medicine": "Warfarin", "category": "home"},
    )
    assert [(entry.order.text, entry.is_prescribed) for entry in orders_of(chart)] == [
        ("Clonazepam 1 mg", True),
        *(
            (herb, True)
            for herb in ("制附子 20g", "桂枝 10g", "白芍 10g", "某某草 15g", "大枣 5枚")
        ),
        ("Warfarin", False),
    ]


@pytest.mark.parametrize("words", ["Not pregnant", "非妊娠期", "非孕妇", "无早孕"])
def test_a_denial_of_pregnancy_is_none_in_a_list_or_a_note(words):
    assert context({"condition": words} | TODAY).pregnant.value is False
    assert context(note(words)).pregnant.value is False


def test_the_mothers_pregnancy_and_breastfeeding_are_not_the_babys():
    baby, told = WOMAN | {"at": "2026-03-01"}, note("孕39周，剖宫产娩出。继续母乳喂养。")
    found = context_of(chart_of(baby, VISIT, told))
    assert (found.pregnant.value, found.breastfeeding.value) == (False, False)


@pytest.mark.parametrize(
    ("written", "is_on_it"),
    [
        ({"condition": "CKD 5, not on dialysis"}, False),
        ({"condition": "Predialysis CKD"}, False),
        ({"condition": "慢性肾脏病5期（未行透析）"}, False),
        ({"procedure": "经右颈内静脉血液透析导管置入术"} | TODAY, False),
        ({"condition": "ESRD on hemodialysis via AV fistula"}, True),
        (note("维持性血液透析，左前臂内瘘通畅。"), True),
    ],
)
def test_dialysis_is_neither_its_denial_nor_its_access(written, is_on_it):
    assert bool(kidneys_of(chart_of(WOMAN, VISIT, written)).dialysis) is is_on_it
