"""How far a view has been read, by the column that says when each row last changed.

A row is stamped when its transaction begins and seen when it commits, so each poll looks back.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from django.utils.translation import gettext as _

from portal.interop.models import LinkFault

_PADDED = re.compile(r"(\d{4})([-/.]?)(\d\d)\2(\d\d)(?:[ T]?\d.*)?")
_NEVER = date(1901, 1, 1)  # Before it lies what databases write for no date at all.
NAIVE, AWARE, DAY = "naive", "aware", "day"  # Any other form is that of text, for `strftime`.


class Window(NamedTuple):
    header: str
    since: object
    never: object


class Mark(NamedTuple):
    """A time as the column has it, which is only compared with others of that column."""

    time: str  # ISO, so that it sorts. In UTC, if the column has a zone.
    form: str

    def is_past(self, now: datetime, zone: tzinfo) -> bool:
        """One row that is dated next century must not hide all that follow it."""
        return self.time <= _iso(now.astimezone(UTC if self.form == AWARE else zone))

    def window(self, header: str, back: timedelta) -> Window:
        since, never = datetime.fromisoformat(self.time) - back, datetime.combine(_NEVER, time())
        return Window(header, self._as_held(since), self._as_held(never))

    def _as_held(self, moment: datetime) -> object:
        if self.form in (NAIVE, AWARE):
            return moment.replace(tzinfo=UTC if self.form == AWARE else None)
        return moment.date() if self.form == DAY else moment.strftime(self.form)


def mark_of(value: object, header: str) -> Mark | None:
    """None for a row that does not say. Each poll reads such a row again."""
    if isinstance(value, str) and (found := _PADDED.fullmatch(value.strip())):
        year, separator, month, day = found.groups()
        if int(year) < _NEVER.year:
            return None
        with suppress(ValueError):
            start = datetime.combine(date(int(year), int(month), int(day)), time())
            return Mark(_iso(start), separator.join(("%Y", "%m", "%d")))
    if value is None or value == "" or (isinstance(value, date) and value.year < _NEVER.year):
        return None
    if isinstance(value, datetime):
        return (
            Mark(_iso(value.astimezone(UTC)), AWARE) if value.tzinfo else Mark(_iso(value), NAIVE)
        )
    if isinstance(value, date):
        return Mark(_iso(datetime.combine(value, time())), DAY)
    raise unsorted(header)


def unsorted(header: str) -> LinkFault:
    message = _(
        "The column “%(header)s” does not hold times that sort. Choose another, or none, so that"
        " the whole view is compared."
    )
    return LinkFault(message % {"header": header})


def _iso(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(timespec="microseconds")
