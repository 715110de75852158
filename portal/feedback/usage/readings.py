"""One number of the dashboard, with what it rests on. Nothing to divide by is not zero."""

from collections.abc import Callable
from typing import NamedTuple

from portal.feedback.usage.durations import percentile
from portal.feedback.usage.sums import Sums


class Reading(NamedTuple):
    value: float | None = None
    text: str = "–"
    basis: str = ""  # Its numerator and denominator, or how many were measured.


Reader = Callable[[Sums], Reading]


def count(name: str) -> Reader:
    return lambda sums: Reading(sums.counts[name], f"{sums.counts[name]:,}")


def share(name: str, *of: str) -> Reader:
    def read(sums: Sums) -> Reading:
        part, whole = sums.counts[name], sum(sums.counts[each] for each in of)
        if not whole:
            return Reading()
        percent = 100 * part / whole
        shown = min(max(percent, 0.1), 99.9) if 0 < part < whole else percent
        return Reading(percent, f"{shown:.1f}%", f"{part:,}/{whole:,}")

    return read


def mean(name: str, of: str, *, digits: int = 0) -> Reader:
    def read(sums: Sums) -> Reading:
        if not (many := sums.counts[of]):
            return Reading()
        value = sums.counts[name] / many
        return Reading(value, f"{value:,.{digits}f}", f"n={many:,}")

    return read


def seconds(name: str, percent: int) -> Reader:
    def read(sums: Sums) -> Reading:
        steps = getattr(sums, name)
        if (value := percentile(steps, percent)) is None:
            return Reading()
        digits = (value < 10) + (value < 1)
        return Reading(value, f"{value:,.{digits}f} s", f"n={steps.total():,}")

    return read
