"""The scripted model, with a log of its own: what the product's records are checked against."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from time import time

from tests.benchmarks.draft.author import Author
from tests.scripted_model import Handler, Pace, Reply, ScriptedModel, text_of, tokens_of

TAG = re.compile(r"\[click (\d+)\]")
TICK = 0.02


def tag(number):
    """The doctor's request. It reaches the model, which so knows whose call it has."""
    return f"[click {number}]"


@dataclass
class Heard:
    click: int
    model: str
    port: int  # The caller's, which leads to its process.
    began: float
    ended: float | None = None
    mischief: str = ""


class Witness(ScriptedModel):
    """Each answer streams for `seconds`, however long it is."""

    request_queue_size = 4096

    def __init__(self, seconds):
        super().__init__(reply=None, pace=Pace(per_token_written=1))  # See `Logged.spend`.
        self.RequestHandlerClass = Logged
        self.seconds = seconds
        self.spoiled = lambda heard, reply: reply
        self.log = []
        self._authors = defaultdict(Author)

    def reply_to(self, request, path):
        return Reply(json.dumps(self._authors[_click_of(request)](request), ensure_ascii=False))

    def under_way(self):
        return [heard for heard in self.log[:] if not (heard.ended or heard.mischief)]


class Logged(Handler):
    owed = 0

    def answer(self, request, reply):
        heard = Heard(_click_of(request), request["model"], self.client_address[1], time())
        self.server.log.append(heard)
        self.token_seconds = self.server.seconds / len(tokens_of(reply.text))
        try:
            super().answer(request, self.server.spoiled(heard, reply))
        finally:
            heard.ended = time()

    def spend(self, tokens):
        """Tokens leave one by one, but it wakes only as often as a server that writes 50 a second.

        It shares the cores with the product, which a real one does not.
        """
        self.owed += tokens * self.token_seconds
        if self.owed >= TICK or not tokens:
            super().spend(self.owed)
            self.owed = 0

    def send_delta(self, delta, finish=None, usage=None):
        if finish:
            self.spend(0)
        super().send_delta(delta, finish, usage)


def _click_of(request):
    return int(TAG.search(text_of(request))[1])
