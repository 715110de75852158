"""The audit trail's checkpoints, which only fit the database of their own moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.utils import timezone


def kept() -> list[Path]:
    folder = Path(settings.AUDIT_CHECKPOINTS)
    return sorted([*folder.glob("*.txt"), *folder.glob("verified.json")])


@contextmanager
def waiting_room() -> Iterator[Path]:
    """For the backup's own, until the database is ready for them."""
    Path(settings.AUDIT_CHECKPOINTS).mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".restoring-", dir=settings.AUDIT_CHECKPOINTS) as folder:
        yield Path(folder)


def swap_in(waiting: Path) -> None:
    """The newer ones stay in a folder beside them, as the record of what was given up."""
    aside = waiting.with_name(f"before-restore-{timezone.now():%Y%m%dT%H%M%S.%fZ}")
    for file in kept():
        aside.mkdir(mode=0o700, exist_ok=True)
        file.rename(aside / file.name)
    for file in list(waiting.iterdir()):
        file.rename(waiting.with_name(file.name))
