"""MLLP: 0x0B, a message, 0x1C 0x0D. TCP splits and joins frames as it likes."""

from collections.abc import Iterator
from typing import NamedTuple

START, END = b"\x0b", b"\x1c"
KEPT_OF_OVERSIZED = 4096  # Enough for its header.


class Frame(NamedTuple):
    content: bytes
    is_oversized: bool = False


def framed(content: bytes) -> bytes:
    return START + content + END + b"\r"


class Frames:
    """What lies between frames, such as the last 0x0D or a keep-alive, is dropped."""

    def __init__(self, limit: int) -> None:
        self._limit, self._held, self._size = limit, bytearray(), 0

    @property
    def is_inside(self) -> bool:
        return bool(self._held)

    def feed(self, data: bytes) -> Iterator[Frame]:
        *ended, rest = data.split(END)
        for piece in ended:
            self._add(piece)
            if self._held:
                yield Frame(bytes(self._held[1:]), self._size > self._limit)
            self._held.clear()
        self._add(rest)

    def _add(self, piece: bytes) -> None:
        if not self._held:
            _between, start, piece = piece.partition(START)
            self._held += start
            self._size = 0
        self._size += len(piece)
        self._held += piece
        if self._size > self._limit:
            del self._held[KEPT_OF_OVERSIZED:]
