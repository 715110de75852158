"""Moving every date in a text by the same number of days, so that intervals are kept."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from knowledge.text.dates import Date, date_at
from knowledge.text.folding import fold
from knowledge.text.quantities import amount_at

UNREADABLE = "[DATE]"  # One that is ambiguous or impossible cannot be moved, and must not stay.
NEAR = 12  # Characters. A bare day this close to a date is of that date's month.
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_START = re.compile(r"[a-z]+|\d+|\S")
_COMPACT = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-2]\d|3[01])(?!\d)")
_SPELLED_YEAR = re.compile("(?:一九|二[〇零○])[〇零○一二三四五六七八九]{2}(?=年)")
_DIGITS = str.maketrans("〇零○一二三四五六七八九", "000123456789")


class Written(NamedTuple):
    start: int
    end: int
    date: Date


def shifted(text: str, by: timedelta, *, around: date) -> str:
    """A date with no year is taken to be the nearest to `around`. A month moves with its middle."""
    found, pieces, done = list(_dates(text)), [], 0
    for n, (start, end, written) in enumerate(found):
        if written.day and not written.month:
            if not (lender := _lender(found[n], found[max(n - 1, 0) : n + 2])):
                continue  # "3至5日" is a length of time.
            written = written._replace(month=lender.month)
        if any((written.year, written.month)):
            pieces += [text[done:start], _moved(written, by, around, text[start:end])]
            done = end
    return "".join([*pieces, text[done:]])


def _dates(text: str) -> Iterator[Written]:
    folded, at = _SPELLED_YEAR.sub(lambda year: year[0].translate(_DIGITS), fold(text)), 0
    while piece := _START.search(folded, at):
        start = piece.start()
        found, amount = date_at(folded, start), amount_at(folded, start)
        if compact := _COMPACT.match(folded, start):
            year, month, day = map(int, compact.groups())
            found = Date(year, month, day), compact.end()
        if found and (found[0].year or not amount or found[1] >= amount[1]):
            yield Written(start, at := found[1], found[0])
        else:  # "10-20 mg" is no day of October.
            at = max(piece.end(), amount[1] if amount and "-" in folded[start : amount[1]] else 0)


def _lender(bare: Written, neighbours: Sequence[Written]) -> Date | None:
    near = (n for n in neighbours if max(n.start - bare.end, bare.start - n.end) <= NEAR)
    return next((each.date for each in near if each.date.month), None)


def _moved(written: Date, by: timedelta, around: date, spelling: str) -> str:
    days = []
    for year in [written.year] if written.year else range(around.year - 1, around.year + 2):
        with suppress(ValueError):
            days.append(date(year, written.month or 7, written.day or (15 if written.month else 1)))
    if written.either or not days:
        return UNREADABLE
    day = min(days, key=lambda each: abs(each - around)) + by
    clock = "" if written.hour is None else f" {written.hour:02}:{written.minute or 0:02}"
    return _spelled(day, written, spelling) + clock


def _spelled(day: date, like: Date, spelling: str) -> str:
    """With the parts, and in the language, of the original."""
    parts = [(like.year, day.year, "年"), (like.month, day.month, "月"), (like.day, day.day, "日")]
    if re.search("[年月日号]", spelling):
        return "".join(f"{new}{unit}" for old, new, unit in parts if old)
    if like.year or not re.search("[A-Za-z]{2}|/", spelling):
        return "-".join(f"{new:02}" for old, new, _unit in parts if old)
    return f"{MONTHS[day.month - 1]} {day.day if like.day else ''}".strip()
