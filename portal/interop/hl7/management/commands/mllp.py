import os
import signal
import time
from argparse import SUPPRESS
from contextlib import closing, suppress
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from portal.config import logs
from portal.launcher.ports import LOOPBACK

REFRESH_SECONDS = 2


class Command(BaseCommand):
    help = _("Receive HL7 v2 messages, on the port of each link in force.")
    requires_system_checks = []  # They are about the code, and import every page.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default=os.environ.get("COUNTERSIGN_MLLP_HOST") or LOOPBACK,
            help=_("The IP address to listen on. Default: this machine only."),
        )
        parser.add_argument("--while-needed", action="store_true", help=SUPPRESS)  # For `serve`.

    def handle(self, *, host: str, while_needed: bool, **options: Any) -> None:
        from portal.interop.hl7.listener import Listener

        logs.write_json()
        connection.close()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), closing(Listener(host)) as listener:
            while listener.refresh() or not while_needed:
                time.sleep(REFRESH_SECONDS)
