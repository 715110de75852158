"""The number in a plug-in's result, which the critical limits are set against."""

import re
from decimal import Decimal
from typing import Any

from knowledge.facts import Quantity
from knowledge.text.folding import fold, narrow
from knowledge.text.units import unit_at

COMPARATORS = {"≤": "<=", "≥": ">=", "小于": "<", "大于": ">"}
MEASURE = re.compile(
    r"([<>]=?|[≤≥]|[小大]于|) ?(-?[0-9]{1,15}(?:\.[0-9]{1,15}|,[0-9]{1,2})?"
    r"(?:[eE][+-]?[0-9]{1,2})?+)[ ↑↓]*+(?![\d,.:~-]|/ ?\d)(.*)"
)
FLAG = re.compile(r"(?<![\w/])(?:HH?|LL?)$")
PART_OF_THE_NUMBER = re.compile(r"[+万]|[×x*] ?10")  # As in 2+, and 3.5×10^5.


def quantity_in(value: str, unit: str) -> Quantity | None:
    """A laboratory may put the unit, a flag or a remark in with the value."""
    if not (found := MEASURE.fullmatch(narrow(value).strip(" ↑↓*!"))):
        return None
    number, rest = Decimal(found[2].replace(",", ".")), FLAG.sub("", found[3])
    comparator: Any = COMPARATORS.get(found[1], found[1])
    own = rest[: unit_at(fold(rest), 0)[1]]
    if "/" in own:
        unit = own
    elif PART_OF_THE_NUMBER.match(rest):
        return None
    return Quantity(number, unit or own or rest.strip(), comparator)
