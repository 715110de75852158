"""Formats of file that other apps read into the charts. They register, and an import asks them."""

from collections.abc import Callable
from typing import Protocol

from django.utils.module_loading import import_string

from portal.chart.files import File
from portal.chart.writing.writer import Writer

_REGISTERED: list[str] = []


class Format(Protocol):
    def holds(self, file: File) -> bool:
        """Whether the file is in this format. It may raise `Unreadable`."""

    def load(self, files: list[File], writer: Writer, pulse: Callable[[], None]) -> None:
        """Faults go to the writer's report. `pulse` shows that the import is alive."""


def register(path: str) -> None:
    """By its dotted path, so that only a process which imports files loads the reader."""
    _REGISTERED.append(path)


def format_of(file: File) -> Format | None:
    known: list[Format] = [import_string(path) for path in _REGISTERED]
    return next((each for each in known if each.holds(file)), None)
