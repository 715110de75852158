"""Taking a link's letters out, one worker at a time.

A letter counts as arrived only once its recipient has answered. After a crash or a lost reply it is
sent again under the same key, by which the recipient knows it.
"""

import logging
from datetime import timedelta

from django.db import connection
from django.db.models import Exists, F, QuerySet
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from portal.interop.models import Line, LinkFault
from portal.interop.outbox.models import (
    ANNOUNCEMENTS,
    Destination,
    Letter,
    Recipient,
    Refused,
    State,
    Webhook,
)
from portal.interop.outbox.models.links import Send
from portal.interop.queries import link_on

logger = logging.getLogger(__name__)

SECONDS = 20  # For one request.
LEASE = timedelta(minutes=2)
FIRST_RETRY, LAST_RETRY = timedelta(seconds=5), timedelta(minutes=10)
LONGEST_WAIT = 3600  # Seconds, whatever a recipient asks for.
ANNOUNCEMENTS_KEPT = timedelta(days=30)


class Delay(LinkFault):
    def __init__(self, why: object, *, wait: float = 0) -> None:
        super().__init__(str(why))
        self.wait = wait


def due() -> list[int]:
    """The lines in force that have something to send, and nobody sending it."""
    return [line.id for line in Destination.free_lines() | Webhook.free_lines() if _next_on(line)]


def deliver(line_id: int) -> None:
    """Until none is due, or the first that is worth trying again: an outage costs one request."""
    if not (line := Line.claim(line_id, LEASE)):
        return
    ours = Line.objects.filter(id=line_id, turn=line.turn)
    try:
        if isinstance(link := link_on(line), Recipient):
            _drain(link, ours)
    except LinkFault as fault:
        line.failed(fault)
        asked = timedelta(seconds=min(fault.wait, LONGEST_WAIT))
        ours.update(due_at=Now() + max(asked, FIRST_RETRY))
    finally:
        ours.update(held_until=None)
    old = Letter.objects.filter(kind__in=ANNOUNCEMENTS, arrived_at__lt=Now() - ANNOUNCEMENTS_KEPT)
    old.delete()


def off_the_database() -> None:
    """Waiting for another system holds no connection."""
    if not connection.in_atomic_block:
        connection.close()


def _next_on(line: Line) -> Letter | None:
    return Letter.objects.due().filter(line=line).order_by("due_at").first()


def _drain(link: Recipient, ours: QuerySet[Line]) -> None:
    still_ours = ours.filter(Exists(type(link).in_force().filter(id=link.id)))
    with link.sending() as send:
        while (letter := _next_on(link.line)) and still_ours.update(held_until=Now() + LEASE):
            _attempt(letter, send, link)


def _attempt(letter: Letter, send: Send, link: Recipient) -> None:
    """It is put off beforehand, so that one that kills its worker holds up no others."""
    row = Letter.objects.filter(id=letter.id, state=State.WAITING)
    pause = min(FIRST_RETRY * 2 ** min(letter.attempts, 10), LAST_RETRY)
    if not row.update(attempts=F("attempts") + 1, due_at=Now() + pause):
        return
    try:
        remark = send(letter)
    except Refused as refusal:
        row.update(state=State.REFUSED, why=str(refusal))
    except LinkFault as fault:
        row.update(why=str(fault), due_at=Now() + pause)
        raise
    except Exception:
        logger.exception("Letter %d could not be sent.", letter.id)
        why = _("An error in Countersign stopped it. The worker's log has its place.")
        row.update(why=why)
        raise Delay(why) from None
    else:
        _arrived(letter, remark)
        link.line.heard()


def _arrived(letter: Letter, remark: str) -> None:
    """Even if it was discarded on its way."""
    Letter.objects.filter(id=letter.id).update(state=State.ARRIVED, arrived_at=Now(), why=remark)
