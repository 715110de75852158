"""Files wait in PostgreSQL, not on a worker's threads. A reader holds a lease while it lives."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread
from uuid import UUID

from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from governance import locks
from governance.approval.actions import take_turn
from governance.files.copies import on_disk
from knowledge.facts import Text
from knowledge.formats.reading import read_apart
from knowledge.formats.splitting import pieces_of
from knowledge.formats.values import Trouble, Unreadable
from knowledge.library.intake import files, settling
from knowledge.library.intake.remarks import Remark, remark, remark_of
from knowledge.library.models import Arrival, Document, Reading
from knowledge.library.storing import name_of

logger = logging.getLogger(__name__)

AT_ONCE = 2
TERM = timedelta(seconds=30)
BEAT_SECONDS = 1
MOST_LOSSES = 3
NO_TEXT = Text(
    "文件中没有文字。请核对文件。", "The file holds no text. Check that it is the right one."
)


def next_up() -> list[UUID]:
    """The oldest waiting files, as many as there is room for."""
    room = max(AT_ONCE - _in(Reading.WORKING).count(), 0)
    return list(_in(Reading.QUEUED).values_list("id", flat=True)[:room])


@transaction.atomic
def claim(arrival_id: UUID, *, in_turn: bool = True) -> Arrival | None:
    """A command, which brings its own process, need not wait for room."""
    locks.wait_for("library claims")
    if in_turn and _in(Reading.WORKING).count() >= AT_ONCE:
        return None
    arrival = Arrival.objects.filter(id=arrival_id, is_repeat=False)
    waiting = Document.objects.filter(id__in=arrival.values("document"), reading=Reading.QUEUED)
    if not waiting.update(reading=Reading.WORKING):
        return None
    arrival.update(fence=F("fence") + 1, progress=0, due_at=Now() + TERM)
    return arrival.select_related("document__organisation").get()


def read(arrival: Arrival, progress: Callable[[float], None] = lambda _part: None) -> None:
    """Read a claimed file to one of its named ends, or hand it back if we are being stopped."""
    try:
        with _heartbeat(arrival, progress) as report:
            draft = arrival.document
            with on_disk(name_of(draft.file_digest)) as path:
                extract = read_apart(draft.file_name, path, report)
            if not (pieces := pieces_of(extract)):
                raise Unreadable(Trouble.EMPTY, NO_TEXT)
            with transaction.atomic():
                if held := _held(arrival):
                    settling.settle(held, extract, pieces)
                    files.release([draft.file_digest] if held.document.pk is None else [])
    except Unreadable as fault:
        _fail(arrival, Reading(fault.trouble), remark_of(fault.why))
    except Exception:
        logger.exception("Reading the file of library document %s failed.", arrival.document_id)
        _fail(arrival, Reading.INTERRUPTED, remark(_broke_off))
    except BaseException:
        _hand_back(arrival)
        raise


def recover() -> None:
    """Hand back the files whose reader has died. One that keeps killing readers is given up."""
    for arrival in _in(Reading.WORKING).filter(due_at__lt=Now()):
        if arrival.losses + 1 >= MOST_LOSSES:
            _fail(arrival, Reading.INTERRUPTED, remark(_broke_off))
        else:
            _hand_back(arrival, losses=1)


def _in(reading: Reading) -> QuerySet[Arrival]:
    return Arrival.objects.filter(is_repeat=False, document__reading=reading)


def _ours(arrival: Arrival) -> QuerySet[Arrival]:
    return _in(Reading.WORKING).filter(id=arrival.id, fence=arrival.fence)


def _held(arrival: Arrival) -> Arrival | None:
    """The arrival afresh, unless it was discarded or has passed to another reader."""
    take_turn(arrival.document.organisation)
    return _ours(arrival).select_related("document__organisation", "document__author").first()


@transaction.atomic
def _fail(arrival: Arrival, reading: Reading, why: Remark) -> None:
    if held := _held(arrival):
        settling.fail(held.document, reading, why)


@transaction.atomic
def _hand_back(arrival: Arrival, losses: int = 0) -> None:
    if _held(arrival):
        Document.objects.filter(id=arrival.document_id).update(reading=Reading.QUEUED)
        Arrival.objects.filter(id=arrival.id).update(losses=F("losses") + losses)


def _broke_off() -> str:
    return _("Reading stopped before its end. Try again; if that fails too, see the server's log.")


@contextmanager
def _heartbeat(
    arrival: Arrival, then: Callable[[float], None]
) -> Iterator[Callable[[float], None]]:
    """On a thread, since one page of a scan may take longer than the lease."""
    over = Event()

    def report(part: float) -> None:
        arrival.progress = part
        then(part)

    def beat() -> None:
        while not over.wait(BEAT_SECONDS):
            with suppress(DatabaseError):
                _ours(arrival).update(progress=arrival.progress, due_at=Now() + TERM)
            connection.close()

    Thread(target=beat, name="reading", daemon=True).start()
    try:
        yield report
    finally:
        over.set()
