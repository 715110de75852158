"""Trying a deployment, approved or not, on text that has nothing to do with any patient."""

from copy import copy
from functools import partial
from time import monotonic

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.approval.keys import require_approved_addresses
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.gateway import breaker, chat
from governance.gateway.abilities import SECONDS, Examination
from governance.gateway.connections import release_connection
from governance.gateway.failures import ModelFailure
from governance.gateway.halting import Halt
from governance.gateway.jobs import SPOKEN, Job
from governance.gateway.models import Deployment, Probe
from governance.gateway.speech.audio import HEARING_RATE, WIDTH, Sound
from governance.gateway.speech.exchanges import Hearing, Saying, SpeechExchange

QUESTION = "At what temperature does water boil?"
TEXTS = ["The violin has four strings.", "Water boils at a temperature of 100 degrees."]
TO_SAY = {"zh": "水在一百度沸腾。", "en": TEXTS[1]}


def probe(deployment: Deployment, *, by: User) -> Probe:
    """What was found goes on record, a failure too. A model that answers may stop resting."""
    require(by, Right.MANAGE, Right.APPROVE)
    require_approved_addresses(deployment, by=by)
    audit.record(Act.MODEL_CALLED, by=by, purpose="connection test", address=deployment.base_url)
    release_connection()
    found = Probe(by=by, **_subject(deployment))
    trials = {Job.CHAT: _chat, **dict.fromkeys(SPOKEN, _speech)}
    try:
        trials.get(Job(deployment.job), _search)(deployment, found)
    except ModelFailure as failure:
        found.failure, found.status = failure.code, failure.status
    else:
        breaker.note_answer(deployment)
    found.save()
    return found


def last_probe(deployment: Deployment) -> Probe | None:
    return Probe.objects.filter(**_subject(deployment)).select_related("by").first()


def _subject(deployment: Deployment) -> dict[str, object]:
    names = ("organisation_id", "job", "server", "base_url", "model")
    return {name: getattr(deployment, name) for name in names}


def _chat(deployment: Deployment, found: Probe) -> None:
    chat.warm_up()  # Or loading it would count as the model's time.
    examination = Examination(deployment)
    examination.run()
    found.abilities, found.settings = examination.abilities, examination.settings
    found.milliseconds = examination.milliseconds


def _search(deployment: Deployment, found: Probe) -> None:
    from governance.gateway.embedding import vectors_of
    from governance.gateway.remote import Witness
    from governance.gateway.reranking import scores_of

    hurried, started = _hurried(deployment), monotonic()
    if deployment.job == Job.RERANKING:
        scores = scores_of(QUESTION, TEXTS, hurried, witness=Witness())
    else:
        vectors = partial(vectors_of, deployment=hurried, witness=Witness())
        passages = vectors(TEXTS, as_question=False)  # First: it may wait for a model to load.
        (question,) = vectors([QUESTION], as_question=True)
        if len(question) != passages.shape[1]:
            raise ModelFailure("malformed")
        scores = passages @ question
    found.abilities = {"relevance": bool(scores[1] > scores[0])}
    found.milliseconds = round((monotonic() - started) * 1000)


def _speech(deployment: Deployment, found: Probe) -> None:
    """A second of silence to transcribe, or a sentence to say in each language."""
    hurried = _hurried(deployment)
    exchanges: list[SpeechExchange] = (
        [Hearing(Sound(bytes(WIDTH * HEARING_RATE), HEARING_RATE), "en", hurried)]
        if deployment.job == Job.DICTATION
        else [Saying(text, language, hurried) for language, text in TO_SAY.items()]
    )
    for exchange in exchanges:
        list(exchange.answer(Halt()))
        found.milliseconds = exchange.milliseconds


def _hurried(deployment: Deployment) -> Deployment:
    hurried = copy(deployment)
    hurried.timeout_seconds = min(deployment.timeout_seconds, SECONDS)
    return hurried
