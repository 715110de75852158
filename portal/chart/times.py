"""The times of chart facts."""

from datetime import datetime, timedelta, tzinfo
from functools import lru_cache

from django.utils.translation import gettext as _

from knowledge.facts import Moment
from knowledge.text.moments import read_moment
from portal.chart.entries import Unreadable


@lru_cache(maxsize=1024)  # A panel's results have one time.
def moment_of(text: str, zone: tzinfo) -> Moment | None:
    try:
        return read_moment(text, zone)
    except (ValueError, OverflowError):
        message = _("“%(text)s” is not a date. Write it as 2026-03-01 or 2026-03-01T08:30.")
        raise Unreadable(message % {"text": text[:40]}) from None


def end_of(moment: Moment) -> datetime:
    """The last instant that the moment may stand for."""
    time = moment.time
    match moment.precision:
        case "minute":
            return time
        case "day":
            following = time + timedelta(days=1)
        case "month":
            following = (time + timedelta(days=31)).replace(day=1)
        case "year":
            following = time.replace(year=time.year + 1)
    return following - timedelta(seconds=1)
