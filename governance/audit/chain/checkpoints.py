"""Where the chain ended, noted outside the database, so that cutting it short shows.

Lines are only added: were the last replaced, a chain that was cut and then grew again would pass.
Each machine writes a file of its own for each month, so several may share a folder.
"""

import os
import re
import socket
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

LINE = re.compile(rb"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ) (\d{1,18}) ((?:[0-9a-f]{2})*)\.\n?")
TAIL_BYTES = 1024
REPEATED_AFTER = timedelta(seconds=30)  # So that a quiet hour is told from a stopped sealer.


@dataclass(frozen=True, slots=True)
class Checkpoint:
    at: datetime
    position: int
    seal: bytes


def keep(position: int, seal: bytes) -> None:
    now = timezone.now()
    folder = Path(settings.AUDIT_CHECKPOINTS)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / f"{now:%Y-%m}-{socket.gethostname()}.txt"
    last = _last_in(path)
    if last and (last.position, last.seal) == (position, seal) and now - last.at < REPEATED_AFTER:
        return
    with path.open("ab", buffering=0) as file:
        # The line break comes first, to part this line from one that a power cut tore.
        file.write(f"\n{now:%Y-%m-%dT%H:%M:%SZ} {position} {seal.hex()}.".encode())
        os.fsync(file.fileno())


def kept() -> Iterator[Checkpoint]:
    for path in _files():
        with path.open("rb") as file:
            yield from _parsed(file)


def latest() -> Checkpoint | None:
    """Of any machine's."""
    lasts = filter(None, map(_last_in, _files()))
    return max(lasts, key=lambda each: (each.at, each.position), default=None)


def _files() -> list[Path]:
    return sorted(Path(settings.AUDIT_CHECKPOINTS).glob("*.txt"))


def _last_in(path: Path) -> Checkpoint | None:
    with suppress(FileNotFoundError), path.open("rb") as file:
        file.seek(max(path.stat().st_size - TAIL_BYTES, 0))
        return next(_parsed(reversed(file.readlines())), None)
    return None


def _parsed(lines: Iterable[bytes]) -> Iterator[Checkpoint]:
    for found in filter(None, map(LINE.fullmatch, lines)):
        at, position, seal = map(bytes.decode, found.groups())
        yield Checkpoint(datetime.fromisoformat(at), int(position), bytes.fromhex(seal))
