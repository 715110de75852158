"""Bringing up the local models, in the background of a portal that already works."""

import os
from collections.abc import Callable
from dataclasses import asdict
from threading import Thread

from django.core.management import CommandError
from django.db import connections
from django.utils.translation import gettext as _

from governance.gateway import local
from governance.gateway.jobs import SPOKEN, Job
from governance.gateway.models import LocalModel
from portal.launcher import encoders, usage
from portal.launcher.crew import Crew
from portal.launcher.downloads import reported
from portal.launcher.members import wants_chat_model
from portal.launcher.ollama import Ollama, Served
from portal.launcher.progress import console
from portal.launcher.weights import DEFAULT, STAND_IN, Weights


def wanted(*, stand_in: bool) -> list[Weights]:
    """The models to try, in order. One that the operator chose is never replaced by another."""
    if not wants_chat_model():
        return []
    if chosen := os.environ.get("COUNTERSIGN_MODEL", "").strip():
        return [Weights(chosen)]
    return [DEFAULT, STAND_IN] if stand_in else [DEFAULT]


def reset(choices: list[Weights]) -> None:
    """Forget the last start's address before a worker runs: another may listen there now."""
    LocalModel.objects.exclude(job__in=SPOKEN).delete()  # Those are installed by a command.
    if choices:
        local.downloading(choices[0].title, None)


def start(crew: Crew, choices: list[Weights], *, then: Callable[[], None]) -> None:
    """The small ones first: search need not wait for the gigabytes of a chat model."""

    def work() -> None:
        for job in (Job.EMBEDDING, Job.RERANKING):
            if weights := encoders.wanted(job):
                bring_up_encoder(crew, weights, job, then=then)
        if choices:
            bring_up(crew, choices, then=then)
        connections.close_all()

    Thread(target=work, daemon=True).start()


def bring_up_encoder(crew: Crew, weights: Weights, job: Job, *, then: Callable[[], None]) -> None:
    try:
        local.downloading(weights.title, None, job)
        encoders.make_ready(weights, job)
        then()
    except Exception as error:  # As below.
        if not crew.is_stopping:
            why = usage.explain(error)
            console.print(why, _("Search works without it."))
            local.failed(why, job)
        return
    console.print(_("The local model %s is ready.") % weights.title)


def bring_up(crew: Crew, choices: list[Weights], *, then: Callable[[], None]) -> None:
    try:
        weights, model = _first_to_be_had(Ollama(crew), choices)
        local.ready(**asdict(model), stand_in=weights == STAND_IN)
        then()
    except Exception as error:  # Whatever it was, pages must not say "downloading" for ever.
        if not crew.is_stopping:
            why = usage.explain(error)
            console.print(why, _("Until there is a model, drafts hold only what code can write."))
            local.failed(why)
        return
    console.print(_("The local model %s is ready.") % weights.title)
    if weights == STAND_IN:
        console.print(
            _(
                "It is a tiny stand-in that writes poorly, and no Chinese: expect most of its "
                "sentences to fail the checks. Add a real model in the admin."
            )
        )


def _first_to_be_had(ollama: Ollama, choices: list[Weights]) -> tuple[Weights, Served]:
    for weights in choices[:-1]:
        try:
            return weights, _serve(ollama, weights)
        except CommandError as error:
            console.print(str(error), _("Trying a smaller model."))
    return choices[-1], _serve(ollama, choices[-1])


def _serve(ollama: Ollama, weights: Weights) -> Served:
    with reported(weights, Job.CHAT) as report:
        return ollama.serve(weights, report)
