"""Numbers with their units, and frequencies with any number in them."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction

from knowledge.drugs.names.words import TIMES_A_DAY, Role, Word
from knowledge.facts import Quantity
from knowledge.text import numerals
from knowledge.text.frequencies import frequency_at
from knowledge.text.units import MINUTES, MONTHS, Unit, unit_at

_N = r"\d{1,9}(?:\.\d{1,6})?|\.\d{1,6}"
_SMALL = r"[一二两三四五六七八九十]{1,3}|半|half|one|two|three|four|five|six|seven|ten"
_SPOKEN = r"[零一二两三四五六七八九十]{1,3}点[零一二三四五六七八九]{1,3}(?=[毫微]?克|mg)"
_NUMBERS = re.compile(
    rf"(?P<all>(?:{_N})(?: ?(?:[-~/至]|to) ?(?:{_N})){{0,4}})(?!\d)|{_SPOKEN}|{_SMALL}"
)
_FRACTION = re.compile(r"(1/[234]|3/4)")
_OWN_UNITS = re.compile(
    r" ?(?:(?P<million>mu\b|million(?: units?| iu)?|百万单位)"
    r"|(?P<drops>(?:滴|gtts?|drops?) ?/ ?(?:分钟?|min))"
    r"|(?P<tablet>caps?\b|丸)|(?P<container>[支瓶袋包贴枚]|(?:vial|amp|ampoule|bag|sachet)s?\b)"
    r"|(?P<pack>[盒板剂付帖]|s\b))"
)
_IN_VOLUME = re.compile(rf" ?(?:/|per) ?({_N}) ?(?:ml|毫升)")
_OF_MASS = re.compile(rf" ?: ?({_N})")
_EACH = re.compile(r" ?/ ?(?:[支瓶袋包贴枚丸]|vial|cap|actuation|actuat|spray|dose|inh)\b")
_DIVISOR = re.compile(
    r" ?(?:/| per ) ?(?:(?P<day>d|day|天|日)|(?P<dose>次)|[片粒支喷揿吸]|tab\w*|cap\w*|puff)$"
)
_SHARES = re.compile(rf"分为? ?(\d|{_SMALL})(?:[-~至]\d)? ?次|in (\d|{_SMALL}) divided doses")
_EVERY = re.compile(rf"(\d{{1,2}}|{_SMALL}) ?(小时|[日天周]) ?[一1]次")
_RANGE = re.compile(
    r"[每一1][日天] ?\d ?[-~至] ?(\d) ?次|\d ?[-~] ?(\d) ?(?:次/[日天d]|times (?:a day|daily))"
)
_A_DAY = re.compile(r"([1-6])/[日天]|(?:1[日天]|(?<![\d一-鿿])日)([1-6一二两三四])次")
_DAYS: dict[str, Fraction | int] = {
    "小时": Fraction(1, 24),
    "日": 1,
    "天": 1,
    "day": 1,
    "周": 7,
    "week": 7,
    "month": 30,
}
_MASSES = ("g", "u", "mol", "eq")


class Measure(Enum):
    MASS = auto()  # Or units, or moles; perhaps by weight or by surface.
    VOLUME = auto()
    COUNT = auto()
    CONTAINERS = auto()
    STRENGTH = auto()  # In a tablet or a vial, or a concentration.
    DAILY = auto()
    RATE = auto()
    TIME = auto()
    PACK = auto()
    BARE = auto()


@dataclass(frozen=True, slots=True)
class Amount:
    measure: Measure
    quantity: Quantity  # Of a range, the upper end.
    several: tuple[Decimal, ...] = ()  # As in 80/12.5 mg.
    whole: Quantity | None = None  # All that a vial holds, where that is said.


def amount_at(text: str, start: int) -> tuple[Amount, int] | None:
    if not (found := _NUMBERS.match(text, start)):
        return None
    measure, unit, end = _unit_at(text, found.end())
    if found["all"]:
        values = [Decimal(n) for n in re.findall(_N, found[0])]
    elif measure is not Measure.BARE and (value := _spelt(found[0])):
        values = [value]
    else:
        return None
    if _FRACTION.fullmatch(found[0]):
        values = [values[0] / values[1]]
    is_range = len(values) == 2 and "/" not in found[0] and values[0] < values[1]
    several = tuple(values) if len(values) > 1 and not is_range else ()
    return _in_volume(Amount(measure, Quantity(max(values), unit), several), text, end)


def _spelt(number: str) -> Decimal | None:
    return numerals.number_of("半" if number == "half" else number)


def _unit_at(text: str, start: int) -> tuple[Measure, str, int]:
    if own := _OWN_UNITS.match(text, start):
        return *{
            "million": (Measure.MASS, "million units"),
            "drops": (Measure.RATE, "drop/min"),
            "tablet": (Measure.COUNT, "tablet"),
            "container": (Measure.CONTAINERS, ""),
            "pack": (Measure.PACK, ""),
        }[own.lastgroup or ""], own.end()
    unit, end = unit_at(text, start)
    spelling = text[start:end].strip(" -")
    if unit.dimension.partition("/")[0] in (*_MASSES, "l", "tablet"):
        if divisor := _DIVISOR.search(spelling):
            spelling = spelling[: divisor.start()]
            if not divisor["dose"]:
                return Measure.DAILY if divisor["day"] else Measure.STRENGTH, spelling, end
            unit = unit_at(spelling, 0)[0]
        elif each := _EACH.match(text, end):
            return Measure.STRENGTH, spelling, each.end()
    measure = _measure_of(unit)
    spelling = unit.dimension if measure is Measure.COUNT else spelling
    return (measure, "", start) if measure is Measure.BARE else (measure, spelling, end)


def _measure_of(unit: Unit) -> Measure:
    first, *divisors = unit.dimension.split("/")
    if first in (MINUTES, MONTHS) and not divisors:
        return Measure.TIME
    if first in (*_MASSES, "l", "drop") and MINUTES in divisors:
        return Measure.RATE
    if first == "%" or (first in _MASSES and "l" in divisors):
        return Measure.STRENGTH
    if first in _MASSES:
        return Measure.MASS
    if first in ("tablet", "puff", "drop"):
        return Measure.COUNT
    return Measure.VOLUME if first == "l" else Measure.BARE


def _in_volume(amount: Amount, text: str, end: int) -> tuple[Amount, int]:
    """10 mg/2 ml, which a Chinese label writes 2ml:10mg."""
    mass, volume = amount.quantity, Decimal(0)
    if amount.measure is Measure.MASS and (found := _IN_VOLUME.match(text, end)):
        volume, end = Decimal(found[1]), found.end()
    elif mass.unit in ("ml", "毫升") and (found := _OF_MASS.match(text, end)):
        measure, unit, after = _unit_at(text, found.end())
        if measure in (Measure.MASS, Measure.STRENGTH):
            mass, volume, end = Quantity(Decimal(found[1]), unit), mass.value, after
    if not volume:
        return amount, end
    strength = Quantity(mass.value / volume, f"{mass.unit}/ml")
    return Amount(Measure.STRENGTH, strength, amount.several, whole=mass), end


def counted_frequency_at(text: str, start: int) -> tuple[Word, int] | None:
    """Of a range, the most frequent."""
    if found := _SHARES.match(text, start):
        shares = _spelt(found[1] or found[2])
        return (Word(Role.SHARES, str(shares)), found.end()) if shares else None
    if found := _A_DAY.match(text, start):
        return Word(Role.FREQUENCY, str(_spelt(found[1] or found[2]))), found.end()
    if found := _RANGE.match(text, start):
        return Word(Role.FREQUENCY, found[1] or found[2]), found.end()
    if (found := _EVERY.match(text, start)) and (count := _spelt(found[1])):
        return Word(Role.FREQUENCY, str(1 / (Fraction(count) * _DAYS[found[2]]))), found.end()
    if not (said := frequency_at(text, start)):
        return None
    key, end = said[0].key, said[1]
    if key in TIMES_A_DAY:
        return Word(Role.FREQUENCY, TIMES_A_DAY[key]), end
    if "/" in key:
        times, period = key.split("/")
        return Word(Role.FREQUENCY, str(Fraction(times) / _DAYS[period])), end
    lengths, unit = key.split()
    length = Fraction(lengths.partition("-")[0]) * (30 if unit == MONTHS else Fraction(1, 1440))
    return (Word(Role.FREQUENCY, str(1 / length)), end) if length else None
