"""Times as spreadsheets have them: serial numbers, a clock in a cell of its own, the year last."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache

from django.utils.translation import gettext as _

from knowledge.facts import Moment
from knowledge.text.folding import narrow
from portal.chart.entries import Unreadable
from portal.chart.times import moment_of

_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d),?(.*)")
_SERIAL = re.compile(r"(\d{5})(?:[.,](\d+))?")  # From 1927.
_FRACTION = re.compile(r"0[.,](\d+)")
_CLOCK = re.compile(
    r"(上午|下午|凌晨|晚上)?\s*(\d\d?)(?:[:时点](?:(\d\d)分?(?::(\d\d)(?:\.\d+)?|(\d\d)秒)?)?)?\s*([ap]m)?",
    re.IGNORECASE,
)
_DAY_AND_REST = re.compile(r"(\d{4}\D\d\d?\D\d\d?日?|.*\d{4}),?\s+(.+)|(.+日)(.+)")
_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001


def is_clock(text: str) -> bool:
    return bool(_clock(narrow(text)))


def is_time(header: str) -> bool:
    """Such as "14:00" or "2026-03-01", above the results of that time."""
    is_day = re.match(r"\d{4}\D\d\d?\D\d", narrow(header))
    return bool(is_day) or (is_clock(header) and not header.isdecimal())


def orders_in(texts: Iterable[str]) -> set[str]:
    """Which of "dmy" and "mdy" some date can only be, and "?" if one can be either."""
    found = set()
    for date in filter(None, (_YEAR_LAST.fullmatch(narrow(text)) for text in set(texts))):
        first, second = int(date[1]), int(date[2])
        if first != second:
            found.add("dmy" if first > 12 else "mdy" if second > 12 else "?")
    return found


@lru_cache(maxsize=4096)
def moment_in(text: str, clock: str, order: str, zone: tzinfo) -> Moment | None:
    """`clock` gives the time of day, where `text` is only a day."""
    text = _year_first(narrow(text), order)
    if (parts := _DAY_AND_REST.fullmatch(text)) and _clock(parts[2] or parts[4]):
        text, clock = parts[1] or parts[3], parts[2] or parts[4]
    moment = moment_of(text, zone)
    if moment and moment.time.year < 1900:  # What Excel and SQL Server show for no date at all.
        return None
    if moment and moment.precision == "day" and (since := _clock(narrow(clock))):
        return Moment(moment.time + since[0])
    return moment


def _year_first(text: str, order: str) -> str:
    if serial := _SERIAL.fullmatch(text):
        midnight = _EPOCH + timedelta(days=int(serial[1]))
        is_day = not int(serial[2] or 0)
        return str(midnight.date() if is_day else midnight + _part_of_a_day(serial[2]))
    if not (date := _YEAR_LAST.fullmatch(text)):
        return text
    first, second, year, rest = date.groups()
    order = order or min(orders_in([text]), default="dmy")
    if order == "?":
        raise Unreadable(either_way(text))
    day, month = (first, second) if order == "dmy" else (second, first)
    return f"{year}-{month}-{day}{rest}"


def either_way(text: str) -> str:
    message = _("“%(text)s” may have the day or the month first. Say which in a column mapping.")
    return message % {"text": text[:40]}


def _part_of_a_day(decimals: str) -> timedelta:
    """To the minute, since few decimals cannot tell 08:30:00 from 08:29:58."""
    seconds = float(f"0.{decimals}") * 86400
    return timedelta(seconds=round(seconds) if len(decimals) > 5 else 60 * round(seconds / 60))


def _clock(text: str) -> tuple[timedelta] | None:
    """In a tuple, as midnight would count as false."""
    if fraction := _FRACTION.fullmatch(text):
        return (_part_of_a_day(fraction[1]),)
    if not (found := _CLOCK.fullmatch(text)):
        return None
    hour, minute, second = int(found[2]), int(found[3] or 0), int(found[4] or found[5] or 0)
    half = (found[1] or found[6] or "").lower()
    if half == "晚上" and hour in (12, 0, 1, 2, 3, 4):  # Midnight, or past it on one of two days.
        return (timedelta(days=1),) if (hour, minute) == (12, 0) else None
    if half and hour <= 12:
        hour = hour % 12 + (12 if half in ("下午", "晚上", "pm") else 0)
    since = timedelta(hours=hour, minutes=minute, seconds=second)
    return (since,) if minute < 60 and second < 60 and since <= timedelta(days=1) else None
