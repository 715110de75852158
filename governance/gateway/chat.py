"""The one way in which a run talks to a model: checked before, and on record whatever happens."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from itertools import count
from uuid import UUID

from governance.access import grants
from governance.access.models import Grant
from governance.gateway import calls
from governance.gateway.answers import answer_in
from governance.gateway.attempts import Attempt, Sending, Stopped
from governance.gateway.connections import release_connection
from governance.gateway.exchange import Exchange
from governance.gateway.failures import ModelFailure
from governance.gateway.halting import Halt
from governance.gateway.leaving import as_sent
from governance.gateway.models import Deployment, ModelCall
from governance.gateway.prompts import Message, Prompt, prompt_tokens
from governance.gateway.queries import chat_models, in_order_of_use
from governance.gateway.routing import route
from governance.gateway.slots import Ticket
from governance.gateway.tiers import FALLS, Tier
from governance.gateway.tokens import estimate_tokens
from governance.privacy.placeholders import restored

__all__ = [
    "Attempt",
    "Message",
    "ModelFailure",
    "Prompt",
    "answer",
    "estimate_tokens",
    "is_available",
    "is_deployed",
    "prompt_tokens",
    "warm_up",
]


def warm_up() -> None:
    """Load LangChain now, so that a worker's first run does not wait for it."""
    from governance.gateway import client

    client.warm_up()


def is_deployed(grant: Grant, tier: Tier) -> bool:
    return bool(chat_models(grant.organisation_id, tier))


def is_available(grant: Grant, tier: Tier) -> None:
    """Raises the `ModelFailure` that `answer` would for want of any model that it may use."""
    route(grant, tier)


def answer(
    prompt_for: Callable[[Deployment], Prompt],
    *,
    grant: Grant,
    step_id: UUID,
    round: int,
    tier: Tier,
    halt: Halt,
) -> Generator[str | Attempt]:
    """The answer's text, as it arrives. It is whole only if the generator ends without a failure.

    `prompt_for` fits the prompt to each deployment that is tried, and may raise `too_long`.
    Raises `ModelFailure`, or `GrantLapsed`. Closing the generator stops the model.
    """
    try:
        halt.check()
        earlier = calls.unanswered(grant.id, step_id, round)
        yield from _Asking(prompt_for, grant, step_id, round, tier, halt, earlier).answer()
    except calls.Answered as answered:
        yield from _replay(ModelCall.objects.get(id=answered.call_id), prompt_for, grant)
    except Stopped as stop:
        raise stop.failure from None
    finally:
        release_connection()


def _replay(
    call: ModelCall, prompt_for: Callable[[Deployment], Prompt], grant: Grant
) -> Generator[str | Attempt]:
    grants.verify(grant)
    prompt_for(call.deployment)  # The caller learns, as it did then, what had to be left out.
    yield Attempt(call.deployment)
    yield from restored(answer_in([call.reply]), call.placeholders)


@dataclass(slots=True)
class _Asking:
    prompt_for: Callable[[Deployment], Prompt]
    grant: Grant
    step_id: UUID
    round: int
    tier: Tier
    halt: Halt
    attempts: int  # On record so far.
    ticket: Ticket = field(init=False)  # One for all attempts, so that a retry keeps its place.

    def answer(self) -> Generator[str | Attempt]:
        """If all fail, it is the first choice's failure that information staff must mend."""
        self.ticket, failures = Ticket(self.grant.is_batch), []
        deployments = route(self.grant, self.tier)
        while deployments:
            deployment = deployments.pop(0)
            try:
                return (yield from self._from(deployment, is_last=not deployments))
            except ModelFailure as failure:
                self.halt.check()
                if failure.code == "withdrawn" and (newer := self._successor(deployment)):
                    deployments.insert(0, newer)
                else:
                    failures.append(failure)
        raise failures[0]

    def _successor(self, old: Deployment) -> Deployment | None:
        """A new version was approved while the call waited."""
        in_force = in_order_of_use(old.organisation_id).exclude(id=old.id)
        return in_force.filter(
            slug=old.slug, is_outside=old.is_outside, tier__in=FALLS[self.tier]
        ).first()

    def _from(self, deployment: Deployment, *, is_last: bool) -> Generator[str | Attempt]:
        prompt, placeholders = as_sent(self.prompt_for(deployment), deployment, self.grant)
        for tries in count(1):
            exchange = Exchange(prompt, deployment)
            call = self._call_to(deployment, placeholders)
            sending = Sending(call, exchange, self.halt, is_last=is_last)
            sending.take_turn(self.ticket)
            self.attempts += 1
            try:
                return (yield from sending.answer())
            except ModelFailure as failure:
                sending.wait_to_retry(failure, tries)

    def _call_to(self, deployment: Deployment, placeholders: Mapping[str, str]) -> ModelCall:
        return ModelCall(
            grant=self.grant,
            step_id=self.step_id,
            round=self.round,
            attempt=self.attempts + 1,
            tier=self.tier,
            deployment=deployment,
            queue=deployment.queue,
            placeholders=placeholders,
        )
