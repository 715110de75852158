from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier, Event
from uuid import uuid4

import pytest
from django.db import DatabaseError, connection, transaction

from governance.access.grants import GrantLapsed
from governance.approval.actions import retire
from governance.audit.models import Act
from governance.audit.models import Event as AuditEvent
from governance.gateway import addresses, transport
from governance.gateway.chat import Attempt, Message
from governance.gateway.models import ModelCall
from tests.governance.gateway.conftest import ANSWER, PROMPT, code_of, text_in
from tests.scripted_model import Pace, Reply, ScriptedModel, deploy, text_of


def test_a_call_is_on_record_exactly(ask, deployment, scripted_model, grant):
    scripted_model.reply = Reply(f"```json\n{ANSWER}\n```", usage={"prompt_tokens": 17})
    assert ask() == ANSWER
    call = grant.model_calls.get()
    assert [call.request] == scripted_model.requests
    assert call.reply == scripted_model.reply.text
    assert (call.outcome, call.input_tokens, call.is_estimated) == ("ok", 17, False)
    event = AuditEvent.objects.get(act=Act.MODEL_CALLED)
    assert (event.actor, event.patient, event.target_id) == (
        grant.operator,
        grant.patient,
        str(call.id),
    )
    assert "王建国" not in str(event.detail)


def test_a_finished_call_cannot_be_changed_or_removed(ask, deployment):
    ask()
    for change in (lambda: ModelCall.objects.update(reply=""), ModelCall.objects.all().delete):
        with pytest.raises(DatabaseError), transaction.atomic():
            change()


def test_the_answer_arrives_before_the_reply_ends(call, deployment, scripted_model):
    end = Event()
    scripted_model.reply = Reply(f"先想想</think>{ANSWER}", wait_for=end)
    pieces, text = call(), ""
    assert next(pieces) == Attempt(deployment)
    while text != ANSWER:
        text += next(pieces)
    assert ModelCall.objects.get().outcome == "sent"
    end.set()
    assert not text_in(pieces)


def test_closing_stops_the_model_and_completes_the_record(call, deployment, scripted_model):
    scripted_model.reply = {"text": "很长" * 500}
    scripted_model.pace = Pace(per_token_written=0.01)
    pieces = call()
    _, first = next(pieces), next(pieces)
    pieces.close()
    assert scripted_model.abandoned.wait(5)
    record = ModelCall.objects.get()
    assert (record.outcome, record.reply) == ("closed", first)
    assert record.output_tokens > 0


def test_a_finished_call_is_replayed_and_no_other(ask, call, deployment, scripted_model, it):
    scripted_model.reply, step = f"<think>想</think>{ANSWER}", uuid4()
    pieces = call(step_id=step)
    next(pieces), next(pieces), pieces.close()
    assert ask(step_id=step) == ask(step_id=step, round=1) == ANSWER
    retire(deployment, by=it)
    assert list(call(step_id=step)) == [Attempt(deployment), ANSWER]
    calls = ModelCall.objects.values_list("round", "attempt", "outcome")
    assert list(calls) == [(0, 1, "closed"), (0, 2, "ok"), (1, 1, "ok")]
    assert len(scripted_model.requests) == 3


@pytest.mark.parametrize(
    ("reply", "pace"),
    [
        (Reply(ANSWER, keep_alive=600), Pace()),
        (Reply(ANSWER, wait_for=Event()), Pace()),
        (Reply(ANSWER), Pace(latency=600)),
    ],
)
def test_the_deadline_holds_whatever_the_server_sends(
    ask, hospital, reviewer, scripted_model, reply, pace
):
    scripted_model.reply, scripted_model.pace = reply, pace
    deploy(scripted_model, hospital, reviewer, timeout_seconds=1)
    assert code_of(ask) == "timeout"
    assert len(scripted_model.requests) == 1


def test_endless_reasoning_is_cut_off(ask, deployment, scripted_model, monkeypatch):
    monkeypatch.setitem(transport.http_client.__kwdefaults__, "max_bytes", 5000)
    scripted_model.reply = Reply(ANSWER, reasoning="想" * 100)
    assert code_of(ask) == "oversized"


