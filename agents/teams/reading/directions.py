"""Which orders run, and how often each is to be taken as far as its own words say."""

import re
from dataclasses import dataclass
from functools import lru_cache

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.drugs import Use, is_supply, open_orders, regimen, to_take_home
from knowledge.facts import Fact
from knowledge.text.folding import fold
from knowledge.text.grammar import Role
from knowledge.text.reading import read

_ONCE = re.compile(r"^(?:once|st|1x|x1|临时|立即|即刻)\b")
_CONTINUOUS = re.compile(r"持续|泵入|continuous|drip|titrate|/\(?(?:kg[·/])?(?:min|hr?)\b")
_HOURS = {
    **{f"every_{hours}_hours": hours for hours in (4, 6, 8, 12)},
    "every_other_day": 48,
    "once_weekly": 168,
}
TIMES_A_DAY = {
    **dict.fromkeys(("once_daily", "nightly", "every_morning"), 1),
    "twice_daily": 2,
    "three_times_daily": 3,
    "four_times_daily": 4,
}


@dataclass(frozen=True, slots=True)
class Timing:
    key: str = ""  # The id of a frequency, or "120 min". Empty where there is none, or several.
    is_as_needed: bool = False
    is_continuous: bool = False
    says_more: bool = False  # Its frequency has other words too, as "tid before meals" does.

    @property
    def hours(self) -> float | None:
        """Between doses, where the order fixes that."""
        minutes = re.fullmatch(r"(\d+) min", self.key)
        return int(minutes[1]) / 60 if minutes else _HOURS.get(self.key)


def timing_of(order: Fact) -> Timing:
    return _timing(order.frequency, f"{order.route} {order.text}", order.as_needed)


@lru_cache(maxsize=1024)
def _timing(frequency: str, words: str, as_needed: bool) -> Timing:
    said = [t for t in read(frequency) if t.role is Role.FREQUENCY]
    written = [t for t in read(words) if t.role is Role.FREQUENCY]
    keys = {token.key for token in (said if frequency else written)}
    broader = {key for token in (*said, *written) for key in token.sense.broader}
    is_as_needed = as_needed or any(token.key == "as_needed" for token in (*said, *written))
    keys = (keys - broader or keys) - {"as_needed"}  # "Daily at bedtime" is one frequency.
    if _ONCE.match(fold(frequency)) and not keys:
        keys = {"single_dose"}
    is_continuous = not keys and bool(_CONTINUOUS.search(fold(f"{frequency} {words}")))
    rest = list(frequency)
    for token in said:
        rest[token.start : token.end] = " " * (token.end - token.start)
    says_more = any(map(str.isalnum, rest))
    return Timing(keys.pop() if len(keys) == 1 else "", is_as_needed, is_continuous, says_more)


@once
def in_use(chart: Chart) -> list[Fact]:
    """What runs now: on a ward its orders, and from discharge on what is taken at home."""
    if not (chart.is_stay and chart.is_open) or to_take_home(chart):
        return [fact for fact, use in regimen(chart) if use in (Use.CURRENT, Use.HELD)]
    return [fact for fact in open_orders(chart) if not is_supply(fact.name)]


def names_a_frequency(words: str) -> bool:
    """As the steps of a taper do, though they have no one frequency."""
    return any(token.role is Role.FREQUENCY for token in read(words))
