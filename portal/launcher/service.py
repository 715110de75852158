"""What `web` and `worker` share: get this machine ready, and then become that one program.

Restarts and logs are left to systemd or Docker, so no launcher stays in memory.
"""

import os
import sys
from contextlib import ExitStack
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from governance.accounts.models import Organisation
from governance.gateway import local
from governance.gateway.jobs import Job
from governance.gateway.models import LocalModel
from governance.secrets import given
from portal.launcher import content, encoders, fonts, joining, members, usage
from portal.launcher.crew import Program
from portal.launcher.embedded import Embedded
from portal.launcher.progress import console, progress_bar
from portal.launcher.roll_call import Roll
from portal.launcher.turns import turn

SHARED = ("COUNTERSIGN_FILES", "COUNTERSIGN_SECRET_KEY", "COUNTERSIGN_AUDIT_KEYS")


class Service(BaseCommand):
    def program(self, **options: Any) -> Program:
        raise NotImplementedError

    def claim(self, stack: ExitStack, services: Embedded, **options: Any) -> None:
        """What one machine would make up for itself, several must be given."""
        self._stack = stack
        if missing := [*services.variables, *(name for name in SHARED if not given(name))]:
            message = _("Set %s, the same on every machine. On one machine, “serve” needs none.")
            raise CommandError(message % ", ".join(missing))
        os.environ["COUNTERSIGN_MODEL"] = os.environ.get("COUNTERSIGN_MODEL", "").strip() or "none"
        if members.wants_chat_model():
            raise CommandError(
                _(
                    "Only “serve” runs a local chat model, since no other machine could reach it. "
                    "Unset COUNTERSIGN_MODEL, and add a model server in the admin."
                )
            )

    def handle(self, **options: Any) -> None:
        with turn():
            content.refuse_demo()
            roll = joining.join()
            _forget_chat_model(roll)
            content.offer_shipped()
        joining.require_same_redis(roll)
        for job in (Job.EMBEDDING, Job.RERANKING):
            _install_encoder(job)
        fonts.provide_now()
        _warn()
        program = self.program(**options)
        self._stack.close()
        sys.stdout.flush()
        os.execve(program.command[0], tuple(program.command), program.env)


def _forget_chat_model(roll: Roll) -> None:
    """Its address is on loopback, where anything else may be listening on this machine."""
    for member in roll.members:
        if member.has_chat_model:
            message = _(
                "%s runs a local chat model, which no other machine could reach. Stop it, or "
                "start it with COUNTERSIGN_MODEL=none."
            )
            raise CommandError(message % member.name)
    LocalModel.objects.filter(job=Job.CHAT).delete()


def _install_encoder(job: Job) -> None:
    """Before taking work, so that a search finds the same on every machine."""
    if not (weights := encoders.wanted(job)):
        return
    try:
        with progress_bar(weights.title) as report:
            model, length = encoders.install(weights, job, report)
    except (CommandError, OSError) as error:
        console.print(usage.explain(error), _("Search works without it."))
        return
    with turn():
        local.ready(job=job, model=model, context_tokens=length)


def _warn() -> None:
    """Neither is a reason to refuse: what is missing may have to be retired in the admin."""
    if titles := members.lacking():
        console.print(_("This machine lacks the model or the key of: %s.") % ", ".join(titles))
    if not Organisation.objects.exists():
        console.print(_("There is no hospital yet. “countersign setup” creates it."))
