from contextlib import ExitStack
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from portal.launcher import ports, programs
from portal.launcher.crew import Program
from portal.launcher.embedded import Embedded
from portal.launcher.service import Service


class Command(Service):
    help = _("Run one web server, of an installation on several machines.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help=_("Default: 8000."))
        parser.add_argument(
            "--host",
            default=ports.LOOPBACK,
            help=_("The IP address to listen on. Default: this machine only."),
        )

    def claim(self, stack: ExitStack, services: Embedded, **options: Any) -> None:
        super().claim(stack, services)
        ports.require_free(options["port"], options["host"])

    def program(self, **options: Any) -> Program:
        ports.require_free(options["port"], options["host"])  # granian would share it.
        return programs.web(options["host"], options["port"])
