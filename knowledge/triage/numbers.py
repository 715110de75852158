"""Ages, durations, pain scores and other amounts, as words among the others."""

import re
from collections.abc import Iterator
from fractions import Fraction

from governance.sources import Span
from knowledge.text import numerals
from knowledge.text.quantities import Amount, amount_at
from knowledge.text.units import AGE, MINUTES, MONTHS, Unit
from knowledge.triage.words import Word

YEAR = Fraction(1461, 4)
CHRONIC = 21  # Days.
LONG_AGO = 60

_SCORES = ((9, "extreme"), (7, "severe"), (4, "number"), (0, "mild"))  # Of pain, out of ten.
_DAYS = {MINUTES: Fraction(1, 1440), MONTHS: YEAR / 12, AGE: YEAR}
_VAGUE = (
    r"(?:several|a few|a couple of|many|some|for) (?=(?:hour|day|week|month|year)s)|好?[几数多]"
)
_START = re.compile(
    rf"(?P<vague>{_VAGUE})|(?<![\d.])\d|\b(?:{'|'.join(sorted(numerals.WORDS - {'i', 'v'}))})\b"
    rf"|(?<![{numerals.CHINESE_DIGITS}周期])[{numerals.CHINESE_DIGITS}半]"
)
_BARE_AGE = re.compile(
    r"(?:(?<=\bi'm )|(?<=\bim )|(?<=\bi am )|(?<=he is )|(?<=he's )|(?<=\bage )|(?<=\baged )"
    r"|(?<=\bage: )|(?<=年龄)|(?<=年龄:))(\d\d?)(?=[,，;]|\.(?!\d)| and\b| with\b|$)"
    r"|(?<![^\n(])([1-9]\d) ?[mf]\b|(\d\d?)(?:多岁|[ -]?(?:yrs?[ -]old|y\.o))"
)
_SPOKEN = re.compile(
    r"[一二两]百(?:零?[一二三四五六七八九](?:十[一二三四五六七八九]?)?)?|[二三四五六七八九]十[一二三四五六七八九]?"
)
_YEAR = re.compile(r"(?<=\bin )(?:19|20)\d\d\b|(?:19|20)\d\d年")
_MONTH = re.compile(r"[-/.]?\d")  # A full date may be today's.
_OLD = re.compile(r"old|of age|[大龄]$")
_BABY = r"宝宝|婴儿|[男女]婴|[男女]宝|新生儿|患儿|孩子|小孩|儿子|女儿|娃"
_BABY_BEFORE = re.compile(
    rf"(?:(?:{_BABY}|[男女]|出生|生后)[，, ]?[才刚]?满?|(?:baby|son|daughter) is (?:only )?)$"
)
_BABY_AFTER = re.compile(rf"[ -]old\b|多?的?(?:{_BABY})| (?:baby|infant)")
_THEN = re.compile(r"(?:\bat(?: the)?(?: aged?)?(?: of)?|when \w+ was) $")
_GESTATION_BEFORE = re.compile(r"(?:孕|妊娠|停经|pregnant,?(?: at| for)?|gestation(?: of)?) ?$")
_GESTATION_AFTER = re.compile(r"'? ?(?:of )?(?:pregnan|gestation|身孕|post ?partum)")
_AGO = re.compile(r" ago\b| earlier\b| previously\b|[多余]?[以之]?前")


def numbers_in(text: str, sentence: Span) -> Iterator[Word]:
    at, end = sentence
    while start := _START.search(text, at, end):
        word = _number_at(text, start)
        at = word.end if word else start.end()
        if word:
            yield word


def _number_at(text: str, start: re.Match[str]) -> Word | None:
    if bare := _BARE_AGE.match(text, start.start()):
        return _timed("age", bare.span(), int(bare[bare.lastindex or 0]) * YEAR)
    if year := _YEAR.match(text, start.start()):
        return Word.of("number" if _MONTH.match(text, year.end()) else "long_ago", year.span())
    if start["vague"]:  # Read as three: only its order of size matters.
        some = amount_at("3" + text[start.end() : start.end() + 12], 0)
        found = (some[0], start.end() + some[1] - 1) if some and some[0].is_duration else None
    else:
        found = amount_at(text, start.start()) or _spoken_at(text, start.start())
    if not found:
        return None
    amount, span = found[0], (start.start(), found[1])
    if amount.unit.dimension in _DAYS:
        return _period(text, amount, span)
    if amount.joint == "/" and amount.numbers[1] == 10 and 0 <= amount.numbers[0] <= 10:
        score = amount.numbers[0]
        return Word.of(next(id_ for least, id_ in _SCORES if score >= least), span)
    is_a_figure = text[span[0]].isdecimal() or _SPOKEN.fullmatch(text, *span)
    if not is_a_figure and not amount.unit.dimension and text[span[1] - 1] != "度":
        return None  # The "one" of "one side".
    return Word(frozenset(["number"]), *span, amount=amount)


def _spoken_at(text: str, start: int) -> tuple[Amount, int] | None:
    """A reading as it is dictated, with no unit: 血氧八十五, or 心率一百六 for 160."""
    if not (found := _SPOKEN.match(text, start)):
        return None
    number = numerals.number_of(re.sub(r"(?<=百[一二三四五六七八九])$", "十", found[0]))
    return (Amount((number,), Unit()), found.end()) if number else None


def _period(text: str, amount: Amount, span: Span) -> Word:
    start, end = span
    days = amount.scaled[0] * _DAYS[amount.unit.dimension]
    before = text[max(0, start - 24) : start]
    if _GESTATION_BEFORE.search(before) or _GESTATION_AFTER.match(text, end):
        return Word.of("number", span)
    if ago := _AGO.match(text, end):
        return _timed("long_ago" if days >= LONG_AGO else "duration", (start, ago.end()), days)
    is_a_babys = days < 2 * YEAR and (_BABY_BEFORE.search(before) or _BABY_AFTER.match(text, end))
    if amount.unit.dimension == AGE or _OLD.search(text, start, end) or is_a_babys:
        is_past = _THEN.search(before) or text.startswith(("时", "那年"), end)
        return Word.of("long_ago", span) if is_past else _timed("age", span, days)
    return _timed("duration", span, days)


def _timed(id_: str, span: Span, days: Fraction) -> Word:
    return Word(frozenset([id_]), *span, days=days)
