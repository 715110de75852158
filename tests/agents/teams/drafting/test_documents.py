"""What holds for every document of the team, in each of its variants."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

from agents.runs.parts import parts_of
from agents.teams.drafts import draft
from agents.teams.reading.dictation import sort
from agents.teams.shipped import TEAMS
from knowledge.facts import Facts
from knowledge.records.contents import Filling, contents_of
from knowledge.records.rules import Need
from knowledge.records.shipped import shipped_rules
from tests.agents.teams.charts import HERE, facts_of, moment
from tests.agents.teams.promises import assert_sound
from tests.agents.teams.reading.test_dictation import SPEECH

[MEMBERS] = next(team.stages for team in TEAMS if team.slug == "drafting")
DOCUMENTS = {
    each.files_as: each
    for assistant in MEMBERS
    for each in [assistant.variant(v.name) for v in assistant.variants] or [assistant]
}
STAY = [
    {"patient": "冯某", "at": "1960-01-01"},
    {"encounter": "外科住院", "status": "active", "at": "2026-03-05 09:00"},
    {"condition": "胆囊结石"},
    {"procedure": "胆囊切除术", "category": "surgery", "at": "2026-03-08 08:00"},
    {"note": "病程", "at": "2026-03-07 09:00", "text": "查体：腹软。考虑胆囊炎。继续抗感染。"},
]
ONLY_DICTATED = {
    "admission": ["examination", "specialty"],
    "progress": ["examination"],
    "round": ["added", "basis", "differential", "analysis", "plan"],
    "consultation": ["examination", "opinion"],
    "operative": ["after", "steps", "events"],
    "rescue": ["change", "rescuers"],
    "death": ["cause"],
}


def drafted(assistant, facts, language="zh"):
    return draft(assistant, Facts(facts, encounter=HERE), language, moment("2026-03-08 10:00").time)


@settings(max_examples=15)
@given(SPEECH)
def test_every_document_quotes_each_dictated_passage_once(text):
    facts = facts_of([*STAY, {"note": "口述", "category": "dictation", "text": text}])
    for kind, assistant in DOCUMENTS.items():
        written = drafted(assistant, facts)

        assert_sound(assistant, facts, written)
        cited = (
            s
            for field in assistant.fields
            for said in written.statements[field.name]
            for s in said.sources
        )
        spans = [source.span for source in cited if replace(source, span=None) == facts[-1].source]
        for start, end in (passage.span for passage in sort(facts[-1])):
            assert (
                sum(a <= start and end <= b for a, b in spans) == 1 or text[start:end] == "全身麻醉"
            ), kind


@pytest.mark.parametrize("kind", ONLY_DICTATED)
def test_what_nobody_dictated_is_an_empty_slot_that_no_model_is_asked_to_fill(kind):
    assistant = DOCUMENTS[kind]

    written = drafted(assistant, facts_of(STAY))

    asked = {part.field for part in parts_of(assistant, written, "zh")}
    for field in (field for field in assistant.fields if field.name in ONLY_DICTATED[kind]):
        assert field.slot
        assert written.gaps[field.name]
        assert written.statements[field.name] == []
        assert field.name not in asked


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("kind", DOCUMENTS)
def test_with_its_slots_filled_it_has_every_section_that_the_rules_require(kind, language):
    assistant, words = DOCUMENTS[kind], {"zh": "已于08:00补写。", "en": "Added at 08:00."}[language]
    stay = {"encounter": "住院", "at": "2026-03-05 09:00", "until": "2026-03-08 09:00"}
    written = drafted(assistant, facts_of([STAY[0], stay]), language)
    bodies = {f: " ".join(s.text for s in written.statements[f.name]) for f in assistant.fields}
    text = "\n".join(f"{field.title[language]}\n{body or words}" for field, body in bodies.items())

    required = [
        section
        for section in shipped_rules()[kind].sections
        if section.need not in (Need.OPTIONAL, Need.WOMEN)
        and (language == "zh" or not section.chinese_only)
    ]
    found = contents_of(text, required)
    assert [
        f.section.name for f in found if f.filling not in (Filling.FILLED, Filling.IN_PROSE)
    ] == []


def test_a_signed_document_lends_its_doctors_words_and_not_what_it_listed_from_the_chart():
    text = "一般情况\n患者男性。\n现病史\n进食后腹痛。\n"
    text += "生命体征\n脉搏 80次/分。\n辅助检查\n超声示结石。"
    note = {"note": "入院记录", "category": "admission", "at": "2026-03-05 10:00", "text": text}
    *stay, signed = facts_of([*STAY[:2], note])
    facts = [*stay, replace(signed, source=replace(signed.source, kind="document"))]

    written = drafted(DOCUMENTS["transfer"], facts)

    assert [s.text for s in written.statements["admission_state"]] == ["进食后腹痛。"]
    assert written.statements["course"] == []


def test_the_daily_note_gives_a_signs_worst_on_both_sides():
    pulses = {"07 14:00": 140, "08 02:00": 38, "08 08:00": 76}
    taken = (
        {"observation": "心率", "category": "vital", "quantity": f"{n} /min", "at": f"2026-03-{at}"}
        for at, n in pulses.items()
    )
    _latest, worst = drafted(DOCUMENTS["progress"], facts_of([*STAY, *taken])).statements["vitals"]
    assert worst.text == "近24小时最高心率 140次/分；最低心率 38次/分。"


@pytest.mark.parametrize("words", ["否认青霉素过敏。", "No allergy to penicillin."])
def test_an_allergy_that_is_denied_by_name_is_still_listed_and_the_conflict_raised(words):
    spoken = {"note": "", "category": "dictation", "text": words}
    written = drafted(DOCUMENTS["admission"], facts_of([*STAY, {"allergy": "青霉素"}, spoken]))
    assert written.statements["allergies"][-1].text == "病历另有记录：青霉素过敏。"
    assert "allergy_conflict" in [finding.kind for finding in written.findings]


def test_insulin_on_hold_is_none_to_go_home_on():
    held = {"medicine": "甘精胰岛素", "category": "discharge", "status": "held"}
    written = drafted(DOCUMENTS["discharge"], facts_of([*STAY, {"condition": "1型糖尿病"}, held]))
    assert "no_insulin" in [finding.kind for finding in written.findings]
