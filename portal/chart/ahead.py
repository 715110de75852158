"""Reading in a second process while this one writes, as Python's threads take turns."""

import dataclasses
import io
import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from multiprocessing.connection import Connection
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection
from django.utils.translation import gettext as _

T = TypeVar("T")


class ReaderFailed(Exception):
    """What was written until then is kept, and importing again adds the rest."""


def can_work_ahead() -> bool:
    """Only Linux forks safely, and another process would not see an open transaction's rows."""
    has_room = sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1
    return has_room and not connection.in_atomic_block


def ahead(items: Iterator[T]) -> Iterator[T]:
    """The same items, made by a fork of this process. Whatever else they change is lost."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    reader = context.Process(target=_make, args=(items, theirs, ours), daemon=True)
    reader.start()
    theirs.close()
    try:
        while message := _receive(ours):
            yield message[0]
    finally:
        reader.kill()
        reader.join()
        ours.close()


def _receive(pipe: Connection) -> tuple[Any, ...]:
    try:
        message = pickle.loads(pipe.recv_bytes())
    except (EOFError, OSError):
        message = "It was killed."
    if isinstance(message, str):
        failure = ReaderFailed(_("Reading stopped part of the way. Import again to add the rest."))
        failure.add_note(message)
        raise failure
    return tuple(message)


def _make(items: Iterator[object], pipe: Connection, other_end: Connection) -> None:
    """It ends when its parent does, at the first thing that it sends to nobody."""
    other_end.close()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    connection.settings_dict["OPTIONS"].pop("pool", None)
    connection.connection = None  # The parent's. psycopg closes none that another process opened.
    try:
        for item in items:
            pipe.send_bytes(_pickled([item]))
        pipe.send_bytes(_pickled([]))
    except Exception:
        pipe.send_bytes(_pickled(traceback.format_exc()))


def _pickled(value: object) -> bytes:
    _Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return buffer.getvalue()


class _Pickler(pickle.Pickler):
    """Frozen dataclasses look up their fields anew for each one, which takes four times as long."""

    def reducer_override(self, value: Any) -> Any:
        if values_of := _getter(type(value)):  # type: ignore[arg-type]
            return _made, (type(value), values_of(value))
        return NotImplemented


@cache
def _getter(kind: type) -> Callable[[object], object] | None:
    slots = getattr(kind, "__slots__", ())
    return attrgetter(*slots) if dataclasses.is_dataclass(kind) and len(slots) > 1 else None


@cache
def _setters(kind: Any) -> list[Callable[[object, object], None]]:
    return [getattr(kind, name).__set__ for name in kind.__slots__]


def _made(kind: type, values: tuple[object, ...]) -> object:
    made: object = object.__new__(kind)
    for set_, value in zip(_setters(kind), values, strict=True):
        set_(made, value)
    return made
