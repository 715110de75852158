"""A person's dictation, or a text read to them: inside the boundary, in turn, and on record."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import TypeVar
from uuid import UUID, uuid4

from governance import statements
from governance.access.models import Grant
from governance.gateway.attempts import Sending, Stopped
from governance.gateway.classes import OF_JOB
from governance.gateway.failures import ModelFailure
from governance.gateway.halting import Halt
from governance.gateway.jobs import Job
from governance.gateway.models import Deployment, ModelCall
from governance.gateway.queries import in_order_of_use, policy_allowing
from governance.gateway.routing import with_fallbacks
from governance.gateway.slots import Ticket
from governance.gateway.speech.audio import Sound
from governance.gateway.speech.exchanges import Hearing, Saying, SpeechExchange
from governance.privacy import registry

E = TypeVar("E", bound=SpeechExchange)
Prepare = Callable[[Deployment], tuple[E, Mapping[str, str]]]  # With what its placeholders hide.


def transcribe(sound: Sound, language: str, *, grant: Grant) -> str:
    """The grant's purpose is the job. Raises `ModelFailure` or `GrantLapsed`, as does `speak`."""
    return _ask(lambda to: (Hearing(sound, language, to), {}), grant).reply.text


def speak(text: str, language: str, *, grant: Grant) -> Sound:
    """A voice outside the hospital gets placeholders, and says them as they are."""

    def prepare(to: Deployment) -> tuple[Saying, Mapping[str, str]]:
        if not to.is_outside:
            return Saying(text, language, to), {}
        from governance.privacy.masking import mask

        masked = mask(text, registry.known_to(grant.organisation_id, grant.patient_id))
        return Saying(masked.text, language, to), masked.originals

    return _ask(prepare, grant).sound


def route(job: str, organisation_id: UUID, *, is_about_a_patient: bool) -> list[Deployment]:
    """The first choice, then its fallbacks. With none, why the first of all may not be used."""
    usable, failures = [], []
    for deployment in statements.every(in_order_of_use, organisation_id, str(job)):
        try:
            _require_allowed(deployment, is_about_a_patient)
        except ModelFailure as failure:
            failures.append(failure)
        else:
            usable.append(deployment)
    if not usable:
        raise failures[0] if failures else ModelFailure("no_model")
    return with_fallbacks(usable)


def _require_allowed(deployment: Deployment, is_about_a_patient: bool) -> None:
    """A name in a recording cannot be masked, so no policy lets one about a patient leave."""
    if deployment.is_outside and deployment.job == Job.DICTATION and is_about_a_patient:
        raise ModelFailure("unmaskable")
    policy_allowing(deployment, deployment.job, OF_JOB[deployment.job])


def _ask(prepare: Prepare[E], grant: Grant) -> E:
    """If all fail, it is the first choice's failure that information staff must mend."""
    is_about_a_patient, failures = bool(grant.patient_id), list[ModelFailure]()
    deployments = route(grant.purpose, grant.organisation_id, is_about_a_patient=is_about_a_patient)
    for deployment in deployments:
        try:
            return _from(deployment, prepare, grant, is_last=deployment is deployments[-1])
        except ModelFailure as failure:
            failures.append(failure)
        except Stopped as stop:
            raise stop.failure from None
    raise failures[0]


def _from(deployment: Deployment, prepare: Prepare[E], grant: Grant, *, is_last: bool) -> E:
    ticket, tries = Ticket(is_batch=False), count(1)
    while True:
        exchange, placeholders = prepare(deployment)
        call = ModelCall(
            grant=grant,
            step_id=uuid4(),
            attempt=next(tries),
            deployment=deployment,
            queue=deployment.queue,
            placeholders=placeholders,
        )
        sending = Sending(call, exchange, Halt(), is_last=is_last)
        sending.take_turn(ticket)
        try:
            list(sending.answer())
            return exchange
        except ModelFailure as failure:
            sending.wait_to_retry(failure, call.attempt)