def test_missing_usage_is_estimated(ask, deployment, scripted_model):
    scripted_model.reply = Reply(ANSWER, usage=False)
    ask()
    call = ModelCall.objects.get()
    assert call.is_estimated
    assert call.output_tokens == deployment.tokens(ANSWER)
    assert call.input_tokens > deployment.tokens(text_of(call.request))


def test_characters_that_the_database_refuses_do_not_lose_the_call(ask, deployment, scripted_model):
    scripted_model.reply = '{"text": "a\x00b\ud800"}'
    assert ask() == ModelCall.objects.get().reply == '{"text": "a\ufffdb\ufffd"}'


def test_a_prompt_that_does_not_fit_is_refused_not_cut(ask, hospital, reviewer, scripted_model):
    chart = replace(PROMPT, messages=[Message("user", "青霉素过敏。" + "病情平稳。" * 400)])
    small = {"context_tokens": 4096}
    deploy(scripted_model, hospital, reviewer, **small)
    ask(chart)
    deploy(scripted_model, hospital, reviewer, tokens_per_character=2.5, **small)
    assert code_of(ask, chart) == "too_long"
    assert len(scripted_model.requests) == 1


@pytest.mark.parametrize(
    ("structure", "sent"), [("json_object", {"type": "json_object"}), ("none", None)]
)
def test_a_server_that_cannot_enforce_the_schema_reads_it(
    ask, hospital, reviewer, scripted_model, structure, sent
):
    deploy(scripted_model, hospital, reviewer, structure=structure)
    ask()
    [request] = scripted_model.requests
    assert request.get("response_format") == sent
    assert text_of(request).startswith("Write.\n王建国 血钾 3.1\n")
    assert "json" in text_of(request)
    assert '"properties":{"text"' in text_of(request)


def test_a_lapsed_grant_gets_nothing_sent_or_replayed(ask, deployment, scripted_model, doctor):
    ask(step_id=(step := uuid4()))
    doctor.groups.clear()
    for step_id in (step, uuid4()):
        with pytest.raises(GrantLapsed):
            ask(step_id=step_id)
    assert len(scripted_model.requests) == ModelCall.objects.count() == 1


def test_another_hospitals_deployment_is_not_used(ask, scripted_model, outsider):
    theirs = deploy(scripted_model, outsider.organisation)
    type(theirs).objects.filter(id=theirs.id).update(state="approved")
    assert code_of(ask) == "no_model"


def test_a_redirect_is_not_followed(ask, deployment, scripted_model):
    with ScriptedModel() as elsewhere:
        location = {"Location": f"{elsewhere.base_url}/chat/completions"}
        scripted_model.reply = Reply(status=307, headers=location)
        assert code_of(ask) == "redirected"
    assert not elsewhere.requests


def test_an_inside_address_that_comes_to_lead_outside_gets_nothing(
    ask, deployment, scripted_model, monkeypatch
):
    monkeypatch.setattr(addresses, "PRIVATE", ())
    assert code_of(ask) == "not_inside"
    assert not scripted_model.requests


def test_the_environment_diverts_nothing(ask, deployment, scripted_model, monkeypatch):
    with ScriptedModel() as elsewhere:
        for name in ("http_proxy", "all_proxy", "OPENAI_PROXY", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, elsewhere.base_url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-someone-elses")
        ask()
    assert not elsewhere.requests
    assert scripted_model.headers[0]["Authorization"] == "Bearer none"


@pytest.mark.django_db(transaction=True)
def test_more_calls_wait_at_once_than_there_are_connections(call, deployment, scripted_model):
    crowd = Barrier(connection.pool.max_size + 4, timeout=30)
    scripted_model.reply = lambda _: (crowd.wait(), ANSWER)[1]

    def ask_and_save(_):
        answer = ""
        for piece in call():
            assert connection.connection is None
            ModelCall.objects.exists()
            answer += piece if isinstance(piece, str) else ""
        return answer, connection.connection

    with ThreadPoolExecutor(crowd.parties) as pool:
        assert set(pool.map(ask_and_save, range(crowd.parties))) == {(ANSWER, None)}
    assert ModelCall.objects.filter(outcome="ok").count() == crowd.parties
