"""A real HTTP server that speaks OpenAI's chat protocol, and says what a test tells it to.

    scripted_model.reply = '{"sentences": []}'
    scripted_model.reply = lambda request: {"heard": request["messages"][-1]["content"]}
    scripted_model.reply = Reply(status=429)

A reply is text, a value to send as JSON, a `Reply`, or a function of the request that gives one.

It also answers `/embeddings` and `/rerank`, by the spelling that texts share. A model whose name
ends in a number, such as `scripted-768`, has that many dimensions. `scripted_model.spoil` may be a
function from the body of such an answer to another, or to a `Reply`.
"""

import json
import re
import threading
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import monotonic

import numpy as np
import pytest

# About what a bilingual vocabulary gives a token to.
TOKEN = re.compile(r" ?[A-Za-z]{1,6}|\d| ?[!-/:-@\[-`{-~]{1,2}|\s+|.", re.DOTALL)


def tokens_of(text):
    return TOKEN.findall(text)


def text_of(request):
    return "\n".join(message["content"] for message in request["messages"])


def vector_of(text, model):
    """Hashed runs of one to three characters. Each model's name hashes them its own way."""
    size = int(named[0]) if (named := re.search(r"\d{2,}$", model)) else 384
    text, seed, vector = text.lower(), zlib.crc32(model.encode()), np.zeros(size)
    for run in {text[at : at + n] for n in (1, 2, 3) for at in range(len(text))}:
        if len(run.encode()) > 2:  # One or two letters say nothing.
            hashed = zlib.crc32(run.encode()) * (2 * seed + 1) >> 24
            vector[hashed // 2 % size] += 1 if hashed % 2 else -1
    vector[seed % size] += 0.5  # So that none is zero.
    return vector / np.linalg.norm(vector)


def embeddings(request):
    vectors = [vector_of(text, request["model"]).tolist() for text in request["input"]]
    data = [{"object": "embedding", "index": n, "embedding": v} for n, v in enumerate(vectors)]
    return {"object": "list", "model": request["model"], "data": data}


def ranking(request):
    asked = vector_of(request["query"], "4096")
    scores = [min(max(vector_of(text, "4096") @ asked, 0), 1) for text in request["documents"]]
    results = [{"index": n, "relevance_score": score} for n, score in enumerate(scores)]
    results.sort(key=lambda result: -result["relevance_score"])
    return {"model": request["model"], "results": results[: request.get("top_n")]}


SEARCH = {
    "/v1/embeddings": embeddings,
    "/v1/rerank": ranking,
    "/compatible-api/v1/reranks": ranking,  # Alibaba's.
}


@dataclass(frozen=True)
class Pace:
    """The seconds that a model takes. Requests do not slow one another, as on a batching server."""

    latency: float = 0
    per_token_read: float = 0
    per_token_written: float = 0


@dataclass(frozen=True)
class Reply:
    text: str = ""
    status: int = 200  # With any other, `text` is the error's message.
    headers: dict = field(default_factory=dict)
    finish: str | None = "stop"
    reasoning: str = ""  # Sent first, in the field that is named next.
    reasoning_field: str = "reasoning_content"
    tool: str = ""  # The name of one that it calls.
    counts_unasked: bool = False  # Usage comes with the finish reason, whatever was requested.
    usage: bool | dict = True
    keep_alive: float = 0  # Seconds of comment lines, before the text.
    wait_for: threading.Event | None = None  # After the text, before the finish reason.
    hang_up: bool = False  # After the text, in mid-stream.
    raw: bytes | None = None  # The whole body, in place of the protocol.


class ScriptedModel(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, reply="{}", pace=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.reply = reply
        self.spoil = lambda body: body
        self.pace = pace or Pace()
        self.requests = []  # Their bodies.
        self.headers = []
        self.abandoned = threading.Event()  # A client left before its reply was over.
        self.stopping = threading.Event()
        self.base_url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def reply_to(self, request, path):
        if answer := SEARCH.get(path):
            self.stopping.wait(self.pace.latency)
            body = self.spoil(answer(request))
            return body if isinstance(body, Reply) else Reply(raw=json.dumps(body).encode())
        if path != "/v1/chat/completions":
            return Reply("Not found", status=404)
        reply = self.reply(request) if callable(self.reply) else self.reply
        if isinstance(reply, Reply):
            return reply
        return Reply(reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False))


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        self.due = monotonic()
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append(self.headers)
        reply = self.server.reply_to(request, self.path)
        try:
            self.answer(request, reply)
        except ConnectionError:
            self.server.abandoned.set()
            raise

    def answer(self, request, reply):
        if reply.raw is not None:
            return self.send_whole(reply, reply.raw)
        if reply.status != 200:
            return self.send_whole(reply, json.dumps({"error": {"message": reply.text}}).encode())
        pace, tokens = self.server.pace, tokens_of(reply.text)
        read = len(tokens_of(text_of(request)))
        usage = {"prompt_tokens": read, "completion_tokens": len(tokens)}
        usage |= reply.usage if isinstance(reply.usage, dict) else {}
        usage["total_tokens"] = usage["prompt_tokens"] + usage["completion_tokens"]
        self.spend(pace.latency + read * pace.per_token_read)
        if request.get("stream"):
            is_asked = request.get("stream_options", {}).get("include_usage")
            is_wanted = reply.usage and (is_asked or reply.counts_unasked)
            return self.send_stream(reply, tokens, usage if is_wanted else None)
        self.spend(len(tokens) * pace.per_token_written)
        message = {"role": "assistant", "content": reply.text}
        choice = {"index": 0, "message": message, "finish_reason": reply.finish}
        return self.send_whole(reply, self.envelope("chat.completion", [choice], usage))

    def spend(self, seconds):
        """Time is charged against a schedule, so that oversleeping once is made up for."""
        self.due += seconds
        if seconds:
            self.server.stopping.wait(self.due - monotonic())

    def send_whole(self, reply, body):
        self.begin(reply, {"Content-Type": "application/json", "Content-Length": len(body)})
        self.wfile.write(body)

    def send_stream(self, reply, tokens, usage):
        self.begin(reply, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        until = monotonic() + reply.keep_alive
        while monotonic() < until and not self.server.stopping.wait(0.02):
            self.send_chunk(b": keep-alive\n\n")
        self.send_delta({"role": "assistant", "content": ""})
        for token in tokens_of(reply.reasoning):
            self.send_delta({"content": None, reply.reasoning_field: token})
        if reply.tool:
            call = {"index": 0, "type": "function", "function": {"name": reply.tool}}
            self.send_delta({"content": None, "tool_calls": [call]})
        for token in tokens:
            self.spend(self.server.pace.per_token_written)
            self.send_delta({"content": token})
        while reply.wait_for and not reply.wait_for.wait(0.02):
            if self.server.stopping.is_set():
                return
        if reply.hang_up:
            self.close_connection = True
            return
        self.send_delta({}, reply.finish, usage if reply.counts_unasked else None)
        if usage and not reply.counts_unasked:
            self.send_event([], usage)
        self.send_chunk(b"data: [DONE]\n\n")
        with suppress(ConnectionError):  # Clients need not wait for the end of the body.
            self.send_chunk(b"")

    def begin(self, reply, headers):
        self.send_response(reply.status)
        for name, value in (headers | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()

    def send_delta(self, delta, finish=None, usage=None):
        self.send_event([{"index": 0, "delta": delta, "finish_reason": finish}], usage)

    def send_event(self, choices, usage=None):
        self.send_chunk(b"data: %s\n\n" % self.envelope("chat.completion.chunk", choices, usage))

    def send_chunk(self, data):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def envelope(self, kind, choices, usage):
        head = {"id": "chatcmpl-1", "object": kind, "created": 0, "model": "scripted"}
        return json.dumps(head | {"choices": choices, "usage": usage}).encode()


def deploy(model, organisation, reviewer=None, /, **fields):
    """Put an inside deployment on a scripted model in review; given a reviewer, approve it."""
    from governance.approval.actions import approve, propose
    from governance.gateway.models import Deployment

    usual = {
        "slug": f"scripted-{fields['job']}" if "job" in fields else "scripted",
        "title": "Scripted model",
        "server": "vllm",
        "base_url": model.base_url,
        "model": "scripted",
        "is_outside": False,
        "context_tokens": 32_768,
    }
    deployment = propose(Deployment(**usual | fields), by=organisation)
    if reviewer:
        approve(deployment, by=reviewer)
    return deployment


def let_out(deployment, reviewer, *purposes, slug="p", without=()):
    """Approve a policy for these purposes, and for every class of data but some."""
    from governance.approval.actions import approve, propose
    from governance.gateway.classes import EVERY_CLASS
    from governance.gateway.models import DataPolicy

    scope = {"purposes": purposes, "classes": sorted(EVERY_CLASS - set(without))}
    policy = DataPolicy(slug=slug, deployment=deployment, basis="Contract", **scope)
    approve(propose(policy, by=reviewer.organisation), by=reviewer)
    return policy


@pytest.fixture
def scripted_model(monkeypatch):
    monkeypatch.setattr("governance.gateway.retries.FIRST_SECONDS", 0.001)
    with ScriptedModel() as model:
        yield model


@pytest.fixture
def deployment(scripted_model, hospital, reviewer):
    return deploy(scripted_model, hospital, reviewer)


@pytest.fixture
def embedder(scripted_model, hospital, reviewer):
    return deploy(scripted_model, hospital, reviewer, job="embedding", model="scripted-384")


@pytest.fixture
def reranker(scripted_model, hospital, reviewer):
    return deploy(scripted_model, hospital, reviewer, job="reranking")
