"""Turns with a polled link: one worker at a time, from where the last one got to."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from portal.interop.feeding import feeding
from portal.interop.models import Line, LinkFault, Polled
from portal.interop.queries import kinds, link_on

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=90)
FIRST_RETRY = timedelta(seconds=15)
LAST_RETRY = timedelta(minutes=15)
LONGEST_WAIT = timedelta(days=1)


class TurnOver(Exception):
    """Another worker has the link, or it was retired or started again."""


class Turn:
    def __init__(self, link: Polled, line: Line) -> None:
        self._link, self._line = link, line
        self.place: Any = line.place if line.source == link.source else {}
        self.wait = timedelta(minutes=link.minutes)

    @property
    def row(self) -> QuerySet[Line]:
        return Line.objects.filter(id=self._line.id, turn=self._line.turn)

    def come_back_in(self, wait: timedelta) -> None:
        """In place of the link's own interval, this once."""
        self.wait = min(wait, LONGEST_WAIT)

    def keep(self, place: Any) -> None:
        """Store how far it has read, once all before that is committed."""
        is_in_force = type(self._link).in_force().filter(id=self._link.id).exists()
        kept = {"place": place, "source": self._link.source, "held_until": Now() + LEASE}
        if not self.row.update(**kept) or not is_in_force:
            raise TurnOver
        self.place = place


def due() -> Iterator[int]:
    """The lines that want a turn."""
    for kind in (each for each in kinds() if issubclass(each, Polled)):
        yield from kind.free_lines().values_list("id", flat=True)


def take_turn(line_id: int) -> None:
    if not (line := Line.claim(line_id, LEASE)):
        return
    if not isinstance(link := link_on(line), Polled):
        return
    turn = Turn(link, line)
    try:
        with _holding(turn), feeding(link):
            link.poll(turn)
    except TurnOver:
        wait = timedelta()
    except Exception as error:
        if not isinstance(error, LinkFault):
            logger.exception("The link %s failed.", link.slug)
        unforeseen = _("An error in Countersign stopped it. The worker's log has its place.")
        line.failed(error if isinstance(error, LinkFault) else unforeseen)
        wait = min(FIRST_RETRY * 2 ** min(line.failures, 10), LAST_RETRY)
        asked = error.wait if isinstance(error, LinkFault) else 0
        wait = max(wait, timedelta(seconds=min(asked, LONGEST_WAIT.total_seconds())))
    else:
        line.heard()
        wait = turn.wait
    turn.row.filter(due_at=line.due_at).update(due_at=Now() + wait)  # Unless asked meanwhile.
    turn.row.update(held_until=None)


@contextmanager
def _holding(turn: Turn) -> Iterator[None]:
    """One large file or query may take longer than the lease."""
    ended = Event()

    def renew() -> None:
        while not ended.wait(LEASE.total_seconds() / 3):
            try:
                turn.row.exclude(held_until=None).update(held_until=Now() + LEASE)
            except DatabaseError:
                logger.warning("A link's lease could not be renewed.")
            finally:
                connection.close()

    Thread(target=renew, name="link-lease", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
