"""Each preset against its own vendor's manner."""

from dataclasses import replace

import pytest

from governance.gateway.abilities import Examination
from governance.gateway.chat import Message
from governance.gateway.exchange import Exchange
from governance.gateway.halting import Halt
from governance.gateway.models import Deployment
from governance.gateway.presets import PRESETS
from governance.gateway.remote import Witness
from governance.gateway.reranking import scores_of
from tests.governance.gateway.conftest import PROMPT, code_of
from tests.governance.gateway.vendors import VENDORS


def preset(model, server, /, **changes):
    names = ("context_tokens", "structure", "limit_field")
    usual = {name: getattr(PRESETS[server], name) for name in names}
    usual |= {"left_out": list(PRESETS[server].left_out), "base_url": model.base_url}
    return Deployment(server=server, model="m", is_outside=False, **usual | changes)


def exchanged(deployment, prompt=PROMPT):
    exchange = Exchange(prompt, deployment)
    return "".join(exchange.answer(Halt())), exchange.reply


def test_every_named_server_has_a_manner():
    assert VENDORS.keys() == PRESETS.keys() - {"other", "embedded"}


@pytest.mark.parametrize("server", VENDORS)
def test_a_preset_suits_its_vendor(scripted_model, server):
    scripted_model.reply = VENDORS[server]
    deployment = preset(scripted_model, server)
    text, reply = exchanged(deployment)
    assert text == '{"text": "ok"}'
    assert reply.input_tokens > 0
    assert not reply.has_reasoned
    examination = Examination(deployment)
    examination.run()
    assert all(examination.abilities[name] for name in ("stream", "usage", "limit", "tools"))
    assert examination.settings == {
        name: getattr(deployment, name) for name in examination.settings
    }


@pytest.mark.parametrize("server", VENDORS)
def test_reasoning_that_is_left_on_is_no_part_of_the_answer(scripted_model, server):
    scripted_model.reply = VENDORS[server]
    text, reply = exchanged(preset(scripted_model, server, left_out=["thinking", "temperature"]))
    assert text == '{"text": "ok"}'
    assert reply.has_reasoned
    assert "想" not in reply.text


@pytest.mark.parametrize(
    ("server", "code"), [(name, code) for name in VENDORS for code in VENDORS[name].failures]
)
def test_each_vendors_way_of_failing_is_understood(scripted_model, server, code):
    scripted_model.reply = VENDORS[server].failures[code]
    assert code_of(exchanged, preset(scripted_model, server)) == code


def test_ollama_cutting_a_prompt_without_a_word_is_noticed(scripted_model):
    scripted_model.reply = VENDORS["ollama"]
    chart = replace(PROMPT, messages=[Message("user", "青霉素过敏。" + "病情平稳。" * 2000)])
    assert code_of(exchanged, preset(scripted_model, "ollama"), chart) == "too_long"
    assert not scripted_model.requests
    overstated = preset(scripted_model, "ollama", context_tokens=32_768)
    assert code_of(exchanged, overstated, chart) == "too_long"


def test_qwen_reranks_at_an_address_of_its_own(scripted_model):
    base_url = scripted_model.base_url.replace("/v1", "/compatible-mode/v1")
    reranker = preset(scripted_model, "qwen", job="reranking", base_url=base_url)
    scores = scores_of("血钾偏低", ["小提琴", "血钾偏低"], reranker, witness=Witness())
    assert scores[1] > scores[0]
