import json
from dataclasses import replace
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from agents.runs.models import Sentence
from governance.gateway.chat import Message, ModelFailure
from governance.gateway.models import ModelCall
from tests import ward
from tests.governance.gateway.conftest import PROMPT, code_of, in_turn
from tests.scripted_model import Reply, ScriptedModel, deploy, let_out, text_of
from tests.ward import finished, paragraph, writes_course

ask_run = ward.ask


@pytest.fixture
def outside(scripted_model, hospital, reviewer):
    return deploy(scripted_model, hospital, reviewer, is_outside=True)


@pytest.fixture
def policy(outside, reviewer):
    return let_out(outside, reviewer, "discharge-record", without=["note"])


def saying(text, classes=("observation",)):
    return replace(PROMPT, messages=[Message("user", text)], classes=set(classes))


def test_the_ledger_has_what_left_and_what_came_and_a_resumed_run_the_names(
    policy, ask, scripted_model, grant
):
    prompt, step = saying("建国 血钾 3.1，电话13800138000"), uuid4()
    came = '{"text": "【name_1】的电话是PHONE_1，不是[PHONE_2]"}'
    scripted_model.reply = in_turn(Reply('{"text": "[NA', hang_up=True), came)
    restored = '{"text": "建国的电话是13800138000，不是[PHONE_2]"}'
    assert ask(prompt, step_id=step) == restored
    assert text_of(scripted_model.requests[1]).startswith("[NAME_1] 血钾 3.1，电话[PHONE_1]\n")
    calls = ModelCall.objects.order_by("attempt")
    assert [call.request for call in calls] == scripted_model.requests
    assert (calls[1].reply, calls[1].policy) == (came, policy)

    grant.patient.name = "李四"
    grant.patient.save()
    assert (ask(prompt, step_id=step), len(scripted_model.requests)) == (restored, 2)


def test_what_one_call_hid_the_next_hides_without_its_label(policy, ask, scripted_model):
    ask(saying("住院号 48213"))
    ask(saying("48213 不符"))
    assert "48213" not in json.dumps(scripted_model.requests)


def test_a_class_that_the_policy_does_not_name_is_refused_by_name(policy, ask, scripted_model):
    with translation.override("en"), pytest.raises(ModelFailure, match=r"Notes.*new_kind"):
        ask(saying("血钾", ["observation", "note", "new_kind"]))
    assert code_of(ask, PROMPT) == "class_refused"  # It does not say what it holds.
    assert not scripted_model.requests


def test_refused_work_stays_inside_as_it_is_and_at_no_cost(policy, ask, hospital, reviewer):
    with ScriptedModel() as own:
        deploy(own, hospital, reviewer, slug="own", priority=20)
        ask(saying("王建国", ["note"]))
        deploy(own, hospital, reviewer, slug="own", priority=1)
        with CaptureQueriesContext(connection) as queries:
            ask(saying("王建国"))
    assert [text_of(request) for request in own.requests] == ["王建国"] * 2
    assert not [query for query in queries if "chart_factversion" in query["sql"]]
    assert [call.placeholders for call in ModelCall.objects.all()] == [{}, {}]


def test_a_whole_run_with_a_repair_sends_no_identifier(
    ask_run, chart, outside, reviewer, scripted_model
):
    contact = {"name": {"text": "高明"}, "telecom": [{"value": "62581234"}]}
    text = "查血钾3.1 mmol/L，予氯化钾口服，已致电6258-1234告知高明。"
    chart.note("day2", "日常病程记录", text, "2026-03-02T09:00:00+08:00")
    chart.correct("p", contact=[contact])
    let_out(outside, reviewer, "discharge-record", without=["request"])
    refused = finished(ask_run(request="请写给建國的女儿张晓雯"))
    assert (refused.state, scripted_model.requests) == ("partial", [])
    assert "氯化钾" in paragraph(refused).text

    let_out(outside, reviewer, "discharge-record")
    wrong = "查血钾3.7 mmol/L，予氯化钾口服，已致电[PHONE_1]告知[NAME_1]。"
    scripted_model.reply = writes_course((wrong, "氯化钾"), repair=[("3.7", "3.1", "氯化钾")])
    run = finished(ask_run(request="请写给建國的女儿张晓雯"))
    sent = "".join(map(text_of, scripted_model.requests))
    assert "未通过核对" in sent
    assert not [word for word in ("高明", "6258", "建國", "张晓雯", "A001") if word in sent]
    assert text in [s.text for s in Sentence.objects.filter(step__run=run, verdict="supported")]
