"""The values of one test, or the doses of one drug, in the order in which they came."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from knowledge.text.dates import Date
from knowledge.text.grammar import Mood, Role
from knowledge.text.tokens import Token

_UNREAL = Mood.NEGATED | Mood.PLANNED | Mood.CONDITIONAL | Mood.RELATIVE
_EARLIER = ("baseline", "yesterday", "preoperative", "ago")


def series_of(tokens: Iterable[Token]) -> dict[tuple[str, str], list[Token]]:
    """By owner and dimension. Dates give the order where all have one, else the text does."""
    values: dict[str, list[Token]] = defaultdict(list)
    for token in tokens:
        amount = token.amount
        if amount and amount.joint != "-" and not amount.is_duration and not token.mood & _UNREAL:
            for owner in token.owners:
                if owner.measure:
                    values[owner.measure].append(token)
    series: dict[tuple[str, str], list[Token]] = defaultdict(list)
    for key, found in values.items():
        usual = next(filter(None, map(_dimension, found)), "")
        for token in found:
            is_a_count = token.owners[0].role is Role.DRUG and _is_small_and_whole(token)
            series[key, _dimension(token) or ("" if is_a_count else usual)].append(token)
    for found in series.values():
        if all(token.when_nearby for token in found):
            found.sort(key=_moment)
        found.sort(key=lambda value: not _came_first(value))
    return dict(series)


def _is_small_and_whole(value: Token) -> bool:
    """The 2 of "5 mg x2" is a number of doses."""
    return value.text in ("2", "3", "4", "two", "three", "four") or value.text.endswith("次")


def _came_first(value: Token) -> bool:
    """Wherever it is written: "down from 3.4", "previously 3.4", "baseline 1.1"."""
    if value.when:
        return False
    words = value.cell.tokens if value.cell else ()
    is_marked = any(word.key in _EARLIER or word.sense.casts is Mood.PAST for word in words)
    is_marked |= any(word.key == "admission" for word in words[:3])
    return is_marked or value.edge == "start"


def _dimension(value: Token) -> str:
    return value.amount.unit.dimension if value.amount else ""


def day_of(date: Token) -> Date:
    return (date.date or Date())._replace(hour=None, minute=None)


def _moment(token: Token) -> tuple[int, ...]:
    date = token.when_nearby[0].date
    return tuple(part or 0 for part in date[:5]) if date else ()


def direction(earlier: Token, later: Token) -> str:
    """Either "rose" or "fell", or nothing where the two are equal."""
    scale = bool(_dimension(earlier) and _dimension(later))
    before, after = _size(earlier, scale), _size(later, scale)
    return "rose" if after > before else "fell" if after < before else ""


def _size(value: Token, scale: bool) -> Decimal:
    assert value.amount
    times, over = value.amount.unit.factor.as_integer_ratio() if scale else (1, 1)
    return value.amount.numbers[0] * times / over
