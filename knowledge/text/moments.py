"""Dates and times as other systems spell them."""

import re
import unicodedata
from datetime import datetime, tzinfo

from dateutil.parser import isoparse, parse

from knowledge.facts import Moment, Precision

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:\s*[-/.年]\s*(\d\d?)(?:\s*[-/.月]\s*(\d\d?))?)?\s*[年月日]?"
    r"(?:[T\s]*(\d\d?)[:时](\d\d)分?(?::\d\d(?:\.\d+)?)?\s*(Z|[+-]\d\d:?\d\d)?)?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_MONTH_BY_NAME = re.compile(
    rf"(?:\d\d?[ -]{_MONTH}|{_MONTH} \d\d?),?[ -]\d{{4}}(?: \d\d?:\d\d(?::\d\d)?)?", re.IGNORECASE
)
_PLACEHOLDERS = ("0000", "0001", "9999")  # Years that databases write for "not known" or "never".


def read_moment(text: str, zone: tzinfo) -> Moment | None:
    """A time with no offset is in `zone`. 01/02/2026 is a `ValueError`, as it would be a guess."""
    if not text or text.startswith(_PLACEHOLDERS):
        return None
    time, precision = _parse(text)
    return Moment(time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone), precision)


def _parse(text: str) -> tuple[datetime, Precision]:
    if len(text) > 15 and text[10] == "T" and text.isascii():
        return datetime.fromisoformat(text.replace(":60", ":59")), "minute"  # A leap second.
    text = re.sub(r"\s+", " ", unicodedata.normalize("NFKC", text))
    if re.fullmatch(r"\d{8}(T?\d{4}(\d\d)?)?", text):
        clock = text[8:].removeprefix("T")
        return isoparse(f"{text[:8]}T{clock or '00'}"), "minute" if clock else "day"
    if _MONTH_BY_NAME.fullmatch(text):
        return parse(text), "minute" if ":" in text else "day"
    found = _YEAR_FIRST.fullmatch(text)
    if not found or (found[4] and not found[3]):
        raise ValueError(text)
    year, month, day, hour, minute, _offset = found.groups()
    date = f"{year}-{month or 1:0>2}-{day or 1:0>2}"
    if hour:
        rest = text[found.end(5) :].lstrip("分").replace(" ", "")
        return datetime.fromisoformat(f"{date}T{hour:0>2}:{minute}{rest}"), "minute"
    return datetime.fromisoformat(date), "day" if day else "month" if month else "year"
