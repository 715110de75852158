"""Each measure that a rule can ask about: found, not found, or not to be told."""

from datetime import timedelta

import pytest

from governance.sources import Source
from knowledge.drugs.context import Diagnosis, Known, SkinTest
from knowledge.facts import Code
from tests.knowledge.drugs.review.hospital import TODAY, knowing, reviewed, rule

WOMAN = {"sex": "female", "age": 30}
BAG = "+0.9%氯化钠注射液250ml ivgtt"
CODED = Diagnosis("某病", (Code("icd-10", "K25.401"),))
UNDATED = Known(90, None, Source("observation", "1", 1))
LONG_AGO = {**WOMAN, "pregnant": Known(False, TODAY - timedelta(90))}
NOT_PREGNANT = {**WOMAN, "pregnant": False}
ONCE_PREGNANT = {**NOT_PREGNANT, "diagnoses": ["妊娠期糖尿病史"]}
TESTED_SOME_DAY = {"skin_tests": (SkinTest("penicillin", False, None, UNDATED.source),)}
TESTED, LAPSED = (
    {"skin_tests": (SkinTest("penicillin", False, TODAY - timedelta(days)),)} for days in (3, 4)
)
CASES = [
    ("paracetamol", "daily_dose > 4 g", ["对乙酰氨基酚片 1000mg q4h"], {}, True),
    ("paracetamol", "daily_dose > 4 g", ["对乙酰氨基酚片 1g qid"], {}, False),
    ("paracetamol", "daily_dose >= 4000 mg", ["对乙酰氨基酚片 1g qid"], {}, True),
    ("paracetamol", "daily_dose > 4 g", ["对乙酰氨基酚片 0.5g*20片 每次3片 tid"], {}, True),
    ("paracetamol", "daily_dose > 4 g", ["泰诺林 1g tid", "paracetamol 1 g iv bid"], {}, True),
    ("paracetamol", "daily_dose > 4 g", ["对乙酰氨基酚片 每次5g"], {}, True),
    ("paracetamol", "daily_dose > 4 g", ["对乙酰氨基酚片 1g prn"], {}, "dose"),
    ("paracetamol", "daily_dose > 4 g", ["对乙酰氨基酚片 2片 qid"], {}, "dose"),
    ("paracetamol", "daily_dose > 4 g", ["对乙酰氨基酚片 1g qid", "感冒灵 1袋 tid"], {}, "dose"),
    ("paracetamol", "dose > 15 mg/kg", ["对乙酰氨基酚 0.5g"], {"weight_kg": 20}, True),
    ("paracetamol", "dose > 15 mg/kg", ["对乙酰氨基酚 0.3g"], {"weight_kg": 20}, False),
    ("paracetamol", "dose > 15 mg/kg", ["对乙酰氨基酚 0.3g"], {"weight_kg": None}, "weight"),
    ("gentamicin", "dose > 400 mg", ["gentamicin 7 mg/kg iv daily"], {}, True),
    ("gentamicin", "dose > 400 mg", ["庆大霉素 8万单位 im"], {}, "dose"),
    ("levothyroxine", "dose > 300 μg", ["左甲状腺素钠片 50mg qd"], {}, True),
    ("methotrexate", "weekly_dose > 30 mg", ["甲氨蝶呤片 10mg qd"], {}, True),
    ("methotrexate", "weekly_dose > 30 mg", ["甲氨蝶呤片 30mg qw"], {}, False),
    ("methotrexate", "times_a_day >= 1", ["甲氨蝶呤片 10mg qw"], {}, False),
    ("methotrexate", "times_a_day >= 1", ["甲氨蝶呤片 10mg qd 1天"], {}, False),
    ("digoxin", "daily_dose > 0.5 mg", ["地高辛片 2.5mg"], {}, True),
    ("digoxin", "daily_dose > 0.5 mg", ["地高辛片 0.25mg"], {}, "dose"),
    ("zolpidem", "days > 30", ["唑吡坦片 10mg qn 60天"], {}, True),
    ("liquorice_root", "daily_dose > 10 g", ["甘草30g 茯苓15g"], {}, True),
    ("liquorice_root", "daily_dose > 10 g", ["甘草 6g bid"], {}, False),
    ("liquorice_root", "daily_dose > 10 g", ["甘草 6g 每日2剂"], {}, True),
    ("potassium_chloride", "concentration > 3 mg/ml", [f"10%氯化钾注射液10ml{BAG}"], {}, True),
    ("potassium_chloride", "concentration > 3 mg/ml", [f"10%氯化钾注射液5ml{BAG}"], {}, False),
    ("potassium_chloride", "route is intravenous_injection", ["氯化钾 1g 静推"], {}, True),
    ("potassium_chloride", "route is intravenous_injection", ["氯化钾 1g 静滴"], {}, False),
    ("vancomycin", "rate > 10 mg/min", [f"万古霉素 1g{BAG} 500ml/h"], {}, True),
    ("vancomycin", "rate > 10 mg/min", [f"万古霉素 1g{BAG} 40滴/分"], {}, False),
    ("vancomycin", "minutes < 60", [f"万古霉素 1g{BAG} 100滴/分"], {}, True),
    ("vancomycin", "minutes < 60", [f"万古霉素 1g{BAG}"], {}, "infusion"),
    ("amphotericin_b", "diluent is not dextrose", [f"两性霉素B 25mg{BAG}"], {}, True),
    ("metformin", "crcl < 30", ["二甲双胍"], {"egfr": 20}, True),
    ("metformin", "crcl < 30", ["二甲双胍"], {"egfr": 20, "crcl": 35}, False),
    ("metformin", "egfr < 30; age > 80", ["二甲双胍"], {"egfr": None}, False),
    ("metformin", "egfr < 30", ["二甲双胍"], {"egfr": UNDATED}, "kidney_function"),
    ("quinolones", "age < 18", ["左氧氟沙星滴眼液"], {"age": 9}, False),
    ("warfarin", "pregnant is yes", ["华法林"], WOMAN, "pregnancy"),
    ("warfarin", "pregnant is yes", ["华法林"], {"sex": "female", "age": 70}, False),
    ("warfarin", "pregnant is yes", ["华法林"], {**WOMAN, "diagnoses": ["孕12周"]}, True),
    ("warfarin", "pregnant is yes", ["华法林"], LONG_AGO, "pregnancy"),
    ("nsaids", "gestation >= 20", ["布洛芬"], {**WOMAN, "pregnant": True}, "pregnancy"),
    ("nsaids", "gestation >= 20", ["布洛芬"], {**WOMAN, "pregnant": False}, False),
    ("nsaids", "gestation >= 20", ["布洛芬"], LONG_AGO, "pregnancy"),
    ("nsaids", "gestation >= 20", ["布洛芬"], {**NOT_PREGNANT, "gestation_weeks": 24}, True),
    ("warfarin", "pregnant is yes", ["华法林"], {**WOMAN, "diagnoses": ["孕9周，剖宫产史"]}, True),
    ("warfarin", "pregnant is yes", ["华法林"], ONCE_PREGNANT, False),
    ("beta_blockers", "diagnosis is asthma", ["普萘洛尔"], {"diagnoses": ["支气管哮喘"]}, True),
    ("beta_blockers", "diagnosis is asthma", ["普萘洛尔"], {"diagnoses": ["否认哮喘"]}, False),
    ("beta_blockers", "diagnosis is asthma", ["普萘洛尔"], {"diagnoses": ["未控制的哮喘"]}, True),
    ("nsaids", "diagnosis is heart_failure", ["布洛芬"], {"diagnoses": ["无症状心力衰竭"]}, True),
    ("nsaids", "diagnosis is K25-K28", ["布洛芬"], {"diagnoses": [CODED]}, True),
    ("nsaids", "diagnosis is K25-K28", ["布洛芬"], {"diagnoses": ["某某症"]}, "diagnosis"),
    ("propofol", "allergy is 大豆, soy", ["丙泊酚"], {"allergies": ["大豆"]}, True),
    ("penicillins", "skin_test is none", ["阿莫西林"], {}, True),
    ("penicillins", "skin_test is none", ["阿莫西林 0.5g tid 皮试(-)"], {}, False),
    ("penicillins", "skin_test is none", ["阿莫西林 0.5g tid 皮试阴性后使用"], {}, True),
    ("penicillins", "skin_test is none", ["阿莫西林"], TESTED, False),
    ("penicillins", "skin_test is none", ["阿莫西林"], LAPSED, True),
    ("penicillins", "skin_test is none", ["阿莫西林"], TESTED_SOME_DAY, True),
    ("morphine", "right is not narcotic", ["吗啡"], {"rights": []}, True),
    ("morphine", "right is not narcotic", ["吗啡"], {"rights": ["narcotic"]}, False),
    ("morphine", "right is not narcotic", ["吗啡"], {}, "prescriber"),
    ("aspirin", "taking is anticoagulants", ["阿司匹林", "华法林"], {}, True),
]  # fmt: skip


@pytest.mark.parametrize(("drug", "when", "orders", "context", "expected"), CASES)
def test_a_condition_holds_or_does_not_or_names_what_it_lacks(
    drug, when, orders, context, expected
):
    seen = reviewed(orders, knowing(rule("age", drug, when)), **context)
    found = [finding for finding in seen.findings if finding.kind == "age"]
    assert len(found) == (expected is True)
    assert [gap.cause for gap in seen.gaps] == ([expected] if isinstance(expected, str) else [])
