"""A stored file as a path on this machine, for readers that need one."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files.storage import default_storage

from governance.files.folder import Folder

UNUSED_SECONDS = 60 * 60


@contextmanager
def on_disk(name: str) -> Iterator[Path]:
    """The file itself, or a copy that is gone afterwards. Raises `FileNotFoundError`."""
    if isinstance(default_storage, Folder):
        yield _in_folder(name)
        return
    with TemporaryDirectory(prefix="countersign-") as folder:
        path = Path(folder, "copy")  # Closed meanwhile, since an upload may have a thousand.
        with default_storage.open(name) as stored, path.open("wb") as copy:
            copyfileobj(stored, copy)
        yield path


def kept_on_disk(name: str) -> Path:
    """The same for a file that never changes. Its copy serves the next page that is turned too."""
    if isinstance(default_storage, Folder):
        return _in_folder(name)
    copies, flat = Folder(location=settings.FILE_COPIES), name.replace("/", "-")
    try:
        os.utime(copies.path(flat))
    except FileNotFoundError:
        with default_storage.open(name) as stored:
            copies.save(flat, stored)
    return Path(copies.path(flat))


def forget_unused() -> None:
    for copy in Path(settings.FILE_COPIES).glob("*"):
        with suppress(FileNotFoundError):
            if copy.stat().st_mtime < time.time() - UNUSED_SECONDS:
                copy.unlink()


def _in_folder(name: str) -> Path:
    if not (path := Path(default_storage.path(name))).is_file():
        raise FileNotFoundError(name)
    return path
