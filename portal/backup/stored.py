"""The stored files, in a folder or a bucket."""

from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

from django.core.files import File
from django.core.files.storage import default_storage

from portal.backup.archive import PIECE_BYTES

# Files are stored before the rows that name them, and never change. Only these are soon deleted.
SHORT_LIVED = "uploads"


def names(folder: str = "") -> Iterator[str]:
    """The short-lived first, so that they are read as soon after the database as can be."""
    folders, files = default_storage.listdir(folder)
    yield from (f"{folder}{name}" for name in files)
    for name in sorted(folders, key=lambda name: (name != SHORT_LIVED, name)):
        yield from names(f"{folder}{name}/")


def contents() -> Iterator[tuple[str, Iterator[bytes]]]:
    for name in names():
        try:
            file = default_storage.open(name)
        except FileNotFoundError:  # An upload whose import has just ended.
            continue
        with file:
            yield name, file.chunks(PIECE_BYTES)


def put_back(name: str, pieces: Iterable[bytes]) -> None:
    with SpooledTemporaryFile(4 * PIECE_BYTES) as whole:
        for piece in pieces:  # `writelines` would look at the limit only at its end.
            whole.write(piece)
        whole.seek(0)
        default_storage.save(name, File(whole))


def delete_all_but(kept: set[str]) -> None:
    for name in names():
        if name not in kept:
            default_storage.delete(name)
