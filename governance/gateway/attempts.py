"""One attempt on one deployment: it waits its turn, goes on record, and is sent."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from governance import statements
from governance.access import grants
from governance.gateway import admission, breaker, calls
from governance.gateway.connections import one_at_a_time, release_connection
from governance.gateway.exchange import Exchange
from governance.gateway.failures import ModelFailure
from governance.gateway.halting import Halt
from governance.gateway.models import Circuit, Deployment, ModelCall
from governance.gateway.pins import pinned
from governance.gateway.queries import policy_allowing
from governance.gateway.retries import pause_after
from governance.gateway.slots import POLL_SECONDS, Ticket, queue_of
from governance.privacy.placeholders import restored

STANDING = """
    SELECT coalesce(failures, 0), rests_until > statement_timestamp()
    FROM gateway_deployment LEFT JOIN gateway_circuit ON deployment_id = id
    WHERE id = %(id)s AND (state = 'approved' OR state = 'in_review' AND %(is_pinned)s)
"""


@dataclass(frozen=True, slots=True)
class Attempt:
    """The answer starts here. Any text before this is void."""

    deployment: Deployment


class Stopped(Exception):
    """Carries an admission check's failure past retries and fallbacks."""

    def __init__(self, failure: ModelFailure) -> None:
        self.failure = failure


class Sending:
    def __init__(self, call: ModelCall, exchange: Exchange, halt: Halt, *, is_last: bool) -> None:
        self.call, self.exchange, self.halt = call, exchange, halt
        self.is_last = is_last  # No other deployment is left to fall back on.
        self.deployment, self.queue = call.deployment, queue_of(call.deployment)
        self.failures = 0  # On the deployment's circuit, when this was let through.
        calls.reserve(call, exchange)

    @property
    def is_trial(self) -> bool:
        return self.failures >= Circuit.OPENS_AT

    def take_turn(self, ticket: Ticket) -> None:
        """Returns once the call holds a slot and is on record."""
        self.halt.check()
        if not (self.queue.may_ask(ticket) and self._begin(ticket)):
            with self.queue.holding(ticket), self.halt.calling(ticket.woken.set):
                self._wait(ticket)

    def answer(self) -> Generator[str | Attempt]:
        call = self.call
        call.outcome = ModelCall.CLOSED
        try:
            with (
                calls.renewals.including(call.id),
                closing(self.exchange.answer(self.halt)) as text,
            ):
                release_connection()
                yield Attempt(self.deployment)
                release_connection()
                for piece in restored(text, call.placeholders):
                    yield piece
                    release_connection()  # The caller may have saved what it was given.
            call.outcome = ModelCall.OK
        except ModelFailure as failure:
            call.outcome, call.status = failure.code, failure.status
            raise
        finally:
            is_on_record = self._end()
        if not is_on_record:
            raise ModelFailure(ModelCall.LOST)

    def wait_to_retry(self, failure: ModelFailure, tries: int) -> None:
        """Raises the failure where this deployment is not to be tried again."""
        if self.is_trial:
            raise failure
        if (seconds := pause_after(failure, tries)) is None:
            if failure.code in breaker.FAULTS:
                breaker.note_failure(self.deployment, failure.code, self.call.grant_id)
            raise failure
        release_connection()
        self.halt.sleep(seconds)

    def _wait(self, ticket: Ticket) -> None:
        """A doctor waits as long as an answer may take. Batch work waits while its grant lasts."""
        patience = timezone.now() + timedelta(seconds=self.deployment.timeout_seconds)
        until = self.call.grant.expires_at if ticket.is_batch else patience
        while (left := (until - timezone.now()).total_seconds()) > 0:
            ticket.woken.clear()
            self.halt.check()
            if is_first := self.queue.may_ask(ticket):
                if self._begin(ticket):
                    return
                self.queue.keep_place(ticket)
            release_connection()
            ticket.woken.wait(POLL_SECONDS if is_first else left)
        raise ModelFailure("crowded")

    def _begin(self, ticket: Ticket) -> bool:
        is_limited = bool(self.deployment.concurrency)
        with one_at_a_time(self.queue.name if is_limited else self.call.grant.operator_id):
            return self._admit(ticket)

    @transaction.atomic
    def _admit(self, ticket: Ticket) -> bool:
        """Rights are looked at here, after any wait, and last of all before the request leaves."""
        limit = self._limit()
        if limit and not self.queue.has_room(ticket, limit):
            if self.is_trial and not self.is_last:
                raise ModelFailure("resting")
            return False
        call = self.call
        grants.verify(call.grant)
        call.policy = policy_allowing(self.deployment, call.grant.purpose, self.exchange.classes)
        try:
            admission.check(call.grant, call)
        except ModelFailure as failure:
            raise Stopped(failure) from None
        calls.record(call)
        if call.attempt > 1:  # The worker that had the run may have got its answer in the meantime.
            calls.unanswered(call.grant_id, call.step_id, call.round)
        return True

    def _limit(self) -> int:
        """After its rest, a deployment takes one call at a time until one is answered."""
        asked = {"id": self.deployment.id, "is_pinned": pinned(self.call.grant) == self.deployment}
        if not (found := statements.execute(STANDING, asked)):
            raise ModelFailure("withdrawn")
        self.failures, is_resting = found[0]
        if self.is_trial and is_resting:
            raise ModelFailure("resting")
        return 1 if self.is_trial else self.deployment.concurrency

    def _end(self) -> bool:
        """A trial's verdict is in place before its slot is free."""
        try:
            outcome = self.call.outcome
            if self.is_trial and outcome in breaker.FAULTS:
                breaker.note_failure(self.deployment, outcome, self.call.grant_id)
            elif self.failures and self.exchange.reply.ending and outcome not in breaker.FAULTS:
                breaker.note_answer(self.deployment)
            return calls.complete(self.call, self.exchange)
        finally:
            self.queue.wake()
