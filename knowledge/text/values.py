"""The value that a flag, a change, a route or a frequency goes with."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from knowledge.text.grammar import ATTRIBUTES, HEADS, Role
from knowledge.text.tokens import Token

DILUENTS = ("sodium_chloride", "dextrose")
CHANGES = frozenset({"rose", "fell", "raised", "lowered"})
_LEADING = CHANGES | {"improved", "worsened"}


def tie_to_values(tokens: Sequence[Token]) -> None:
    """A change goes with the value that it leads to; anything else with the value before it."""
    for at, token in enumerate(tokens):
        if token.role not in ATTRIBUTES or token.amount or token.sense.casts:
            continue
        before, after = tokens[max(at - 5, 0) : at][::-1], tokens[at + 1 : at + 6]
        if token.key in _LEADING:
            values = _values(_up_to_next_name(after))
            values = values[:2][-1:] if _gives_both_ends(after, values) else values[:1]
            if _gives_only_its_origin(after, values) and _values(before):
                values[0].edge, values = "start", _values(before)
            _mark_late_origin(_up_to_next_name(tokens[at + 1 : at + 9]))
            token.owners = (values[0].owners if values else ()) or token.owners
        else:
            adjacent = [t for t in after[:1] if token.key in ("peak", "trough")]
            values = _values(adjacent) + _values(before) + _values(after)
            token.owners = (_values(adjacent) and values[0].owners) or token.owners
        is_diluted = any(owner.key in DILUENTS for owner in token.owners[:-1])
        owned = (value for value in values if set(value.owners) & set(token.owners))
        token.value = None if is_diluted else next(owned, None)


def _mark_late_origin(after: Sequence[Token]) -> None:
    """As the 3.4 of "fell to 2.6 from 3.4" is."""
    for at, (link, value) in enumerate(pairwise(after)):
        if link.key == "from" and value.amount and len(_values(after[:at])) == 1:
            value.edge = "start"


def _gives_only_its_origin(after: Sequence[Token], values: Sequence[Token]) -> bool:
    """As in "1.6, down from 3.4"."""
    return len(after) > 1 and after[0].key == "from" and list(after[1:2]) == list(values)


def _gives_both_ends(after: Sequence[Token], values: Sequence[Token]) -> bool:
    """As in "fell from 5.2 to 2.1" and "fell (5.2→2.1)"."""
    is_arrow = len(values) > 1 and 0 < values[1].start - values[0].end < 4
    return is_arrow or any(token.key == "from" for token in after[:1])


def _up_to_next_name(tokens: Sequence[Token]) -> Sequence[Token]:
    return list(takewhile(lambda token: token.role not in HEADS, tokens))


def _values(tokens: Sequence[Token]) -> list[Token]:
    values = []
    for token in tokens:
        if token.role is Role.QUALITY and token.key in CHANGES:
            break
        if token.amount and not token.amount.is_duration and token.amount.joint != "-":
            values.append(token)
    return values
