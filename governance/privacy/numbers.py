"""Phones, e-mail, ID and record numbers and birth dates: by their shape, or by their label."""

import re
from collections.abc import Iterator

from governance.privacy.clinical import follows_measure
from governance.privacy.identifiers import Found, Kind
from governance.privacy.spelling import any_of

_FLAGS = re.IGNORECASE | re.ASCII
_UNIT = re.compile(rf" ?(?:{any_of('numbers', 'units')}(?![a-z])|[%×*/]|x ?10|[.:]\d)", _FLAGS)
_DAY = r"(?:19|20)\d\d[-./]?(?:0[1-9]|1[0-2])[-./]?(?:0[1-9]|[12]\d|3[01])"
_TIMES = re.compile(
    rf"{_DAY}(?:[ t-].*)?|\d\d?[-./]\d\d?[-./](?:19|20)\d\d.*|(?:(?:19|20)\d\d\W?)+"
)
_RESULT = re.compile(r"[1-9]\d{0,7}|[1-9]\d{0,3}-[1-9]\d{0,3}")
_CODE = re.compile(rf"{any_of('numbers', 'codes')}", _FLAGS)
_START, _END = r"(?<![\da-z])(?<!\d\.)", r"(?!\d)"
_EXTENSION = r"(?: ?(?:x|ext\.?|转|分机) ?\d{1,6})?"
_PHONES = (
    r"(?:\(?(?:\+|00)?86\)?[ -]?)?1[3-9]\d(?:[ .-]?[\d*]){4}(?:[ .-]?\d){4}",  # China's mobiles.
    r"(?:(?:\+|00)?1[ .-]?)?(?:\(\d{3}\)[ -]?|\d{3}[ ./-])\d{3}[ .-]?\d{4}",
    r"(?:\(0\d{2,4}\) ?|0\d{2,4}[ -]{1,3})\d{3,4}[ -]?\d{3,4}",
    r"\+\d{1,3}(?:[ .()-]{0,2}\d){7,12}",
    r"[2-9]\d\d-\d{3}[1-9]|555-\d{4}",  # Not a range, which ends in a round number.
    r"[零〇一幺二三四五六七八九]{7,}",
)
_IDS = (
    r"\d{6}[ -]?(?:(?:19|20)\d\d[ -]?\d\d[ -]?\d\d|\*{6,8})[ -]?\d{3}[\dx]",  # China's residents.
    r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}",
    r"\d{3}([ -])\d\d\1\d{4}",  # A Social Security number.
    r"\d{4}([ -])\d{4}(?:\2\d{4}){1,2}(?:\2\d{0,3}[\dx])?",
    r"(?-i:[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-Z])(?![a-z])",  # A National Insurance number.
    r"(?:\d{1,3}\.){3}\d{1,3}(?!\.\d)",
    r"[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼]"
    r"(?-i:[A-Z][· ]?[A-Z\d]{4,5}\d)",
)
_SHAPES = {
    Kind.EMAIL: re.compile(
        r"(?<![\w.%+-])[\w.%+'-]{1,64}(?: ?@ ?| ?[\[(]at[\])] ?)"
        r"[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}",
        _FLAGS,
    ),
    Kind.PHONE: re.compile(rf"{_START}(?:{'|'.join(_PHONES)}){_EXTENSION}{_END}", _FLAGS),
    Kind.ID: re.compile(rf"{_START}(?:{'|'.join(_IDS)}){_END}", _FLAGS),
    Kind.BIRTH: re.compile(rf"{_START}\d{{4}}年\d\d?月\d\d?日(?=出生|生[,。 ]|生$)", _FLAGS),
}
_TOKEN = re.compile(rf"{_START}[a-z\d]+(?:[-_][a-z\d]+)*", _FLAGS)
_LINK = (
    r"(?:[ .]{0,3}(?:number|num|no|id|code|is|was|at|of|on|号码|号|码|为|是|尾号)"
    r"(?:(?<![a-z])|(?![a-z]))){0,3}[ .:=#(\[]{0,8}"
)
# More of the same number, and not the age, the date or the pressure that comes after it.
_GROUP = (
    r"\d{2,}(?![\d/年℃°]|[.-]\d\d?(?!\d)"
    rf"| ?(?:{any_of('numbers', 'units')}|y/?o|y|yrs?|year)(?![a-z]))"
)
_VALUE = rf"(?P<value>(?:[a-z]{{1,5}}[ -]?)?\(?\d[a-z\d]*(?:(?:[-/.)]| (?={_GROUP}))[a-z\d]+)*)"
_DATE = (
    r"(?P<value>\d{4} ?[年./-] ?\d\d? ?[月./-] ?\d\d?日?|\d\d?[./-]\d\d?[./-]\d{2,4}|\d{8}"
    r"|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d?(?:st|nd|rd|th)?[ -][a-z]{3,9},?[ -]\d{4})"
)
# "Plate" is a label, and "platelet" none.
_ENDED = r"(?:(?<![a-z])|(?-i:(?![a-z]|[A-Z]+[ :])))"
_HANDLE = r"(?P<value>[a-z][\w-]{4,})"
_LABELS = (  # With what follows each, and the fewest characters of that.
    (Kind.ID, any_of("numbers", "record labels"), _VALUE, 1),
    (Kind.ID, any_of("numbers", "id labels"), _VALUE, 4),
    (Kind.PHONE, any_of("numbers", "phone labels"), _VALUE, 4),
    (Kind.ID, any_of("numbers", "account labels"), _HANDLE, 5),
    (Kind.BIRTH, any_of("numbers", "birth labels"), _DATE, 6),
)
_LABELLED = [
    (kind, re.compile(rf"(?<![a-z]){label}{_ENDED}{_LINK}{value}", _FLAGS), fewest)
    for kind, label, value, fewest in _LABELS
]


