"""How often, with any number: q2h, every 3 weeks, 每日5次, twice each day."""

import re
from decimal import Decimal

from knowledge.terms.table import concepts
from knowledge.text import numerals
from knowledge.text.grammar import Role
from knowledge.text.lexicon import Sense, sense_of
from knowledge.text.units import MINUTES, MONTHS, unit_at

_N = rf"\d{{1,3}}|{numerals.ENGLISH}|{numerals.CHINESE}"
_INTERVAL = re.compile(
    rf"(?:(?:once )?every |q ?|每隔? ?)(?P<n>{_N})(?:(?:-|~| to |至)(?P<m>{_N}))?"
)
_ONCE = re.compile(r" ?[一1] ?次")
_TIMES = re.compile(
    rf"(?:(?P<word>once|twice)|(?P<n>{_N}) ?(?:times|x|次))[ -]?(?:(?:an?|per|each|every) |/|每)?"
    r"(?P<period>(?:da(?:y|ily)|week(?:ly)?|month(?:ly)?|d|w)\b|[日天周月])"
)
_EACH = re.compile(rf"[每一](?P<period>[日天周月]) ?(?P<n>{_N}) ?次")
_PERIODS = dict(zip("d日天w周m月", ["day"] * 3 + ["week"] * 2 + ["month"] * 2, strict=True))
_LISTED = {
    "1/day": "once_daily",
    "2/day": "twice_daily",
    "3/day": "three_times_daily",
    "4/day": "four_times_daily",
    "1/week": "once_weekly",
    "2/week": "twice_weekly",
    "3/week": "three_times_weekly",
    "1/month": "monthly",
    "240 min": "every_4_hours",
    "360 min": "every_6_hours",
    "480 min": "every_8_hours",
    "720 min": "every_12_hours",
    "1440 min": "once_daily",
    "2880 min": "every_other_day",
    "10080 min": "once_weekly",
    "1 month": "monthly",
}


def frequency_at(text: str, start: int) -> tuple[Sense, int] | None:
    """The frequency that starts here in folded text, and its end."""
    if found := _TIMES.match(text, start) or _EACH.match(text, start):
        spelling = found["n"] or {"once": "1", "twice": "2"}[found["word"]]
        times = numerals.number_of(spelling)
        return (times_per(times, _PERIODS[found["period"][0]]), found.end()) if times else None
    if not (found := _INTERVAL.match(text, start)):
        return None
    unit, end = unit_at(text, found.end())
    numbers = [numerals.number_of(n) for n in found.groups() if n]
    if unit.dimension not in (MINUTES, MONTHS) or not all(numbers):
        return None
    lengths = "-".join(str(int(n or 0) * unit.factor) for n in numbers)
    once = _ONCE.match(text, end)
    return _sense(f"{lengths} {unit.dimension}"), once.end() if once else end


def times_per(times: Decimal, period: str) -> Sense:
    return _sense(f"{times}/{period}")


def _sense(key: str) -> Sense:
    return sense_of(concepts()[_LISTED[key]]) if key in _LISTED else Sense(Role.FREQUENCY, key)
