"""What a series of values says without the words: a rise, a peak, an improvement."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from agents.checking.conventions import worse_when
from agents.checking.implied import quality, restated
from agents.checking.series import direction
from knowledge.text.grammar import Role
from knowledge.text.lexicon import meaning_of
from knowledge.text.tokens import Token

_TO_REACH = {"high": "rose", "low": "fell"}
_BETTER = {("low", "rose"), ("high", "fell")}
_WORSE = {("low", "fell"), ("high", "rose")}


def implied_by_series(
    series: Iterable[Sequence[Token]], tokens: Sequence[Token]
) -> Iterator[Token]:
    flags: dict[Token, set[str]] = defaultdict(set)
    for token in tokens:
        if token.value and token.role is Role.QUALITY:
            flags[token.value] |= token.keys & {"high", "low"}
    for values in series:
        yield from _in_the_unit_of_the_rest(values)
        for earlier, later in pairwise(values):
            if change := direction(earlier, later):
                yield quality(
                    change, later, later.owners, "raised" if change == "rose" else "lowered"
                )
                if later.amount and later.amount.unit.dimension == "m":
                    yield quality("enlarged" if change == "rose" else "shrunk", later, later.owners)
        first, last = values[0], values[-1]
        if len({direction(*both) for both in pairwise(values)}) == 1:  # One way between two days.
            yield first.owners[0].but(when_nearby=first.when_nearby + last.when_nearby)
        yield last.but(sense=meaning_of("latest"), amount=None, owners=())
        for flag in flags[first] if first is last else ():  # It rose or fell to get there.
            yield quality(_TO_REACH[flag], first, first.owners)
        bad = flags[first] or {worse_when(first.owners[0].measure)}
        for earlier in {first, *values[-2:-1]}:
            course = {(flag, direction(earlier, last)) for flag in bad}
            if course & _BETTER and flags[last] <= bad:
                yield quality("improved", last, last.owners)
            elif course & _WORSE and earlier is first:
                yield quality("worsened", last, last.owners)
        yield from _extremes(values) if len(values) > 1 else ()


def _in_the_unit_of_the_rest(values: Sequence[Token]) -> Iterator[Token]:
    """In "212, 148, 61 ×10^9/L" the unit is written once."""
    units = {value.amount.unit for value in values if value.amount and value.amount.unit.dimension}
    for value in values if len(units) == 1 else ():
        if value.amount and not value.amount.unit.dimension:
            yield from restated(value, [replace(value.amount, unit=next(iter(units)))])


def _extremes(values: Sequence[Token]) -> Iterator[Token]:
    for name, beyond in (("peak", "rose"), ("trough", "fell")):
        extreme = values[0]
        for value in values:
            extreme = value if direction(extreme, value) == beyond else extreme
        yield quality(name, extreme, extreme.owners)
        if extreme not in (values[0], values[-1]):
            yield quality("transient", extreme, extreme.owners)