def find(text: str) -> Iterator[Found]:
    for kind, shape in _SHAPES.items():
        for found in shape.finditer(text):
            if not _is_result(found):
                yield Found(*found.span(), kind)
    for kind, pattern, fewest in _LABELLED:
        for found in pattern.finditer(text):
            start, end = found.span("value")
            is_amount = end - start < 8 and is_measure(text, start, end)
            is_day = kind is not Kind.BIRTH and re.fullmatch(r"\d{4}\W\d\d?\W\d\d?", found["value"])
            if end - start >= fewest and not (is_amount or is_day):
                yield Found(start, end, kind)
    for found in _TOKEN.finditer(text):
        if _is_serial(found[0]) and not _is_result(found):
            yield Found(*found.span(), Kind.ID)


def is_measure(text: str, start: int, end: int) -> bool:
    """It has a unit, follows the name of a test, or is a part of a decimal or a date."""
    is_year = re.match(r"(?:19|20)\d\d ?[年-]", text[start : end + 2]) and end - start == 4
    is_fraction = re.fullmatch(r"\d[./]", text[max(start - 2, 0) : start])
    is_named = _RESULT.fullmatch(text, start, end) and follows_measure(text, start)
    return bool(is_year or is_fraction or is_named or _UNIT.match(text, end))


def _is_result(found: re.Match[str]) -> bool:
    """A long one can only be a row of results."""
    if len(found[0]) <= 10:
        return is_measure(found.string, *found.span())
    is_row = re.fullmatch(r"(?!1\d\d \d{4} )[1-9]\d{1,3}(?: [1-9]\d{1,3})+", found[0])
    return bool(is_row) and follows_measure(found.string, found.start())


def _is_serial(token: str) -> bool:
    """Too many digits for a measurement, and neither a time nor the code of a gene or a trial."""
    digits = sum(map(str.isdigit, token))
    if digits < 5 or _TIMES.fullmatch(token.lower()) or _CODE.match(token):
        return False
    if token.isdigit():
        return digits > 7 or (digits > 5 and not token.endswith("000"))
    if amount := re.fullmatch(r"\d+(?:-\d+)?([a-z].*)?", token, _FLAGS):
        is_range = re.fullmatch(r"\d{1,4}-\d{1,4}|\d+0-\d+0|\d{1,5}-\d", token)
        return digits > 6 and not (is_range or (amount[1] and _UNIT.match(amount[1])))
    if not re.search("[a-z]", token, _FLAGS):
        return digits > 6 and bool(re.search(r"\d{3}", token))
    is_mixed = token.isupper() and len(token) > 9 and len(re.findall(r"\d[A-Z]", token)) > 1
    return is_mixed or bool(re.search(r"\d{5}", token)) or (digits > 6 and token[0].isupper())
