"""Numbers written as Chinese, English or Roman numerals."""

from decimal import Decimal
from functools import lru_cache

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_ENGLISH = {word: n for n, word in enumerate(_SMALL.split())}
_ENGLISH |= {"fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70}
_TENS |= {"eighty": 80, "ninety": 90}
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "ⅰ": 1, "ⅱ": 2, "ⅲ": 3, "ⅳ": 4, "ⅴ": 5}
_VALUES = _ENGLISH | _TENS | _ROMAN | {"a": 1, "an": 1}

WORDS = frozenset(_VALUES)
CHINESE_DIGITS = "零〇一二两三四五六七八九十百千"
ENGLISH = (
    rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL.split()[1:10])}))?"
    rf"|{'|'.join(_ENGLISH)})\b"
)
CHINESE = rf"[{CHINESE_DIGITS}]{{1,8}}(?:点[零一二三四五六七八九]{{1,4}})?"
# Alone, I and V are a pronoun and a lead, and IV is a route.
ROMAN = (
    r"[ⅰ-ⅴ]|iii?(?![a-z])|(?:iv|i|v)(?= ?[级期度型])"
    r"|(?:(?<=stage )|(?<=class )|(?<=grade )|(?<=nyha ))(?:iv|i|v)\b"
)


@lru_cache(maxsize=4096)
def number_of(spelling: str) -> Decimal | None:
    """The value of folded digits or numerals; None for what is no number, such as 三四."""
    if spelling[-1].isdecimal():
        return Decimal(spelling.replace(",", ""))
    if spelling == "半":
        return Decimal("0.5")
    words = spelling.replace("-", " ").split()
    if all(word in _VALUES for word in words):
        return Decimal(sum(_VALUES[word] for word in words))
    import cn2an  # Here, since it takes longer to import than the rest of the checker.

    try:
        return Decimal(str(cn2an.cn2an(spelling.replace("〇", "零").replace("两", "二"), "strict")))
    except (ValueError, KeyError):
        return None
