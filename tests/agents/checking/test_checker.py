import pytest

from agents.checking.checker import (
    MAX_CLAIM_LENGTH,
    MAX_REASONS,
    MAX_SOURCES,
    MAX_SOURCES_LENGTH,
    Verdict,
    check,
)
from tests.agents.checking.labelled import EXPECTED, FILES, pairs_in

POTASSIUM = "血钾：2026-12-28 3.1 mmol/L（偏低）→ 2026-12-30 4.0 mmol/L。"
FUROSEMIDE = "Furosemide 40 mg IV twice daily, 2026-12-28 to 2026-12-30, stopped."


def codes(claim, sources, **options):
    return [reason.code for reason in check(claim, sources, **options).reasons]


@pytest.mark.parametrize("mark", EXPECTED)
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_labelled_pairs(path, mark):
    pairs = [pair for pair in pairs_in(path) if pair.mark == mark]
    assert pairs or mark in "?!"
    assert [(p.claim, p.judge()) for p in pairs if not p.is_judged_rightly()] == []


def test_a_right_value_under_the_wrong_citation_is_caught():
    low, high = "血钾 3.1 mmol/L（偏低）。", "血钾 5.8 mmol/L（偏高）。"
    assert check("血钾3.1 mmol/L。", [low]).verdict is Verdict.SUPPORTED
    assert codes("血钾3.1 mmol/L。", [high]) == ["number"]


@pytest.mark.parametrize(
    ("claim", "source", "code", "words"),
    [
        ("血钾３.２ mmol/L。", POTASSIUM, "number", "３.２ mmol/L"),
        ("血钾3.1 mg/dL。", POTASSIUM, "unit", "3.1 mg/dL"),
        ("12月30日血钾3.1 mmol/L。", POTASSIUM, "date", "3.1 mmol/L"),
        ("Torasemide 40 was stopped.", "Furosemide 40 was stopped.", "drug", "Torasemide"),
        ("He had zorbamycin and furosemide.", FUROSEMIDE, "word", "zorbamycin"),
        ("予呋塞米及佐巴霉素。", FUROSEMIDE, "word", "佐巴霉素"),
        ("He takes furosemide.", FUROSEMIDE, "status", "furosemide"),
        ("患者有胸痛。", "无发热、胸痛。", "negation", "胸痛"),
        ("诊断为肺炎。", "肺炎待排。", "certainty", "肺炎"),
        ("患者有哮喘。", "母亲有哮喘。", "person", "哮喘"),
        ("Potassium was 131.", "Potassium 4, sodium 131.", "owner", "131"),
        ("土茯苓15g。", "茯苓15g 土茯苓20g。", "owner", "15g"),
        ("腰椎T值-2.9。", "腰椎T值-3.2，股骨颈T值-2.9。", "pairing", "-2.9"),
        ("K 4 (3 May) → 3 (3 May).", "K 3 (3 May) → 4 (3 May).", "trend", "3"),
        ("手术已签字。", "已行手术。", "attestation", "签字"),
    ],
)
@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_reason_names_the_words_and_points_at_them(claim, source, code, words, language):
    reason = check(claim, [source], language=language).reasons[0]
    assert (reason.code, claim[slice(*reason.span)]) == (code, words)
    assert f"“{words}”" in reason.text
    assert reason.text.endswith("。" if language == "zh" else ".")


@pytest.mark.parametrize("sources", [[], [""], [" \n"]])
def test_nothing_is_supported_without_a_source(sources):
    assert codes("建议复查血钾。", sources, judgement=True) == ["no_sources"]


@pytest.mark.parametrize("claim", ["", " ", "。", "...", "的了的。", "患者。", "3.1", "The the."])
@pytest.mark.parametrize("judgement", [False, True])
def test_a_claim_must_say_something(claim, judgement):
    assert codes(claim, [POTASSIUM], judgement=judgement) == ["empty"]


def test_an_opinion_passes_only_where_one_is_asked_for():
    advice = "建议1周后复查血钾。"
    assert check(advice, [POTASSIUM]).verdict is Verdict.UNSUPPORTED
    assert check(advice, [POTASSIUM], judgement=True).verdict is Verdict.INFERENCE
    assert check("血钾偏低。", [POTASSIUM], judgement=True).verdict is Verdict.SUPPORTED


@pytest.mark.parametrize(
    ("claim", "sources"),
    [
        ("血" * (MAX_CLAIM_LENGTH + 1), [POTASSIUM]),
        ("血钾偏低。", [POTASSIUM] * (MAX_SOURCES + 1)),
        ("血钾偏低。", ["血" * (MAX_SOURCES_LENGTH + 1)]),
        ("，".join(f"血钾{n}" for n in range(200)), ["血钾，" * 400]),
    ],
    ids=["claim", "count", "length", "comparisons"],
)
def test_input_past_a_limit_is_refused(claim, sources):
    assert codes(claim, sources) == ["too_long"]


def test_reasons_are_few():
    claim = "，".join(f"血钾{n}.5 mmol/L" for n in range(30))
    assert len(check(claim, [POTASSIUM]).reasons) == MAX_REASONS


@pytest.mark.parametrize(
    ("claim", "source", "words"),
    [
        ("血钾3.4 mmol/L。", "血钠135 mmol/L，血钾3.1 mmol/L。", "3.1 mmol/L"),
        ("Aspirin 100 g.", "Aspirin 100 mg daily.", "100 mg"),
        ("He took torasemide 40 mg.", FUROSEMIDE, "Furosemide"),
        ("患者有胸痛。", "无发热、胸痛。", "胸痛"),
        ("左肾结石。", "右肾结石。", "右"),
        ("CT showed gallstones.", "CT: fatty liver. Ultrasound: gallstones.", "Ultrasound"),
        ("Potassium was high.", "Hypokalaemia.", None),
        ("He had zorbamycin and furosemide.", FUROSEMIDE, None),
    ],
)
def test_a_reason_points_at_the_source_words_that_it_disagrees_with(claim, source, words):
    sources = ["Seen on the ward.", source]
    reason = check(claim, sources).reasons[0]
    found = reason.source_span and sources[reason.source][slice(*reason.source_span)]
    assert found == words
