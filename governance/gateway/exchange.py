"""One request to a deployment and its reply, judged. It knows of no grant and writes no row."""

from collections.abc import Generator
from contextlib import closing
from time import monotonic

from pydantic import SecretStr

from governance.gateway import keys
from governance.gateway.answers import answer_in
from governance.gateway.failures import ModelFailure
from governance.gateway.halting import Halt
from governance.gateway.jobs import Job
from governance.gateway.models import Deployment
from governance.gateway.prompts import Prompt, request_for, tokens_read
from governance.gateway.queries import address_of
from governance.gateway.replies import Reply
from governance.gateway.transport import Line, deadlines

ENDINGS = {
    "length": "truncated",
    "content_filter": "filtered",
    "sensitive": "filtered",  # GLM's, as is the next.
    "model_context_window_exceeded": "too_long",
    "insufficient_system_resource": "busy",  # DeepSeek's.
}


class Exchange:
    """Making one refuses what cannot be sent; `answer` sends it."""

    def __init__(self, prompt: Prompt, deployment: Deployment) -> None:
        deployment.require(Job.CHAT)
        self.deployment, self.classes = deployment, prompt.classes
        self.estimate = tokens_read(prompt, deployment)
        self.request = request_for(prompt, deployment)
        self.reply = Reply(self.request[deployment.limit_field])
        if self.estimate + self.reply.limit > deployment.context_tokens:
            raise ModelFailure("too_long")
        # The SDK insists on a key, and would otherwise look for OpenAI's in the environment.
        self.key = SecretStr(keys.required(deployment.key_name) if deployment.key_name else "none")
        self.address = address_of(deployment)
        self.line = Line(deployment.timeout_seconds)
        self.started = monotonic()

    @property
    def milliseconds(self) -> int:
        return round((monotonic() - self.started) * 1000)

    @property
    def was_sent(self) -> bool:
        return self.line.socket is not None and self.line.cut_for != "not_inside"

    def answer(self, halt: Halt) -> Generator[str]:
        self.started, self.line = monotonic(), Line(self.deployment.timeout_seconds, gathers=True)
        is_empty = True
        with (
            halt.calling(lambda: self.line.cut(halt.code)),
            deadlines.including(self.line),
            closing(self._reply()) as reply,
        ):
            for piece in answer_in(reply):
                halt.check()  # More may have come in before the line was cut.
                is_empty = False
                yield piece
        if is_empty:
            raise ModelFailure("empty")

    def _reply(self) -> Generator[str]:
        from governance.gateway.client import Call, Endpoint, pieces

        to = self.deployment
        endpoint = Endpoint(self.address, to.model, self.key, to.is_outside, to.preset.unpaid)
        yield from pieces(endpoint, Call(self.request, self.line, self.reply))
        if self.reply.ending != "stop":
            raise ModelFailure(ENDINGS.get(str(self.reply.ending), "broken"))
        if self._was_cut():
            raise ModelFailure("too_long")

    def _was_cut(self) -> bool:
        """The server's context is shorter than we were told, and it read only what fitted."""
        is_short = 1000 < self.reply.input_tokens < self.estimate / 2
        return self.deployment.preset.cuts_prompts and is_short
