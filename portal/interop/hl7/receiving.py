"""A frame from a sender. Each message is charted or parked, and only then acknowledged."""

import logging
import re
from datetime import timedelta

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.chart.entries import Unreadable
from portal.chart.writing.writer import Writer
from portal.interop import parking
from portal.interop.feeding import feeding
from portal.interop.hl7.acks import Outcome, answers_to
from portal.interop.hl7.charting.messages import chart
from portal.interop.hl7.encoding import text_of
from portal.interop.hl7.message import Message, header_of, lines_in, messages_in
from portal.interop.hl7.models import Sender
from portal.interop.hl7.reading import values
from portal.interop.hl7.reading.events import Unsupported
from portal.interop.hl7.reading.updates import Early

logger = logging.getLogger(__name__)

CLOCK_DRIFT = timedelta(days=1)


class NotForProduction(Unreadable):
    """A message that its sender marks as a test."""


class NotKept(Exception):
    """The database is away, and the sender has asked not to be told."""


def receive(link: Sender, frame: bytes) -> list[bytes]:
    """The acknowledgements, each in the encoding that the frame was in."""
    try:
        text, encoding = text_of(frame, link.encoding)
        bodies, fault = list(messages_in(lines_in(text))) or [text], None
    except Unreadable as error:  # As Latin-1, which keeps every byte.
        bodies, encoding, fault = [frame.decode("latin-1")], "latin-1", error
    answers = [answer for body in bodies for answer in _answers(link, body, fault)]
    return [answer.encode(encoding, "replace") for answer in answers]


def refuse(link: Sender, start: bytes, why: Unreadable) -> list[bytes]:
    """A frame that is too large to keep, of which `start` is the beginning."""
    link.line.failed(why)
    header = header_of(start.decode("latin-1"))
    answers = answers_to(header, Outcome.REFUSED, str(why), timezone.now())
    return [answer.encode("latin-1", "replace") for answer in answers]


def take_in(link: Sender, body: str) -> None:
    message = Message(body)
    if message.header[11].code in ("T", "D") and not link.takes_tests:
        raise NotForProduction(_("MSH-11 marks it as a test, and this link charts none."))
    sent = values.instant(message.header[7], link.organisation.zone)
    if sent and sent > timezone.now() + CLOCK_DRIFT:
        raise Unreadable(
            _("Its time, in MSH-7, is in the future. It would outrank later messages.")
        )
    where = f"{link.slug} {_label(body)} {message.header[10].text[:100]}"
    chart(message, Writer(link.organisation), where, link)


def _answers(link: Sender, body: str, fault: Unreadable | None) -> list[str]:
    try:
        with feeding(link):
            outcome, why = _kept(link, body, fault)
    except (OperationalError, InterfaceError):
        logger.warning("The link %s cannot reach the database.", link.slug)
        connection.close()
        outcome, why = Outcome.NOT_NOW, _("It could not be stored. Send it again.")
    now = timezone.now().astimezone(link.organisation.zone)
    answers = answers_to(header_of(body), outcome, why, now)
    if outcome is Outcome.NOT_NOW and not answers:
        raise NotKept
    return answers


def _kept(link: Sender, body: str, fault: Unreadable | None) -> tuple[Outcome, str]:
    if fault := fault or _fault_in(link, body):
        is_early = isinstance(fault, Early)
        parking.park(
            link, body, fault, key=link.gist_of(body), label=_label(body), is_early=is_early
        )
    else:
        parking.settle(link, [link.gist_of(body)])
    link.line.heard()
    match fault:
        case None | Early():
            return Outcome.CHARTED, ""
        case Unsupported():
            return Outcome.UNSUPPORTED, str(fault)
        case NotForProduction():
            return Outcome.NOT_FOR_PRODUCTION, str(fault)
    return Outcome.PARKED, str(fault)


def _fault_in(link: Sender, body: str) -> Unreadable | None:
    try:
        take_in(link, body)
    except Unreadable as fault:
        return fault
    except (OperationalError, InterfaceError):
        raise
    except Exception:  # One message must not hold up all those behind it.
        logger.exception("The link %s could not chart a message.", link.slug)
        return Unreadable(
            _("An error in Countersign stopped it. The listener's log has its place.")
        )
    return None


def _label(body: str) -> str:
    """Not the control id, into which some senders put the record number."""
    kind = header_of(body)[9]
    codes = (kind.part(1), kind.part(2))
    return "^".join(each for each in codes if re.fullmatch(r"[A-Z][A-Z\d]{2}", each)) or "?"
