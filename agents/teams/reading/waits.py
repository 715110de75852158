"""How long a note or a report says to wait: "3个月", "eighteen months", "半年"."""

from dateutil.relativedelta import relativedelta

from knowledge.text import numerals

COUNT = rf"\d{{1,3}}(?:\.5)?|半|{numerals.CHINESE}|\b(?:{numerals.ENGLISH}|an?\b)"
_HOURS = {"小时": 1, "hour": 1, "天": 24, "日": 24, "day": 24, "周": 168, "星期": 168, "week": 168}
_MONTHS = {"月": 1, "month": 1, "年": 12, "year": 12}
_MOST = 999


def length_of(count: str, unit: str) -> relativedelta | None:
    """None for what is no number of them. 两三 is "two or three", and the longer is meant."""
    number = numerals.number_of(count) or numerals.number_of(count[-1])
    if not number or number > _MOST:
        return None
    if unit in _HOURS:
        return relativedelta(hours=int(number * _HOURS[unit]))
    months = number * _MONTHS[unit]
    return relativedelta(months=int(months), days=round(months % 1 * 30))
