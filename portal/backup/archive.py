"""The file: a tar in Zstandard, written and read as a stream.

A tar must say how long a member is before it begins, so a long entry is cut into pieces. The last
member holds a SHA-256 of all names and contents, and a file without it is not whole.
"""

import tarfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from itertools import groupby
from time import time
from typing import IO

import zstandard

PIECE_BYTES = 4 * 2**20
END = "SHA256"


class Damaged(Exception):
    pass


class Writer:
    def __init__(self, tar: tarfile.TarFile) -> None:
        self._tar, self.digest = tar, sha256()

    def add(self, name: str, chunks: Iterable[bytes | memoryview]) -> None:
        for number, piece in enumerate(_pieces(chunks)):
            self.digest.update(_heading(name, piece))
            self.digest.update(piece)
            self.member(f"{name}.{number:06}", piece)

    def member(self, name: str, content: bytes) -> None:
        info = tarfile.TarInfo(name)
        info.size, info.mode, info.mtime = len(content), 0o600, int(time())
        self._tar.addfile(info, BytesIO(content))
        _forget_members(self._tar)


@contextmanager
def writing(file: IO[bytes]) -> Iterator[Writer]:
    compressor = zstandard.ZstdCompressor(write_checksum=True)
    with (
        compressor.stream_writer(file, closefd=False) as stream,
        tarfile.TarFile(fileobj=stream, mode="w", copybufsize=PIECE_BYTES) as tar,
    ):
        yield (writer := Writer(tar))
        writer.member(END, writer.digest.hexdigest().encode())


def entries(file: IO[bytes]) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Each name with its content. Raises `Damaged`, at the latest after the last."""
    for name, pieces in groupby(_read(file), key=lambda piece: piece[0]):
        yield name, (content for _name, content in pieces)


def _read(file: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    digest, stream = sha256(), zstandard.ZstdDecompressor().stream_reader(file, closefd=False)
    try:
        with tarfile.open(fileobj=stream, mode="r|", bufsize=2**16) as tar:
            while (info := tar.next()) and info.isfile() and info.size <= PIECE_BYTES:
                content = tar.extractfile(info).read()  # type: ignore[union-attr]
                _forget_members(tar)
                if info.name == END and content == digest.hexdigest().encode():
                    stream.read(PIECE_BYTES)  # The padding, and Zstandard's own checksum.
                    return
                name = info.name.rpartition(".")[0]
                digest.update(_heading(name, content))
                digest.update(content)
                yield name, content
    except (tarfile.TarError, zstandard.ZstdError, UnicodeError) as error:
        raise Damaged from error
    raise Damaged


def _pieces(chunks: Iterable[bytes | memoryview]) -> Iterator[bytes]:
    held = bytearray()
    for chunk in chunks:
        held += chunk
        while len(held) > PIECE_BYTES:
            yield bytes(held[:PIECE_BYTES])
            del held[:PIECE_BYTES]
    yield bytes(held)


def _heading(name: str, piece: bytes) -> bytes:
    return f"{name}\0{len(piece)}\0".encode(errors="surrogateescape")


def _forget_members(tar: tarfile.TarFile) -> None:
    """Or memory would grow with the number of files."""
    tar.members.clear()  # type: ignore[attr-defined]
