"""A test's name with the value that follows it: T36.8℃, BP 116/70, WBC 6.02×109/L, K was 4.1."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from governance.sources import Span
from knowledge.facts import Part, Quantity
from knowledge.terms.table import Concept, concepts
from knowledge.text.extraction.pages import Page
from knowledge.text.extraction.scales import SIGNS, names, scale_of
from knowledge.text.folding import is_han
from knowledge.text.units import Unit, unit_at

_LINK = (
    r"测定|定量|水平|浓度|计数|结果|复查|今日|今晨|[为是约达示值至]|[已]?[升降回][高低落]?[至到为]"
    r"|[:=|*) \t]|(?:level|count|reading|rate|today|this morning|now|is|was|are|were|of|at|to|still"
    r"|slightly|mildly|measured|elevated|normal|low|high|stable|good|improved|down|up)\b"
)
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d{1,7}(?:\.\d{1,4})?"
_VALUE = re.compile(
    rf"(?: ?\([a-z一-鿿][\w+%#-]{{0,11}}\))?(?:{_LINK}){{0,12}}+(?P<sign>[<>≤≥]=?)? ?"
    rf"(?P<number>(?:(?<=[ :])-)?(?:{_NUMBER}))(?!\.?\d)"
    r"(?:(?: ?mmhg)?(?: ?/ ?| over )(?P<second>\d{2,3})(?![\d/]))?"
)
_OWN_UNIT = re.compile(
    r" ?(?:(?P<minute>(?:次|beats|breaths)? ?(?:/ ?|每|per )(?:分钟?|min(?:ute)?\b)|次)"
    r"|(?P<degrees>度|degrees\b(?! [cf])|°(?! ?[cf]))|(?P<area>cm\^?[2²]))"
)
# A range, a change, a limit, a dose or more of the number, where a result would have ended.
_GOES_ON = re.compile(
    r" ?(?:[-~—→至到/×*+]|->|to |or ) ?\d|[a-z\d/]| ?(?:以[上下内]|左右|之间|时|的)| or (?:more"
    r"|less|above|below)|(?<=\d),\d\d?(?![\d.、)/])|半(?![年月天个小])| \d\d? ?(?:oz|ounces?)\b"
)
_ENDS_BARE = re.compile(
    r"[ \t]*(?:$|[,，;。、()|↑↓*]|\.(?!\d)|(?:and|with|on|in|at|today|this|which|[hl])\b)"
)
# What may stand right before a Chinese name without making another test of it, as 高铁 would.
_HAN_LEADS = (
    "查测示血清浆日晨天今体见报规能化气时后及和与中者前现其时间位臂肢静息验果质酶标物脂功项液征为伴"
)
_OTHER_TEST = re.compile(
    r"(?:\b(?:urin\w+|csf|fluid|free|ionized|corrected|ideal|dry|birth|adjusted|dosing|lost|gained"
    r"|conjugated|unconjugated|mean|pulmonary|pa|non|anti|iron|head|fundal|disc|cell)[ -]"
    r"|[\w)][/-]|尿 ?|游离 ?)$"
)
_OTHER_PRESSURE = re.compile(r"\b(?:[lr]v|ventricular|artery|ankle|toe|peak|end) (?:sys|dia)")
_BOUNDED = ("egfr", "c_reactive_protein", "procalcitonin", "d_dimer", "bnp", "nt_probnp", "tsh")
_SIGNS: dict[str | None, Any] = {"≤": "<=", "≥": ">=", None: ""}
_POWER = re.compile(r"^[×xX*]? ?10[\^*e]{0,2}(9|12|3|6|⁹|¹²|³|⁶)")
_RAISED = str.maketrans("¹²³⁶⁹", "12369")


class Value(NamedTuple):
    test: Concept
    span: Span
    number_at: int
    quantity: Quantity | None = None
    parts: tuple[Part, ...] = ()


def values_in(page: Page, folded: str, line: Span) -> Iterator[Value]:
    offset, limit = line
    named = [
        (t, offset + a, offset + b) for t, (a, b) in names().within(page.narrowed[offset:limit])
    ]
    starts, taken = {start for _, start, _ in named}, 0
    for test, start, end in named:
        number = test and start >= taken and _VALUE.match(folded, end, limit)
        if not (test and number) or (start > taken and _is_part_of_a_name(folded, start)):
            continue
        unit, stop = _unit_after(folded, number.end())
        is_next = any(at in starts for at in range(stop, stop + 4) if not folded[stop:at].strip())
        has_ended = _ENDS_BARE.match(folded, stop, limit) or unit
        if end - start == 1 and folded[start].isascii() and not unit and len(named) < 2:
            continue  # By itself, "R 20" may be a side and an angle.
        if is_next or (has_ended and not _GOES_ON.match(folded, stop, limit)):
            written = page.narrowed[number.end() : stop].strip()
            if value := _value(page, test, (start, stop), number, unit, written):
                taken = stop
                yield value


def _is_part_of_a_name(folded: str, start: int) -> bool:
    before = folded[max(0, start - 14) : start]
    is_compound = (
        is_han(folded[start]) and is_han(before[-1:] or " ") and before[-1] not in _HAN_LEADS
    )
    is_elsewhere = _OTHER_PRESSURE.search(before + folded[start : start + 3])
    return is_compound or bool(is_elsewhere or _OTHER_TEST.search(before))


def _unit_after(folded: str, start: int) -> tuple[Unit | None, int]:
    if own := _OWN_UNIT.match(folded, start):
        return {"minute": Unit("/min"), "area": Unit("m2")}.get(own.lastgroup or ""), own.end()
    unit, end = unit_at(folded, start + folded.startswith("  ", start))
    # The K of "Na 140 K 4.1" is no thousand.
    return (unit, end) if unit.dimension else (None, start)


def _value(
    page: Page, test: Concept, span: Span, number: re.Match[str], unit: Unit | None, written: str
) -> Value | None:
    value = Decimal(number["number"].replace(",", ""))
    if test.id == "neutrophil_count" and unit and unit.dimension == "%":
        test = concepts()["neutrophil_percentage"]
    scale = scale_of(test, value, unit)
    is_bounded = test.id in _BOUNDED or test.is_a("troponin") or test.is_a("c_reactive_protein")
    if not scale or (number["sign"] and not is_bounded) or (value < 0 and test.id != "base_excess"):
        return None
    if (test.id == "blood_pressure") != bool(number["second"]):
        return None
    if number["second"]:
        return _pressures(page, Value(test, span, number.start("number")), number)
    if written == "斤":
        value, written = value / 2, "kg"
    elif test.id in SIGNS and not scale.unit:
        written = {"公斤": "kg", "千克": "kg", "克": "g", "厘米": "cm", "米": "m"}.get(
            written, written
        )
    written = _POWER.sub(lambda power: f"×10^{power[1].translate(_RAISED)}", written)
    sign: Any = _SIGNS.get(number["sign"], number["sign"])
    return Value(test, span, number.start("number"), Quantity(value, scale.unit or written, sign))


def _pressures(page: Page, value: Value, number: re.Match[str]) -> Value | None:
    top, low = Decimal(number["number"].replace(",", "")), Decimal(number["second"])
    sides = (concepts()[f"{side}_blood_pressure"] for side in ("systolic", "diastolic"))
    parts = tuple(
        Part(name=side.name[page.language], quantity=Quantity(pressure, "mmHg"))
        for side, pressure in zip(sides, (top, low), strict=True)
    )
    return value._replace(parts=parts) if 10 <= low < top and top >= 40 else None
