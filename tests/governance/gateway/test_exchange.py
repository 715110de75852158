import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from governance.gateway.events import chunks_in
from tests.governance.gateway.conftest import ANSWER, code_of
from tests.governance.gateway.test_presets import exchanged, preset
from tests.scripted_model import Reply, ScriptedModel


def whole(content, before=b""):
    choice = {"message": {"content": content}, "finish_reason": "stop"}
    return Reply(raw=before + json.dumps({"choices": [choice]}, indent=1).encode())


def event(choice):
    return Reply(raw=b"data: %s\n\n" % json.dumps({"choices": [choice]}).encode())


@pytest.mark.parametrize(
    "reply",
    [
        Reply(ANSWER, reasoning="先想想 {F1}"),
        Reply(ANSWER, reasoning="先想想 {F1}", reasoning_field="reasoning"),
        Reply(f"<think>先想想 {{F1}}</think>\n{ANSWER}"),
        Reply(f"先想想</think>{ANSWER}"),
        Reply(f"```json\n{ANSWER}\n```"),
        Reply(ANSWER, keep_alive=0.05),
        Reply(ANSWER, usage={"prompt_tokens": -5, "completion_tokens": 2**40}),
        whole(ANSWER, before=b"\n\n\n"),
    ],
)
def test_the_answer_is_found_in_any_wrapping(scripted_model, reply):
    scripted_model.reply = reply
    text, received = exchanged(preset(scripted_model, "vllm"))
    assert text == ANSWER
    assert 0 <= received.input_tokens + received.output_tokens < 1000


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (Reply(status=401), "unauthorised"),
        (Reply(status=500), "server_error"),
        (Reply(status=502, raw=b"<h1>Bad gateway</h1>"), "server_error"),
        (Reply(" \n", reasoning="想了很久"), "empty"),
        (Reply("<think>想了很久"), "empty"),
        (whole(None), "empty"),
        (event({"delta": None, "finish_reason": "stop"}), "empty"),
        (event({"delta": {"refusal": "No."}, "finish_reason": "stop"}), "filtered"),
        (event({"delta": {"content": ["a"]}, "finish_reason": "stop"}), "broken"),
        (Reply('{"text": "血', finish="length"), "truncated"),
        (Reply("", reasoning="想了很久", finish="length"), "truncated"),
        (Reply(ANSWER, finish="aborted"), "broken"),
        (Reply(ANSWER, finish="tool_calls"), "broken"),
        (Reply(ANSWER, finish=None), "broken"),
        (Reply(ANSWER, hang_up=True), "broken"),
        (Reply(raw=b""), "broken"),
        (Reply(raw=b"<html>A login page</html>"), "broken"),
        (Reply(raw=b"data: {not json\n\n"), "broken"),
        (Reply(raw=b"data: [1]\n\n"), "broken"),
        (Reply(raw=b'data: {"error": {"message": "died"}}\n\n'), "broken"),
        (Reply(f"{ANSWER} 不对</think>{ANSWER}"), "reasoning"),
        (Reply(" " * 7000), "oversized"),
    ],
)
def test_each_misbehaviour_has_its_code(scripted_model, reply, code):
    scripted_model.reply = reply
    assert code_of(exchanged, preset(scripted_model, "vllm")) == code


def test_a_server_that_is_down():
    model = ScriptedModel()
    model.server_close()
    assert code_of(exchanged, preset(model, "vllm")) == "unreachable"


@given(
    st.lists(st.text("a血\n:\u2028", max_size=9), max_size=4),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(1, 40),
)
def test_events_come_out_whole_however_the_bytes_are_cut(texts, end, size):
    lines = [f"data:{json.dumps({'text': text}, ensure_ascii=False)}" for text in texts]
    sent = f"{end}{end}: keep-alive{end}event: x{end}".join([*lines, "data: [DONE]"]).encode()
    pieces = (sent[at : at + size] for at in range(0, len(sent), size))
    assert [chunk["text"] for chunk in chunks_in(pieces)] == texts


COLD_START = """
import os, sys
from types import SimpleNamespace

def watch(event, args):
    host = {"socket.getaddrinfo": lambda: args[0], "socket.connect": lambda: args[1][0]}.get(event)
    if host and host() != "127.0.0.1":
        print(event, host(), flush=True)
        os._exit(1)  # Before it happens, and past any library's `except`.

sys.addaudithook(watch)
import django
django.setup()
import portal.config.urls
assert "langchain_core" not in sys.modules
from governance.gateway.chat import warm_up
from governance.gateway.embedding import vectors_of
from governance.gateway.remote import Witness
from tests.governance.gateway.test_presets import VENDORS, exchanged, preset
warm_up()
model = SimpleNamespace(base_url=sys.argv[1])
for server in VENDORS:
    exchanged(preset(model, server))
embedder = preset(model, "openai", job="embedding")
vectors_of(["血钾"], embedder, as_question=False, witness=Witness())
from langchain_core.tracers.context import _tracing_v2_is_enabled
assert not _tracing_v2_is_enabled()
"""


def test_a_cold_worker_reaches_nothing_but_its_model(scripted_model, tmp_path):
    caches = dict.fromkeys(("TIKTOKEN_CACHE_DIR", "HF_HOME", "XDG_CACHE_HOME"), str(tmp_path))
    tracing = {"LANGSMITH_TRACING": "true", "LANGCHAIN_TRACING_V2": "true"}
    direct = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    command = [sys.executable, "-c", COLD_START, scripted_model.base_url]
    subprocess.run(command, env=direct | caches | tracing, check=True)
    assert len(scripted_model.requests) == 10
