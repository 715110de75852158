"""Dates and times of day as people spell them, keeping only the parts that were written."""

import re
from typing import NamedTuple

from knowledge.text import numerals

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:3]: number for number, name in enumerate(_NAMES.split(), 1)}
MONTH_NAMES = frozenset([*_NAMES.split(), *_MONTHS, "sept"])
_PARTS = {
    "Y": r"(?P<year>(?:19|20)\d\d|(?:一九|二[〇零○])[〇零○一二三四五六七八九]{2})",
    "M": r"(?P<month>1[0-2]|0?[1-9])",
    "D": r"(?P<day>3[01]|[12]\d|0?[1-9])",
    "N": rf"(?P<month>{_NAMES.replace(' ', '|')}|sept|{'|'.join(_MONTHS)})\b\.?",
    "K": r"(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])",
    "J": r"(?P<day>3[01]|[12]\d|0?[1-9]|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])",
    "T": r"(?:st|nd|rd|th)?",
    "E": r"(?!\.?\d)",
}
# Year, Month, Day, the month's Name, K and J for 月 and 日, "Th", and the End of the digits.
_FORMS = [
    re.compile("".join(_PARTS.get(character, character) for character in form))
    for form in (
        r"Y(?P<mark>[-/.])M(?P=mark)DE",
        r"(?:Y ?年 ?)?K ?月 ?J ?[日号]",
        r"Y ?年 ?K ?月份?",
        r"(?P<either>0?[1-9]|1[0-2])[-/.](?!(?P=either)[-/.])M[-/.]YE",
        r"M[-/.]D[-/.]YE",
        r"D[-/.]M[-/.]YE",
        r"DT[ -](?:of )?N(?:,?[ -]YE)?",
        r"DT(?= ?(?:to|-|and) ?\d\d?T (?:of )?N)",
        r"N DT(?:,? Y)?E",
        r"N,? YE",
        r"Y-(?=\d\d)ME",
        r"Y ?年",
        r"(?:(?<=\bin )|(?<=\bsince )|(?<=\())YE(?! ?[a-zμ]{1,4}/| ?m[gl])",
        r"(?:(?<=\bquit )|(?<=\buntil )|(?<=\bdiscontinued )|(?<=\bstopped ))YE(?! ?[a-z]{1,2}\b)",
        r"(?:(?<=\bin )|(?<=\bsince ))N",
        r"(?:(?<=\bon )|(?<=\bsince )|(?<=\buntil )|(?<=\bby )|(?<=于))M/DE",
        r"(?:(?<=started )|(?<=stopped )|(?<=admitted )|(?<=scheduled ))M/DE(?=[ :,.;]|$)",
        r"(?![1-9]/[1-6]\b|\d\d?/10\b)M/DE(?! ?(?:mg|mcg|g|ml)\b)",  # Those are scores or parts.
        r"^M/D(?=:| [a-z]+:)",
        r"(?=\d\d-\d\d)M-DE",
        r"(?:(?<=[于至到、])D[日号]|(?<=\bthe )(?P<ordinal>\d\d?)(?:st|nd|rd|th)\b(?! day))",
    )
]
_CLOCK = re.compile(
    r"(?:[ t]| at |)(?P<half>上午|凌晨|下午|晚上)?(?P<hour>2[0-3]|[01]?\d)"
    r"(?::(?P<minute>[0-5]\d)(?::[0-5]\d)?(?!\d)|[时点](?:(?P<fen>[0-5]?\d)分)?|(?= ?[ap]m\b))"
    r"(?: ?(?P<m>[ap])m\b)?"
)
# Most numbers are no date, and this is quicker than every form.
_MAY_START = re.compile(
    rf"\d{{4}}|\d\d?(?:[-/:]|\.\d\d?\.|st|nd|rd|th)"
    rf"|\d\d? ?(?:[月日号时点]|to|and|of|-|[ap]m|{'|'.join(_MONTHS)})"
    rf"|[一二三四五六七八九十上下凌晚]|{'|'.join(_MONTHS)}"
)
_DIGITS = str.maketrans("〇零○一二三四五六七八九", "000123456789")


class Date(NamedTuple):
    """`either` keeps 03/04/2026, which can be read both ways, as it was written."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    hour: int | None = None
    minute: int | None = None
    either: tuple[int, int] | None = None

    def covers(self, other: "Date") -> bool:
        """December 2026 covers 2026-12-28, and not the reverse."""
        return all(mine in (None, its) for mine, its in zip(self, other, strict=True))

    def coarser(self) -> set["Date"]:
        """Each date that covers this one and that a person could write."""
        cuts = [(start, end) for start in range(4) for end in range(start + 1, 6)]
        parts = ((None,) * start + self[start:end] + (None,) * (6 - end) for start, end in cuts)
        month_first = Date(self.year, either=(self.month or 0, self.day or 0))  # 11/3/2026.
        return {self, month_first, *map(Date._make, parts)} - {Date()}


def date_at(text: str, start: int) -> tuple[Date, int] | None:
    """The date or time that starts here in folded text, and its end."""
    if not _MAY_START.match(text, start):
        return None
    date, end = Date(), start
    if found := next(filter(None, (form.match(text, start) for form in _FORMS)), None):
        date, end = _date(found.groupdict()), found.end()
    if (date.day or end == start) and (clock := _CLOCK.match(text, end)):
        afternoon = clock["m"] == "p" or clock["half"] in ("下午", "晚上")
        hour = int(clock["hour"])
        hour = hour % 12 + 12 * afternoon if clock["m"] or afternoon else hour
        minute = _number(clock["minute"] or clock["fen"])
        date, end = date._replace(hour=hour, minute=minute), clock.end()
    return (date, end) if end > start else None


def _date(parts: dict[str, str | None]) -> Date:
    written, month = parts.get("year"), _number(parts.get("month"))
    year = int(written.translate(_DIGITS)) if written else None
    if (either := _number(parts.get("either"))) and month:
        return Date(year, either=(either, month))
    return Date(year, month, _number(parts.get("day") or parts.get("ordinal")))


def _number(spelling: str | None) -> int | None:
    if spelling is None:
        return None
    return _MONTHS.get(spelling[:3]) or int(numerals.number_of(spelling) or 0)
