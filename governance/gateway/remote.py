"""`/embeddings` as OpenAI has it, and `/rerank` as vLLM, llama.cpp and Jina have it."""

from collections.abc import Sequence
from functools import lru_cache
from time import monotonic, sleep
from typing import Any

import httpx
import numpy as np
import orjson
from numpy.typing import NDArray

from governance.gateway import keys
from governance.gateway.failures import ModelFailure, failure_of
from governance.gateway.models import Deployment
from governance.gateway.retries import pause_after
from governance.gateway.tokens import beginning
from governance.gateway.transport import http_client

BATCH = 10  # DashScope takes no more.
MOST_DIMENSIONS = 16_000  # That pgvector stores.
SPECIAL_TOKENS = 8  # Room for those that a server puts around a text.
# Someone is waiting, and search can do without the answer.
QUESTION_SECONDS, RERANK_SECONDS = 2, 10

_client = lru_cache(maxsize=32)(http_client)  # So that a question finds a connection open.


class Witness:
    """Told of each request and of its reply. This one lets all through, and keeps nothing."""

    __slots__ = ()

    def sending(self, request: dict[str, Any]) -> None:
        """Raises where it must not be sent."""

    def received(self, reply: bytes, *, failure: str = "") -> None:
        """Of the request before."""


def encodable(text: str) -> str:
    """Without the halves of surrogate pairs that JSON and PDFs can bring."""
    return text.encode(errors="replace").decode()


def embeddings(
    texts: Sequence[str], deployment: Deployment, *, as_question: bool, witness: Witness
) -> NDArray[np.float32]:
    prefix = deployment.question_prefix if as_question else deployment.passage_prefix
    prefix = prefix.replace("\\n", "\n")  # As it is typed into a field of one line.
    room = deployment.context_tokens - SPECIAL_TOKENS
    seconds = QUESTION_SECONDS if as_question else deployment.timeout_seconds
    batches: list[NDArray[np.float32]] = []
    for start in range(0, len(texts), BATCH):
        batch = [_fitted(prefix + text, room, deployment) for text in texts[start : start + BATCH]]
        request = {"input": batch, "encoding_format": "float"}
        reply = _post(deployment, "embeddings", request, seconds, witness)
        batches.append(rows := _in_order(reply, "data", "embedding", len(batch)))
        if rows.ndim != 2 or not batches[0].shape[1] == rows.shape[1] <= MOST_DIMENSIONS:
            raise ModelFailure("malformed")
    return np.concatenate(batches)


def relevance(
    question: str, texts: Sequence[str], deployment: Deployment, *, witness: Witness
) -> NDArray[np.float32]:
    room = deployment.context_tokens - SPECIAL_TOKENS
    query = _fitted(question, room // 2, deployment)
    documents = [_fitted(text, room - deployment.tokens(query), deployment) for text in texts]
    request = {"query": query, "documents": documents, "top_n": len(texts)}
    reply = _post(deployment, "rerank", request, RERANK_SECONDS, witness)
    scores = _in_order(reply, "results", "relevance_score", len(texts))
    if scores.ndim != 1:
        raise ModelFailure("malformed")
    return scores


def _fitted(text: str, tokens: int, deployment: Deployment) -> str:
    """Servers refuse a whole batch for one text that is too long, or empty."""
    cut = beginning(encodable(text), tokens, deployment.tokens_per_character)
    return cut if cut.strip() else "."


def _post(
    to: Deployment, path: str, fields: dict[str, Any], seconds: float, witness: Witness
) -> bytes:
    """Tried again as a chat is, but with no pause that would end after the time limit."""
    headers = {"Content-Type": "application/json"}
    if to.key_name:
        headers["Authorization"] = f"Bearer {keys.required(to.key_name)}"
    request, seconds = {"model": to.model, **fields}, min(seconds, to.timeout_seconds)
    deadline, attempts = monotonic() + seconds, 0
    while True:
        witness.sending(request)
        try:
            reply = _send(to, path, orjson.dumps(request), headers, seconds)
        except ModelFailure as failure:
            witness.received(b"", failure=failure.code)
            pause = pause_after(failure, attempts := attempts + 1)
            if pause is None or monotonic() + pause > deadline:
                raise
            sleep(pause)
        else:
            witness.received(reply)
            return reply


def _send(to: Deployment, path: str, body: bytes, headers: dict[str, str], seconds: float) -> bytes:
    client = _client(is_outside=to.is_outside, seconds=seconds)
    try:
        reply = client.post(to.preset.url_of(to.base_url, path), content=body, headers=headers)
    except httpx.TimeoutException:
        raise ModelFailure("timeout") from None
    except httpx.HTTPError:
        raise ModelFailure("unreachable") from None
    if reply.is_success:
        return reply.content
    wait = reply.headers.get("retry-after", "")
    raise failure_of(reply.status_code, reply.text, retry_after=wait, unpaid=to.preset.unpaid)


def _in_order(reply: bytes, listed: str, field: str, texts: int) -> NDArray[np.float32]:
    """Each item says which text it is for, and there must be exactly one for each."""
    try:
        items = orjson.loads(reply)[listed]
        values = {item["index"]: item[field] for item in items}
        numbers = np.array([values[index] for index in range(texts)])
    except (ValueError, LookupError, TypeError):
        raise ModelFailure("malformed") from None
    if len(items) != texts or numbers.dtype.kind not in "if" or (abs(numbers) > 1e30).any():
        raise ModelFailure("malformed")
    return numbers.astype(np.float32)
