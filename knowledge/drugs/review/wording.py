"""The names of checks, grades, states and measures, in both languages."""

from collections.abc import Iterable
from fractions import Fraction

from knowledge.drugs.review.values import Escalation, State, WriteState
from knowledge.drugs.rules import Check, Measure, Need, Severity
from knowledge.facts import Text
from knowledge.terms.table import concepts

CHECKS = {
    Check.INTERACTION: Text("相互作用", "interaction"),
    Check.HERB_PAIR: Text("中药配伍禁忌", "herb pair"),
    Check.DUPLICATION: Text("重复用药", "duplication"),
    Check.ALLERGY: Text("过敏与交叉过敏", "allergy"),
    Check.DOSE: Text("用法用量", "dose and frequency"),
    Check.RENAL: Text("肾功能", "kidney function"),
    Check.PREGNANCY: Text("妊娠与哺乳", "pregnancy and breastfeeding"),
    Check.AGE: Text("年龄与性别", "age and sex"),
    Check.CONTRAINDICATION: Text("禁忌证", "contraindicated diagnosis"),
    Check.SKIN_TEST: Text("皮试", "skin test"),
    Check.INFUSION: Text("溶媒与滴速", "diluent and rate"),
    Check.PRESCRIBER: Text("处方权限", "prescriber's rights"),
    Check.HOSPITAL_POLICY: Text("本院目录与限制用药", "formulary and restrictions"),
}
SEVERITIES = {
    Severity.CONTRAINDICATED: Text("禁忌", "contraindicated"),
    Severity.MAJOR: Text("严重", "major"),
    Severity.MODERATE: Text("中度", "moderate"),
    Severity.UNKNOWN: Text("未分级", "ungraded"),
    Severity.MINOR: Text("提示", "advisory"),
}
STATES = {
    State.FINDING: Text("发现问题", "Finding"),
    State.NORMALIZATION_FAILED: Text(
        "药品未能识别，需人工确认", "A name could not be read and must be confirmed"
    ),
    State.PATIENT_CONTEXT_MISSING: Text("患者信息不足", "Patient details are missing"),
    State.VERSION_STALE: Text("知识版本需确认", "The knowledge version must be confirmed"),
    State.DB_NOT_COVERED: Text(
        "当前知识库未覆盖该查询范围", "The knowledge base does not cover this"
    ),
    State.LOCAL_RULE_MISSING: Text("缺少本院规则依据", "The hospital's rules are missing"),
    State.NOT_IN_SCOPE: Text("未提供，未审核", "Not given, so not checked"),
    State.NO_KNOWN_EVIDENCE: Text(
        "当前来源和版本内未见明确证据", "No known evidence within the current sources and versions"
    ),
}
WRITE_STATES = {
    WriteState.DRAFT: Text("草稿", "Draft"),
    WriteState.PENDING_REVIEW: Text("待药师复核", "Pending review"),
    WriteState.ESCALATED: Text("待药师查证", "For a pharmacist to look up"),
}
ACTIONS = {
    Escalation.SENIOR: Text(
        "须由药师自行查证后复核。", "A pharmacist must look it up and review it."
    ),
    Escalation.PHARMACIST: Text("须由药师复核。", "A pharmacist must review it."),
    Escalation.COMPLETE_CONTEXT: Text(
        "补全之前，相关判断仅为草稿。", "Until those are given, this is only a draft."
    ),
    Escalation.NONE: Text("仍须药师审核签名。", "A pharmacist must still sign it."),
}
NEEDS = {
    Need.AGE: Text("年龄", "age"),
    Need.SEX: Text("性别", "sex"),
    Need.WEIGHT: Text("近期体重", "a recent weight"),
    Need.KIDNEY: Text("近期肾功能", "recent kidney function"),
    Need.PREGNANCY: Text("妊娠状态或孕周", "pregnancy status or weeks"),
    Need.ALLERGIES: Text("过敏史", "allergy status"),
    Need.BREASTFEEDING: Text("哺乳状态", "breastfeeding status"),
    Need.DIAGNOSES: Text("诊断", "diagnoses"),
    Need.PRESCRIBER: Text("处方医师的权限或科室", "the prescriber's rights or department"),
    Need.SETTING: Text("就诊类型", "the kind of visit"),
    Need.DOSE: Text("可换算的用法用量", "a dosage that can be computed"),
    Need.INFUSION: Text("溶媒或滴速", "diluent or rate"),
}
_MEASURES = {
    Measure.AGE: Text("{}岁", "age {}"),
    Measure.WEIGHT: Text("体重{} kg", "weight {} kg"),
    Measure.EGFR: Text("eGFR {} mL/min/1.73m²", "eGFR {} mL/min/1.73m²"),
    Measure.CRCL: Text("肌酐清除率{} mL/min", "creatinine clearance {} mL/min"),
    Measure.GESTATION: Text("孕{}周", "{} weeks pregnant"),
    Measure.TIMES_A_DAY: Text("每日{}次", "{} times a day"),
    Measure.DAYS: Text("{}天", "{} days"),
    Measure.MINUTES: Text("输注{}分钟", "over {} minutes"),
    Measure.DOSE: Text("单次{}", "{} a dose"),
    Measure.DAILY_DOSE: Text("每日共{}", "{} a day in all"),
    Measure.WEEKLY_DOSE: Text("每周共{}", "{} a week in all"),
    Measure.CONCENTRATION: Text("浓度{}", "concentration {}"),
    Measure.RATE: Text("速度{}", "rate {}"),
    Measure.ALLERGY: Text("过敏史：{}", "allergy: {}"),
    Measure.TAKING: Text("合用{}", "with {}"),
}
_WORDS = {
    "sex female": Text("女", "female"),
    "sex male": Text("男", "male"),
    "pregnant yes": Text("妊娠", "pregnant"),
    "pregnant no": Text("未妊娠", "not pregnant"),
    "breastfeeding yes": Text("哺乳期", "breastfeeding"),
    "breastfeeding no": Text("未哺乳", "not breastfeeding"),
    "skin_test negative": Text("皮试阴性", "skin test negative"),
    "skin_test positive": Text("皮试阳性", "skin test positive"),
    "skin_test none": Text("缺皮试结果", "skin test not recorded"),
    "setting outpatient": Text("门诊", "outpatient"),
    "setting emergency": Text("急诊", "emergency"),
    "setting inpatient": Text("住院", "inpatient"),
}


def joined(texts: Iterable[Text], zh: str = "、", en: str = ", ") -> Text:
    """Each once."""
    distinct = {(text.zh, text.en): text for text in texts}.values()
    return Text(zh.join([t.zh for t in distinct]), en.join([t.en for t in distinct]))


def filled(pattern: Text, *texts: Text) -> Text:
    zh, en = [text.zh for text in texts], [text.en for text in texts]
    return Text(pattern.zh.format(*zh), pattern.en.format(*en))


def measured(measure: Measure, low: Fraction, high: Fraction | None, unit: str) -> Text:
    number = f"{float(low):.3f}".rstrip("0").rstrip(".")
    value = f"{'' if low == high else '≥'}{number} {unit}".strip()
    return filled(_MEASURES[measure], Text(value, value))


def said(measure: Measure, word: str) -> Text:
    concept = None if measure in (Measure.DIAGNOSIS, Measure.ALLERGY) else concepts().get(word)
    name = _WORDS.get(f"{measure} {word}") or (concept.name if concept else Text(word, word))
    return filled(_MEASURES.get(measure, Text("{}", "{}")), name)
