"""Under `serve`, the listener is a process only while a link needs one."""

import os
import time
from contextlib import suppress

from django.db import OperationalError, connection

from portal.interop.hl7.models import Sender
from portal.launcher.crew import Crew, Program
from portal.launcher.programs import PYTHON

LOOK_SECONDS = 5


class OnDemand:
    def __init__(self, crew: Crew, host: str) -> None:
        host = os.environ.get("COUNTERSIGN_MLLP_HOST") or host
        command = [*PYTHON, "django", "mllp", f"--host={host}", "--while-needed"]
        self._crew, self._program = crew, Program("mllp", command, answers=lambda: True)
        self._looked = -float("inf")

    def tend(self) -> None:
        if time.monotonic() - self._looked < LOOK_SECONDS:
            return
        self._looked = time.monotonic()
        if not self._crew.runs(self._program.name) and _is_needed():
            self._crew.start(self._program)
            del self._crew.programs[self._program.name]  # Its end is no fault to restart it for.


def _is_needed() -> bool:
    try:
        with suppress(OperationalError):
            return Sender.in_force().exists()
        return False
    finally:
        connection.close()
