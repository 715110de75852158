"""What a web server or a worker says of itself, about all that can differ between machines."""

import os
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from typing import Literal, Self

from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.approval.models import State
from governance.gateway import in_process, keys
from governance.gateway.failures import ModelFailure
from governance.gateway.jobs import SPOKEN, Job
from governance.gateway.models import Deployment
from governance.gateway.speech.embedded import loading
from portal.launcher import marks
from portal.launcher.marks import Keys
from portal.launcher.models import Installation

Role = Literal["web", "worker"]
DRIFT_SECONDS = 10
VERSION = version("countersign")  # Now: an upgrade replaces the files under a running process.


@dataclass(frozen=True, slots=True)
class Member:
    role: Role
    name: str  # Its machine and process, as in `monitoring.Worker`.
    version: str
    installation: str
    keys: Keys
    has_chat_model: bool  # On its own loopback, where no other machine can reach it.
    has_files: bool
    lacks: list[str]  # The titles of deployments in force whose model or key is not there.
    seconds_ahead: float  # Of the database's clock.

    @classmethod
    def here(cls, role: Role) -> Self:
        return cls(
            role=role,
            name=f"{socket.gethostname()}:{os.getpid()}",
            version=VERSION,
            installation=str(Installation.objects.first() or ""),
            keys=Keys.here(),
            has_chat_model=wants_chat_model(),
            has_files=not marks.store_fault(),
            lacks=lacking(),
            seconds_ahead=_seconds_ahead(),
        )

    def faults(self) -> Iterator[str]:
        """In the language of whoever asked."""
        if self.installation != str(Installation.objects.first() or ""):
            yield _("It uses this Redis database for another installation.")
            return
        if fault := self.keys.fault():
            yield fault
        if not self.has_files:
            yield _("It cannot use this installation's file store.")
        if self.lacks:
            yield _("It lacks the model or the key of: %s.") % ", ".join(self.lacks)
        if self.version != VERSION:
            versions = {"theirs": self.version, "ours": VERSION}
            yield _("It runs version %(theirs)s, and this machine has %(ours)s.") % versions
        if (drift := abs(self.seconds_ahead)) > DRIFT_SECONDS:
            yield _("Its clock differs from the database's by %d seconds.") % drift


def wants_chat_model() -> bool:
    return os.environ.get("COUNTERSIGN_MODEL", "").strip().lower() != "none"


def lacking() -> list[str]:
    in_force = Deployment.objects.filter(state=State.APPROVED).order_by("title")
    return [deployment.title for deployment in in_force if why_not_here(deployment)]


def why_not_here(deployment: Deployment) -> str:
    try:
        if deployment.key_name:
            keys.required(deployment.key_name)
        if deployment.is_embedded and deployment.job != Job.CHAT:
            (loading if deployment.job in SPOKEN else in_process).folder_of(deployment)
    except ModelFailure as failure:
        return str(failure)
    return ""


def _seconds_ahead() -> float:
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp()")
        return float((timezone.now() - cursor.fetchone()[0]).total_seconds())
