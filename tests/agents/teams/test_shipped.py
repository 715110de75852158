import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.teams.definition import FUNCTIONS
from agents.teams.drafts import draft
from agents.teams.shipped import TEAMS
from knowledge.facts import Facts
from knowledge.text.sections import Topic, sections
from tests.agents.teams.charts import ASSISTANTS, CASES, HERE, facts_of, moment
from tests.agents.teams.promises import assert_sound

LANGUAGES = st.sampled_from(["zh", "en"])
EVERY_FACT = [fact for case in CASES.values() for fact in case["facts"]]
FRAGMENTS = (
    "主诉：|【现病史】|查体:|出院诊断：|出院医嘱：|诊断：|A/P:|Plan:|HPI:|Impression:|1.|2、|(1)|#|-"
    "|；|。|.|？|\n| |\u3000|今日出院|予阿司匹林|停缬沙坦|发热3天|2.5mg|ＢＰ１２０／８０"
    "|hypertension|stop|warfarin|today"
)


def drafted(slug, facts, language, as_of="2026-03-08 10:00", variant=""):
    assistant = ASSISTANTS[slug].variant(variant)
    return draft(assistant, Facts(facts, encounter=HERE), language, moment(as_of).time)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_case(case):
    facts = facts_of(case["facts"])
    chosen = {key: case[key] for key in ("as_of", "variant") if key in case}
    written = drafted(case["assistant"], facts, case["language"], **chosen)

    assert_sound(ASSISTANTS[case["assistant"]].variant(case.get("variant")), facts, written)
    said = {name: [s.text for s in statements] for name, statements in written.statements.items()}
    for field, sentences in case.get("is", {}).items():
        assert said[field] == sentences
    for field, phrases in case.get("has", {}).items():
        assert [p for p in phrases if p not in "\n".join(said[field])] == [], said[field]
    for field, phrases in case.get("lacks", {}).items():
        assert [p for p in phrases if p in "\n".join(said[field])] == []
    assert set(case.get("gaps", [])) <= {g.code for gaps in written.gaps.values() for g in gaps}
    assert {f.kind: f.severity for f in written.findings} == case.get("findings", {})


@pytest.mark.parametrize("slug", ASSISTANTS)
@given(
    written=st.lists(st.sampled_from(EVERY_FACT), max_size=40), language=LANGUAGES, data=st.data()
)
def test_any_chart_gets_a_sound_draft_in_whatever_order_it_is_read(slug, written, language, data):
    facts = list({fact.source: fact for fact in facts_of(written)}.values())

    first = drafted(slug, facts, language)

    assert_sound(ASSISTANTS[slug], facts, first)
    assert drafted(slug, data.draw(st.permutations(facts)), language) == first


@pytest.mark.parametrize("slug", ASSISTANTS)
@given(
    parts=st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=40),
    category=st.sampled_from(["admission", "progress", "discharge", "outpatient"]),
    kind=st.sampled_from(["inpatient", "outpatient"]),
    language=LANGUAGES,
)
def test_a_quote_is_what_its_span_holds(slug, parts, category, kind, language):
    note = {"note": "记录", "category": category, "at": "2026-03-08 09:00", "text": "".join(parts)}
    facts = facts_of([{"encounter": "", "category": kind, "at": "2026-03-08 08:00"}, note])

    assert_sound(ASSISTANTS[slug], facts, drafted(slug, facts, language))


def test_every_function_that_a_shipped_assistant_names_is_registered():
    named = {name for a in ASSISTANTS.values() for f in (a, *a.fields) for name in f.compute}
    assert named - set(FUNCTIONS) == set()


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_signed_draft_can_be_read_back_by_its_headings(language):
    drafting = next(team for team in TEAMS if team.slug == "drafting")
    for field in (field for stage in drafting.stages for a in stage for field in a.fields):
        [section] = sections(f"{field.title[language]}\nwords")
        assert section.topic is not Topic.OPENING, field.title


def test_whoever_warns_of_a_critical_result_reads_the_hospitals_list():
    warning = [a for a in ASSISTANTS.values() if {"result_risks", "critical_alerts"} & {*a.compute}]
    assert warning
    assert [a.slug for a in warning if "critical_limits" not in {r.tool for r in a.scope}] == []
