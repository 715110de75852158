"""What `demo` and `serve` share: start everything, keep it running, and stop it."""

import os
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from typing import Any

import psutil
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connections
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from portal.config.home import home
from portal.interop.hl7.launching import OnDemand
from portal.launcher import content, fonts, joining, local_model, ports, programs
from portal.launcher.crew import Crew
from portal.launcher.progress import console
from portal.launcher.turns import turn

HANDOVER_SECONDS = 4  # For a launcher that is just stopping.
MOST_RESTARTS, IN_SECONDS = 3, 60


class Supervisor(BaseCommand):
    has_stand_in = False

    def prepare(self, **options: Any) -> dict[str, str]:
        """Put content into the database, and return the accounts to show with their passwords."""
        raise NotImplementedError

    def model_is_ready(self) -> None:
        """A local model's deployments are in review, or approved from before."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help=_("Default: 8000."))
        parser.set_defaults(host=ports.LOOPBACK)

    def claim(self, stack: ExitStack, services: Crew, *, host: str, port: int, **_o: Any) -> None:
        """Take the data folder, end what a killed launcher left, and see that the port is free."""
        # `kill -9` of `uv run` does not reach us, and must not leave us holding the port.
        parent = psutil.Process().parent()
        self._uv = parent.pid if parent and parent.name() in ("uv", "uvx") else None
        try:
            stack.enter_context(FileLock(home() / "run" / "launcher", timeout=HANDOVER_SECONDS))
        except Timeout:
            message = _(
                "Countersign is already running on the data folder %s. Stop it, or set "
                "COUNTERSIGN_HOME to another folder."
            )
            raise CommandError(message % home()) from None
        self._services, self._portal = services, stack.enter_context(Crew("portal"))
        stack.callback(console.show_cursor)  # A download's progress bar may have hidden it.
        ports.require_free(port, host)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        with suppress(KeyboardInterrupt):
            choices = local_model.wanted(stand_in=self.has_stand_in)
            with turn():
                joining.join(with_chat_model=bool(choices))
                accounts = self.prepare(**options)
            local_model.reset(choices)
            connections.close_all()
            ports.require_free(port, host)  # granian would share a port with another granian.
            console.print(_("Starting the web server and the worker"))
            self._portal.start(programs.web(host, port), programs.worker())
            self._announce(programs.reachable(host), port, accounts)
            local_model.start(self._portal, choices, then=self.model_is_ready)
            fonts.provide()
            self._watch(OnDemand(self._portal, host))
        with suppress(OSError):  # The terminal may be gone.
            console.print(_("Stopping"))

    def _announce(self, host: str, port: int, accounts: dict[str, str]) -> None:
        address = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        self.stdout.write(_("Countersign is at %s (Ctrl-C stops it)") % address)
        content.show_accounts(accounts, self.stdout)

    def _watch(self, listener: OnDemand) -> None:
        restarts: dict[str, list[float]] = defaultdict(list)
        while self._uv in (None, os.getppid()):
            for crew in (self._services, self._portal):
                for name in [name for name in list(crew.programs) if not crew.runs(name)]:
                    _restart(crew, name, restarts[name])
            listener.tend()
            time.sleep(0.5)


def _restart(crew: Crew, name: str, earlier: list[float]) -> None:
    names = {"name": name, "log": crew.programs[name].log}
    earlier[:] = [at for at in earlier if at > time.monotonic() - IN_SECONDS]
    if len(earlier) >= MOST_RESTARTS:
        message = _("The program “%(name)s” keeps ending, so Countersign stops. See %(log)s")
        raise CommandError(message % names)
    earlier.append(time.monotonic())
    console.print(_("The program “%(name)s” ended, and is started again. See %(log)s") % names)
    crew.start(crew.programs[name])
