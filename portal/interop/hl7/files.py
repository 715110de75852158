"""Files of messages, for `import-charts` and the upload page."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import tzinfo
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from portal.chart.entries import Unreadable
from portal.chart.files import File
from portal.chart.writing.writer import Writer
from portal.interop.hl7.charting.messages import chart
from portal.interop.hl7.encoding import text_of
from portal.interop.hl7.message import Message, header_of, messages_in
from portal.interop.hl7.reading import values
from portal.interop.hl7.reading.updates import Early

_BEGINNING = re.compile(rb"\W{0,8}(?:MSH|FHS|BHS)\|\^~")


class Waiting(NamedTuple):
    """Where a message is in the spool. They sort into the order in which they were sent."""

    sent: float
    start: int
    size: int
    where: str


class Hl7Files:
    def holds(self, file: File) -> bool:
        """By its name or, as engines and Windows give other endings, by how it begins."""
        if file.format in ("hl7", "er7"):
            return True
        with file.unpacked() as stream:
            return bool(_BEGINNING.match(stream.read(64).replace(b"\0", b"")))

    def load(self, files: list[File], writer: Writer, pulse: Callable[[], None]) -> None:
        """In the order of sending. Those that come too early get a second try at the end."""
        met = dict.fromkeys(writer.report.patients)
        with TemporaryFile() as spool:
            queue = sorted(each for file in files for each in _spooled(file, spool, writer, pulse))
            first_try = len(queue)
            for place, each in enumerate(queue):
                pulse()
                spool.seek(each.start)
                try:
                    met |= dict.fromkeys(_charted(spool.read(each.size), each.where, writer))
                except Unreadable as fault:
                    if isinstance(fault, Early) and place < first_try:
                        queue.append(each)
                    else:
                        writer.report.reject(each.where, fault)
        writer.report.patients[:] = met


FORMAT = Hl7Files()


def _charted(content: bytes, where: str, writer: Writer) -> list[UUID]:
    """By a writer of its own, so that a message that is rolled back is not counted."""
    own = Writer(writer.by, writer.care_team)
    chart(Message(text_of(content)[0]), own, where)
    for count in ("created", "updated", "unchanged", "skipped"):
        setattr(writer.report, count, getattr(writer.report, count) + getattr(own.report, count))
    for rejection in dict.fromkeys(own.report.rejected):
        writer.report.reject(*rejection)
    return own.report.patients


def _spooled(
    file: File, spool: IO[bytes], writer: Writer, pulse: Callable[[], None]
) -> Iterator[Waiting]:
    """Each message tells its own encoding, as the file's may show only after its beginning."""
    count, sent = 0, 0.0
    try:
        for count, text in enumerate(messages_in(file.lines()), 1):
            pulse()
            sent = _sent(text, writer.organisation.zone) or sent
            start, size = spool.tell(), spool.write(text.encode(errors="surrogateescape"))
            yield Waiting(sent, start, size, f"{file.name} #{count}")
        if not count:
            raise Unreadable(_("It does not begin with an MSH segment, as an HL7 v2 message does."))
    except Unreadable as fault:
        writer.report.reject(file.name, fault)


def _sent(text: str, zone: tzinfo) -> float | None:
    with suppress(Unreadable):
        if sent := values.moment(header_of(text)[7], zone):
            return sent.time.timestamp()
    return None
