"""The spreadsheets that pharmacists import, of names or of rules, and what is wrong with one."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from django.http import HttpRequest

from knowledge.formats.folders import files_in
from knowledge.formats.troubles import MAX_BYTES


class File(NamedTuple):
    name: str
    read: Callable[[], bytes]
    is_named: bool = True  # One that was only found in a folder may be about something else.


class Fault(NamedTuple):
    where: str
    why: str

    def __str__(self) -> str:
        return f"{self.where}: {self.why}"


def files_at(paths: Iterable[Path | str]) -> list[File]:
    """Files or folders."""
    named = list(map(Path, paths))
    return [File(str(path), partial(_read, path), path in named) for path in files_in(named)]


def files_sent(request: HttpRequest) -> list[File]:
    sent = request.FILES.getlist("files")
    return [File(each.name or "", partial(each.read, MAX_BYTES + 1)) for each in sent]


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
