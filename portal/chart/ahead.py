"""Reading in other processes while this one writes, as Python's threads only take turns."""

import dataclasses
import gc
import io
import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from multiprocessing.connection import Connection
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection
from django.utils.translation import gettext as _

from knowledge.facts import Fact, Moment, Part, Quantity
from portal.chart.entries import Address, Entry, Stamp

S = TypeVar("S")
T = TypeVar("T")

READERS = 2  # Enough to keep the one writer busy.


class ReaderFailed(Exception):
    """What was written until then is kept."""


def can_work_ahead() -> bool:
    """Only Linux forks safely, and another process would not see an open transaction's rows."""
    has_room = sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1
    return has_room and not connection.in_atomic_block


def ahead(read: Callable[[S], Iterable[T]], shares: Sequence[S]) -> Iterator[T]:
    """What `read` gives for each share, in order. It runs in forks, which change nothing."""
    context, pipes = multiprocessing.get_context("fork"), []
    gc.freeze()  # Or each collection in a fork would make it copy the pages that it shares.
    with ExitStack() as stack:
        for n in range(READERS):
            ours, theirs = context.Pipe(duplex=False)
            pipes.append(stack.enter_context(ours))
            reader = context.Process(target=_read, args=(read, shares[n::READERS], theirs, pipes))
            with theirs:
                reader.start()
            stack.callback(reader.join)
            stack.callback(reader.kill)
        for n in range(len(shares)):
            while message := _receive(pipes[n % READERS]):
                yield message[0]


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


def _read(
    read: Callable[[S], Iterable[T]],
    shares: Sequence[S],
    pipe: Connection,
    others: list[Connection],
) -> None:
    """It ends when its parent does, at the first thing that it sends to nobody."""
    for parents in others:
        parents.close()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    connection.settings_dict["OPTIONS"].pop("pool", None)
    connection.connection = None  # The parent's. psycopg closes none that another process opened.
    try:
        for share in shares:
            for item in read(share):
                pipe.send_bytes(_pickled([item]))
            pipe.send_bytes(_pickled([]))
    except Exception:
        pipe.send_bytes(_pickled(traceback.format_exc()))


def _pickled(value: object) -> bytes:
    pickler = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = _REDUCERS
    pickler.dump(value)
    return buffer.getvalue()


def _reducer(kind: Any) -> Callable[[Any], Any]:
    """Left to themselves, frozen dataclasses and named tuples take several times as long."""
    if issubclass(kind, tuple):
        return lambda value: (tuple.__new__, (kind, tuple(value)))
    values_of = attrgetter(*kind.__slots__)
    return lambda value: (_made, (kind, values_of(value)))


_REDUCERS: dict[type, Callable[[Any], Any]] = {
    kind: _reducer(kind) for kind in (Entry, Fact, Part, Address, Stamp, Moment, Quantity)
}


def _made(kind: Any, values: tuple[object, ...]) -> object:
    made = _thawed(kind)(*values)
    made.__class__ = kind
    return made


@cache
def _thawed(kind: Any) -> Any:
    """A class with the same slots, which are quick to fill because they are not frozen."""
    return dataclasses.make_dataclass(kind.__name__, kind.__slots__, slots=True)
