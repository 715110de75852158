"""Results, doses and ranges as people type them in a cell."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from knowledge.facts import Quantity
from knowledge.text.folding import fold, narrow
from portal.chart.entries import Unreadable
from portal.chart.tables.headers import is_unit

_NUMBER = r"[+-]?(?:\d[\d.,]{0,30}(?<![.,])|[.,]\d{1,30})(?:[eE][+-]?\d\d?)?"
_VALUE = re.compile(
    rf"([↑↓]*)\s*(<=|>=|[<>≤≥]|小于|大于|)\s*({_NUMBER})\s*(.*?)\s*([↑↓]+|\*+|(?<=\s)(?:HH?|LL?))?"
)
_REMARK = re.compile(r"(.*?)\s*\((.+)\)")
_BETWEEN = re.compile(rf"({_NUMBER})\s*(?:-+|~|至|to)\s*({_NUMBER})\s*(.*)")
_GROUPED = {
    mark: re.compile(rf"[+-]?(?:[1-9]\d{{0,2}}(?:\{other}\d{{3}})+|\d*)(?:\{mark}\d+)?(?:[eE].+)?")
    for mark, other in (".,", ",.")
}
_SPACED = re.compile(r"(?<=\d)[ '](?=\d{3}(?!\d))")
_ERROR = re.compile(r"#(?:N/A|VALUE!|REF!|DIV/0!|NAME\?|NUM!|NULL!|#+)")
_COMPARATORS: dict[str, Any] = {"≤": "<=", "≥": ">=", "小于": "<", "大于": ">"}
_DOSE_FORMS = re.compile(
    r"[片粒支袋瓶滴丸包喷吸贴]|单位|万?单位|万i?u|毫克|微克|mcg|mmol|meq|units?|tab\w*|cap\w*"
)
_YES = {*"1 y yes t true 是 √ ✓ 有 作废 危急 危急值 危 * !".split()}  # noqa: SIM905
_NO = {"", "0", "n", "no", "f", "false", "否"}


class Value(NamedTuple):
    quantity: Quantity | None = None
    mark: str = ""  # An arrow or a letter beside the number.
    remark: str = ""


def is_yes(text: str) -> bool:
    return _answer(text) in _YES


def is_no(text: str) -> bool:
    return _answer(text) in _NO


def neither(text: str) -> Unreadable:
    return Unreadable(_("It is not known whether “%s” means yes or no.") % text[:40])


@lru_cache(maxsize=256)
def _answer(text: str) -> str:
    """A column of flags that has an empty cell is often exported as 1.0 and 0.0."""
    return re.sub(r"(?<=^[01])(?:[.,]0+)?(?:e\+?0+)?$", "", fold(text)).rstrip(".。")


def marks_in(texts: Iterable[str]) -> set[str]:
    """The decimal marks that some number can only have."""
    numbers = (found[3] for text in set(texts) if (found := _VALUE.fullmatch(narrow(text))))
    fitting = ([mark for mark in ".," if _GROUPED[mark].fullmatch(each)] for each in numbers)
    return {marks[0] for marks in fitting if len(marks) == 1}


def number_in(text: str, mark: str) -> Decimal | None:
    """Unless `mark` says otherwise, 1.234 is a little over one, and 1,234 is refused."""
    marks = [each for each in ".," if _GROUPED[each].fullmatch(text)]
    if len(marks) == 2 and "," in text and not mark:
        message = _(
            "The comma in “%(text)s” may mark decimals or thousands. Say which in a column mapping."
        )
        raise Unreadable(message % {"text": text[:40]})
    if not marks:
        return None
    mark = mark if mark in marks else marks[0]
    return Decimal(text.replace("," if mark == "." else ".", "").replace(",", "."))


@lru_cache(maxsize=8192)
def value_in(text: str, unit: str, mark: str) -> Value:
    """With no quantity for what is not one number: 阴性, 2+, 1:80, 3-5."""
    if _ERROR.fullmatch(text):
        raise Unreadable(_("The cell holds a spreadsheet's error, %(text)s.") % {"text": text[:20]})
    found = _VALUE.fullmatch(_SPACED.sub("", narrow(text))) if len(text) < 100 else None
    if not found:
        return Value()
    before, comparator, digits, rest, after = found.groups("")
    rest, remark = bracketed.groups() if (bracketed := _REMARK.fullmatch(rest)) else (rest, "")
    if after == "L" and not (rest or unit):
        rest, after = "L", ""  # With no other unit, these are litres.
    if (
        rest
        and fold(rest) != fold(unit)
        and not (is_unit(rest) or _DOSE_FORMS.fullmatch(fold(rest)))
    ):
        return Value()
    if re.match(r"[-~/:+]\s*\d", rest) or (number := number_in(digits, mark)) is None:
        return Value()
    quantity = Quantity(number, rest or unit, _COMPARATORS.get(comparator, comparator))
    return Value(quantity, before or after, remark)


@lru_cache(maxsize=4096)
def limits_in(text: str, unit: str, mark: str) -> tuple[Decimal | None, Decimal | None]:
    """Only of one range in the result's own unit. "男 130-175 女 115-150" gives none."""
    text = narrow(text[:100]).strip("()[] ")
    try:
        if between := _BETWEEN.fullmatch(text):
            low, high = number_in(between[1], mark), number_in(between[2], mark)
            is_ours = not between[3] or fold(between[3]) == fold(unit)
            is_range = low is not None and high is not None and low <= high
            return (low, high) if is_ours and is_range else (None, None)
        value = value_in(text, unit, mark)
    except Unreadable:
        return None, None
    limit = value.quantity
    if not limit or not limit.comparator or value.remark or fold(limit.unit) != fold(unit):
        return None, None
    return (None, limit.value) if "<" in limit.comparator else (limit.value, None)
