"""A rise or a fall must agree with the values: the claim's own, and those of the sources."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from agents.checking.evidence import Evidence
from agents.checking.faults import Objection, fault
from agents.checking.series import day_of, direction, series_of
from knowledge.text.grammar import Mood, Role
from knowledge.text.tokens import Token

AGAINST_VALUES = fault(
    "trend", "数值的变化与“{words}”不符。", "The values do not agree with “{words}”."
)
OUT_OF_ORDER = fault(
    "trend",
    "“{words}”的先后顺序与来源不符。",
    "In the sources, “{words}” does not come in this order.",
)
_MEANS = {"rose": "rose", "raised": "rose", "fell": "fell", "lowered": "fell"}


def objections(claim: Sequence[Token], evidence: Evidence) -> Iterator[Objection]:
    own, is_transient = series_of(claim), any(token.key == "transient" for token in claim)
    before = {later: earlier for values in own.values() for earlier, later in pairwise(values)}
    for token in claim:
        if token.key in _MEANS and not token.mood & (
            Mood.NEGATED | Mood.PLANNED | Mood.CONDITIONAL
        ):
            if token.value and token.value in before:
                if direction(before[token.value], token.value) != _MEANS[token.key]:
                    yield Objection(AGAINST_VALUES, token.span)
            elif not (token.value or token.when_nearby or is_transient):
                yield from _overall(token, evidence)
    for value in (value for values in own.values() if len(values) == 1 for value in values):
        if (theirs := _out_of_turn(value, evidence)) is not None:
            yield Objection(OUT_OF_ORDER, value.span, theirs)
    for first, last in pairwise(claim):
        if (first.edge, last.edge) == ("start", "end") and _runs_backwards(first, last):
            yield Objection(OUT_OF_ORDER, (first.start, last.end))
    for later, earlier in before.items():
        is_sequence = (earlier.start < later.start or earlier.edge) and _days(later) in (
            [],
            _days(earlier),
        )
        if is_sequence and not _is_in_order(earlier, later, evidence):
            yield Objection(OUT_OF_ORDER, later.span)


def _out_of_turn(value: Token, evidence: Evidence) -> Token | None:
    """The first value of several is no repeat, and only the last is the latest."""
    if not (turn := _turn(value)):
        return None
    found = [witness for witness in evidence.witnesses(value) if witness in evidence.places]
    for witness in found:
        at, last = evidence.places[witness]
        fits = {"initial": at == 0, "recheck": at > 0 or not last, "last": at == last}
        if fits[turn] or _turn(witness) == turn:
            return None
    return found[0] if found else None


def _turn(value: Token) -> str:
    words = value.cell.tokens if value.cell else ()
    is_a_result = value.owners[0].role is Role.TEST
    keys = ("last" if is_a_result and w.sense.casts is Mood.CURRENT else w.key for w in words)
    return next((key for key in keys if key in ("initial", "recheck", "last")), "")


def _days(value: Token) -> list[str]:
    return [date.key for date in value.when]


def _runs_backwards(first: Token, last: Token) -> bool:
    start, end = day_of(first)[:3], day_of(last)[:3]
    return None not in start + end and start > end


def _overall(change: Token, evidence: Evidence) -> Iterator[Objection]:
    """With neither value nor date, "fell" is about the whole course."""
    if any(witness.text == change.text for witness in evidence.witnesses(change)):
        return
    for values in (values for owner in change.owners for values in _series(owner, evidence)):
        if len(values) > 1 and direction(values[0], values[-1]) != _MEANS[change.key]:
            yield Objection(AGAINST_VALUES, change.span)


def _is_in_order(earlier: Token, later: Token, evidence: Evidence) -> bool:
    def places(value: Token) -> list[int]:
        found = (witness for witness in evidence.witnesses(value) if witness in evidence.places)
        return [
            evidence.places[w][0] for w in found if w.owners[0].measure == later.owners[0].measure
        ]

    firsts, lasts = places(earlier), places(later)
    return not (firsts and lasts) or min(firsts) <= max(lasts)


def _series(owner: Token, evidence: Evidence) -> list[list[Token]]:
    return [values for (key, _), values in evidence.series.items() if key == owner.measure]
