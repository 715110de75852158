import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.answering import Context, Turn, route

WAYS = {
    "greeting": "hi|Hello there!|你好，医生|您好！在吗？|ＨＥＬＬＯ|謝謝|thanks a lot, bye",
    "junk": "|？？？|asdfghjkl|12345|啊啊啊啊|test|😀😀|jjjjjj kkkkk|加微信领红包|https://a.example",
    "other_subject": "What's the weather in Beijing?|今天天气怎么样|帮我写一首关于春天的诗"
    "|write a python function to sort a list|Who won the World Cup?|红烧肉怎么做|what is 2+2",
    "recent_literature": "房颤抗凝的最新研究进展|latest trials of SGLT2 inhibitors|指南有什么更新",
    "medical": "天气冷了血压高怎么办|python bite first aid|AAA|PCSK9|十八反|桂枝汤的组成|180/110"
    "|最近头痛|What is her latest potassium?|new onset AF guideline|hello, what is Noonan?"
    "|child swallowed a chess piece|足球比赛中扭了脚|wasp sting at a hotel|CAR-T",
}


@pytest.mark.parametrize("way", WAYS)
def test_each_kind_of_request_goes_its_own_way(way):
    routes = {text: route(text) for text in WAYS[way].split("|")}
    assert [text for text, routed in routes.items() if routed.way != way] == []
    is_easy = way in ("greeting", "junk", "other_subject")
    assert {routed.reply is not None for routed in routes.values()} == {is_easy}


@given(
    aside=st.sampled_from(
        "|".join(WAYS[w] for w in ("greeting", "junk", "other_subject")).split("|")
    ),
    emergency=st.sampled_from(
        ["我胸痛半小时伴大汗", "my dad is unconscious", "I want to kill myself"]
    ),
)
def test_an_emergency_is_never_routed_away(aside, emergency):
    for routed in map(route, (f"{emergency}. {aside}", f"{aside}. {emergency}")):
        assert (routed.reply, routed.triage.urgent) == (None, True)


@pytest.mark.parametrize(
    ("before", "text", "question"),
    [
        ("Dose of rivaroxaban in AF?", "and dabigatran?", "Dose of in AF? and dabigatran?"),
        ("Dose of warfarin", "Can it be taken with aspirin?", "Dose of warfarin {}"),
        ("Dose of warfarin", "side effects?", "Dose of warfarin {}"),
        ("利伐沙班的剂量", "达比加群呢？", "的剂量 {}"),
        ("利伐沙班的剂量", "孕妇能用吗", "利伐沙班的剂量 {}"),
        ("利伐沙班的剂量", "80", "利伐沙班的剂量 {}"),
        ("利伐沙班的剂量", "那高血压的诊断标准是什么", "{}"),
        ("Dose of warfarin", "What is Kawasaki disease?", "{}"),
        ("Dose of warfarin", "Is it safe to give metformin before contrast?", "{}"),
    ],
)
def test_only_a_follow_up_carries_what_went_before(before, text, question):
    routed = route(text, [before, "thanks"])
    assert (routed.way, routed.question) == ("medical", question.format(text))
    assert routed.is_follow_up == (question != "{}")


def test_no_real_medical_question_is_turned_away(shared_data):
    files = (shared_data / "retrieval").glob("*/queries.jsonl")
    asked = [json.loads(line)["text"] for f in files for line in f.read_text().splitlines()[::3]]
    assert asked
    assert [text for text in asked if route(text).reply] == []


def test_a_context_comes_back_as_it_was_stored():
    context = Context(turns=(Turn("a", "b"),), summary="c", memories=("d",))
    assert Context.load(json.loads(json.dumps(context.dump()))) == context
    assert (Context().dump(), Context.load({})) == ({}, Context())
