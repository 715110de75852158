"""What a run asks, and the request that says it to one deployment."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

import orjson

from governance.gateway.classes import EVERY_CLASS
from governance.gateway.models import Deployment
from governance.gateway.presets import Option, Structure

# What a chat template adds: roles and separators, and sometimes a system message of its own.
TOKENS_PER_MESSAGE = 8
TOKENS_PER_PROMPT = 32


@dataclass(frozen=True, slots=True)
class Message:
    role: str  # system, user or assistant.
    content: str


@dataclass(frozen=True, slots=True)
class Prompt:
    messages: Sequence[Message]
    schema: dict[str, Any]  # Of the JSON object that is wanted. Empty: plain text.
    max_tokens: int
    classes: Set[str] = EVERY_CLASS  # Of the data in it. Unless it says, it may hold any.


def request_for(prompt: Prompt, deployment: Deployment) -> dict[str, Any]:
    """The body of the HTTP request, exactly."""
    request: dict[str, Any] = {
        "model": deployment.model,
        "messages": [{"role": m.role, "content": m.content} for m in _told(prompt, deployment)],
        "stream": True,
        deployment.limit_field: prompt.max_tokens + deployment.reasoning_tokens,
    }
    for option, fields in options_of(deployment).items():
        if option not in deployment.left_out:
            request |= fields
    if prompt.schema and deployment.structure == Structure.JSON_SCHEMA:
        schema: dict[str, Any] = {"name": "answer", "schema": prompt.schema}
        schema |= {"strict": True} if deployment.preset.is_strict else {}
        request["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif prompt.schema and deployment.structure == Structure.JSON_OBJECT:
        request["response_format"] = {"type": "json_object"}
    return request


def options_of(deployment: Deployment) -> dict[str, Mapping[str, object]]:
    """The fields that a request can do without, where a server or a model refuses them."""
    return {
        Option.THINKING.value: deployment.preset.thinking_off,
        Option.TEMPERATURE.value: deployment.preset.greedy,
        Option.USAGE.value: {"stream_options": {"include_usage": True}},
    }


def prompt_tokens(prompt: Prompt, deployment: Deployment) -> int:
    """An estimate of all that the context must hold besides the answer."""
    return tokens_read(prompt, deployment) + deployment.reasoning_tokens


def tokens_read(prompt: Prompt, deployment: Deployment) -> int:
    """An estimate of all that the model will read."""
    sizes = (deployment.tokens(m.content) + TOKENS_PER_MESSAGE for m in _told(prompt, deployment))
    return TOKENS_PER_PROMPT + sum(sizes)


def _told(prompt: Prompt, deployment: Deployment) -> Sequence[Message]:
    """A server that cannot enforce the schema reads it, last, so that prefix caches still hit."""
    if not prompt.schema or deployment.structure == Structure.JSON_SCHEMA:
        return prompt.messages
    *earlier, last = prompt.messages
    schema = orjson.dumps(prompt.schema).decode()
    demand = f"Reply with one json object that fits this schema, and nothing else:\n{schema}"
    return [*earlier, Message(last.role, f"{last.content}\n\n{demand}")]
