"""What is known of the work in hand, so that its events and log lines can say why and from where.

A request and each of a run's threads have circumstances of their own. Anything else has the
process's: a worker's, or a command's.
"""

import os
import pwd
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING
from uuid import UUID

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:  # The log's formatter loads this before Django's apps.
    from governance.accounts.models import User


class Channel(TextChoices):
    PAGE = "page", pgettext_lazy("channel", "Browser")
    API = "api", pgettext_lazy("channel", "API")
    WORKER = "worker", pgettext_lazy("channel", "Worker")
    COMMAND = "command", pgettext_lazy("channel", "Command line")


@dataclass(slots=True)
class Circumstances:
    channel: Channel
    address: str  # The client's; or, on a server, the account and the machine.
    purpose: str = ""  # The name of the route, or the slug of the run's assistant or team.
    bases: dict[tuple[int, UUID], str] = field(default_factory=dict)  # By person and patient.
    has_refused: bool = False
    run_id: UUID | None = None
    step_id: UUID | None = None


@dataclass(slots=True)
class Process:
    channel: Channel = Channel.COMMAND
    # The layer above knows why a person may see a patient, and sets this.
    find_basis: Callable[[UUID, "User"], str] = lambda patient_id, by: ""


process = Process()
_current: ContextVar[Circumstances | None] = ContextVar("circumstances", default=None)


def current() -> Circumstances:
    return _current.get() or Circumstances(process.channel, _this_machine())


def enter(circumstances: Circumstances | None) -> None:
    _current.set(circumstances)


@contextmanager
def held() -> Iterator[None]:
    """Outside a request or a run too, what an action's checks find is there for its events."""
    token = _current.set(current())
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def working_on(run_id: UUID, step_id: UUID | None = None, *, purpose: str = "") -> Iterator[None]:
    """A new thread starts with no run, so each of a run's threads enters this itself."""
    outer = current()
    work = Circumstances(Channel.WORKER, _this_machine(), purpose or outer.purpose, outer.bases)
    work.run_id, work.step_id = run_id, step_id
    token = _current.set(work)
    try:
        yield
    finally:
        _current.reset(token)


def work_in_hand() -> dict[str, str]:
    work = current()
    named = {"run": work.run_id, "step": work.step_id}
    return {name: str(value) for name, value in named.items() if value}


def note_basis(patient_id: UUID, basis: str, *, by: "User") -> None:
    """What an access check has just found, which spares the next event the search."""
    current().bases[by.id, patient_id] = basis


def basis_for(patient_id: UUID, *, by: "User") -> str:
    return current().bases.get((by.id, patient_id)) or process.find_basis(patient_id, by)


@cache
def _this_machine() -> str:
    try:
        account = pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # A container may run as a number that has no name.
        account = str(os.getuid())
    return f"{account}@{socket.gethostname()}"
