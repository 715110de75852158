"""Amounts in running text: <0.01, 3-5天, 128/76 mmHg, 12.3×10^9/L, 十余年, two weeks."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from knowledge.text import numerals
from knowledge.text.units import AGE, MINUTES, MONTHS, Unit, unit_at

_SIGNS = {
    "≤": "<= ≤ 不超过 不高于 不大于 at_most no_more_than",
    "≥": ">= ≥ 至少 不低于 不少于 at_least",
    "<": "< 小于 低于 少于 不足 不到 less_than below under",
    ">": "> 大于 高于 超过 多于 more_than greater_than above",
}
COMPARATORS = {s.replace("_", " "): sign for sign, all_ in _SIGNS.items() for s in all_.split()}
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,3}(?![\d/])|\d++)(?:\.\d++)?|(?<![\w.])\.\d++"
# Not the hyphen of L4-5, 3 -5 or 3天-5天.
_MINUS = r"(?<![\da-z%)天日周月年次岁级期])(?<!\d )-"
_SPELLED = rf"{numerals.CHINESE}|半|an?(?= (?:hour|day|week|month|year)\b)"
_AMOUNT = re.compile(
    rf"(?P<ahead>(?:with)?in )?(?:(?P<comparator>{'|'.join(COMPARATORS)}) ?)?"
    rf"(?:(?P<number>(?:{_MINUS})?(?:{_DIGITS})|{numerals.ENGLISH}|{numerals.ROMAN})"
    rf"|(?P<spelled>{_SPELLED}))"
    r"(?:(?P<joint> ?[/~-] ?|(?: ?[cm]m)? ?[×x*] ?(?!10[\^*e⁹³⁶¹]|10(?:9|12)/)| out of "
    r"| of |(?: ?[cm]m)? by (?=[\d.]+ ?[cm]m)| to |至|到)"
    rf"(?P<second>{_DIGITS}|{numerals.ENGLISH}|(?<=[至到]){numerals.CHINESE})"
    rf"(?:(?: ?[cm]m)? ?[×x*] ?(?P<third>{_DIGITS})(?= ?[cm]m))?)?(?P<over>[余多])?"
)
_WEEKS_AND_DAYS = re.compile(
    r"([1-4]\d)(?:\+([0-6])(?![\d.])(?: ?(?:周|w(?:ee)?ks?|w)(?![a-z]))| ([0-6])/7 weeks"
    r"|(?:周| ?w(?:ee)?ks?| ?w)(?: ?\+ ?|零| and |,? ?)([0-6]) ?(?:天|days?\b|d\b))"
)
_AFTER = re.compile(r"(?P<over>余|以上)|(?P<under>以下|以内)|(?P<ahead>(?=后)|内| later\b)")
_AND_A_HALF = re.compile(r"半(?![小个天年月片粒])")
_JOINTS = {"/": "/", "out of": "/", "of": "/", "×": "×", "x": "×", "*": "×", "by": "×"}
_AGED = ("aged ", "aged about ", "age ", "age: ", "age of ")
_NO_COUNT = ("度", "处", "分", "月")  # 一度 and 十分 are adverbs, and 三月 is March.


@dataclass(frozen=True, slots=True)
class Amount:
    numbers: tuple[Decimal, ...]
    unit: Unit
    joint: str = ""  # Between two numbers: "/" in a ratio, "-" in a range, "×" in a size,
    # and "+" between the weeks and days of a pregnancy.
    comparator: str = ""
    ahead: bool = False  # "In two weeks".

    @property
    def figure(self) -> str:
        """The numbers as written, whatever their unit."""
        return self.comparator + self.joint.join([f"{n.normalize():f}" for n in self.numbers])

    @property
    def scaled(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(number) * self.unit.factor for number in self.numbers)

    @property
    def measure(self) -> str:
        """The same for equal amounts, such as 0.5 g and 500 mg."""
        times, over = self.unit.factor.as_integer_ratio()
        scaled = self.joint.join([f"{(n * times / over).normalize():f}" for n in self.numbers])
        return f"{self.comparator}{scaled} {self.unit.dimension}".strip()

    @property
    def is_body_weight(self) -> bool:
        return self.unit.dimension == "lb" or (self.unit.dimension == "g" and self.unit.factor > 1)

    @property
    def is_duration(self) -> bool:
        return self.unit.dimension in (MINUTES, MONTHS)


def amount_at(text: str, start: int) -> tuple[Amount, int] | None:
    """The amount that starts here in folded text, and its end."""
    if both := _WEEKS_AND_DAYS.match(text, start):
        numbers = tuple(Decimal(number) for number in both.groups() if number)
        return Amount(numbers, unit_at("week", 0)[0], "+"), both.end()
    found = _AMOUNT.match(text, start)
    if not found or found.end() - start > 60:
        return None
    first = "number" if found["number"] else "spelled"
    spellings, joint = [found[first]], (found["joint"] or "").lstrip(" cm").strip()
    unit, end = unit_at(text, found.end())
    is_timed = unit.dimension in (MINUTES, MONTHS)
    if (joint in ("to", "至", "到") and not is_timed) or (joint in tuple("×x*") and is_timed):
        joint, unit, end = "", Unit(), found.end(first)  # From 3.1 to 4.0 is a change, no range.
    elif joint:
        spellings += filter(None, (found["second"], found["third"]))
        joint = _JOINTS.get(joint, "-")
    if found["ahead"] and unit.dimension not in (MINUTES, MONTHS):
        return None
    if first == "spelled" and text[found.end() : end] in ("", *_NO_COUNT):
        return None
    numbers = tuple(n for n in map(numerals.number_of, spellings) if n is not None)
    if len(numbers) < len(spellings):
        return None
    if unit.dimension == MONTHS and unit.factor == 12 and text.endswith(_AGED, 0, start):
        unit = Unit(AGE)
    comparator = ">" if found["over"] else COMPARATORS.get(found["comparator"], "")
    return _with_suffix(Amount(numbers, unit, joint, comparator, bool(found["ahead"])), text, end)


def _with_suffix(amount: Amount, text: str, end: int) -> tuple[Amount, int]:
    if amount.unit.dimension == "tablet" and not amount.joint and _AND_A_HALF.match(text, end):
        amount, end = replace(amount, numbers=(amount.numbers[0] + Decimal("0.5"),)), end + 1
    if not (after := _AFTER.match(text, end)):
        return amount, end
    if after["ahead"] is not None:
        return replace(amount, ahead=True), after.end()
    return replace(amount, comparator=">" if after["over"] else "<"), after.end()
