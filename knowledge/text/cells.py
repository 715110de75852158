"""Which words of a sentence go together, where it lists several steps, drugs or examinations.

"Prednisone 40 mg for 5 days, then 20 mg for 3 days" is two cells. The second has a dose and a
duration of its own, and takes its drug from the first.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from knowledge.text.clauses import LONGEST_PHRASE
from knowledge.text.grammar import HEADS, Role
from knowledge.text.lexicon import Sense
from knowledge.text.tokens import Cell, Token
from knowledge.text.units import NTH
from knowledge.text.values import CHANGES

EXAMINATION, OCCASION, AILMENT, OTHER = "examination", "occasion", "ailment", "other"
STATE = "state"
SUBJECTS = frozenset({"drug", "test", "procedure", EXAMINATION})

_EXAMINATIONS = frozenset(
    {"imaging", "endoscopy", "ecg", "holter", "eeg", "pathology", "biopsy", "culture", "urinalysis"}
)
_KINDS = {role: str(role) for role in (*HEADS, Role.ROUTE, Role.FREQUENCY, Role.ATTESTATION)} | {
    Role.DISEASE: AILMENT,
    Role.FINDING: AILMENT,
    Role.NOUN: OTHER,
    Role.UNKNOWN: OTHER,
}
_VERTEBRA = re.compile(r"[ctl]\d\d?(?:[-/][ctls]?\d\d?)?")
_PARTING = frozenset({Role.AND, Role.OR, Role.BREAK, Role.COMMA, Role.SEMICOLON})
_TURNS = CHANGES | {"to"}
_STATES = ("normal", "positive", "high", "low", "intact", "enlarged")
_AXES = ("time_of_day", "mealtime", "posture", "turn", "air")
OCCASIONS = frozenset({OCCASION, *_AXES, "clock", f"#{NTH}"})
_SETTING = (*OCCASIONS, EXAMINATION, "department")  # What holds on when the subject changes.


def kind_of(token: Token) -> str:
    """Words of one kind are alternatives to one another. Nothing, for a word that has none."""
    if token.amount:
        return "#time" if token.amount.is_duration else f"#{token.amount.unit.dimension}"
    if token.date:
        return "" if token.date.hour is None else "clock"
    if token.role is Role.UNKNOWN and _VERTEBRA.fullmatch(token.text):
        return "site"
    return _kind_of(token.sense)


@lru_cache(maxsize=4096)
def _kind_of(sense: Sense) -> str:
    keys = sense.keys
    if not keys.isdisjoint(_EXAMINATIONS):
        return EXAMINATION
    if OCCASION in keys:
        return next((axis for axis in _AXES if axis in keys), OCCASION)
    if sense.role is Role.QUALITY:
        return "" if keys.isdisjoint(_STATES) else STATE
    if sense.key == "as_needed":
        return ""
    return "department" if "department" in keys else _KINDS.get(sense.role, "")


def find_cells(tokens: Sequence[Token], heading: Cell | None) -> Cell | None:
    """Give each token its cell. `heading` is the examination being reported, as is the result."""
    givers = {EXAMINATION: heading} if heading else {}
    for token in tokens[:6]:
        givers = {} if token.role is Role.COLON else givers
    for cell, kinds in _cells(tokens):
        if not SUBJECTS.isdisjoint(kinds):
            givers = {kind: givers[kind] for kind in _SETTING if kind in givers}
        if not OCCASIONS.isdisjoint(givers):
            givers = {kind: old for kind, old in givers.items() if not _is_over(kind, old, cell)}
        cell.givers = givers = givers | dict.fromkeys(kinds, cell)
        for token in cell.tokens:
            token.cell = cell
    last = givers.get(EXAMINATION)
    is_label = last is heading or any(token.role is Role.COLON for token in tokens[:6])
    return last if is_label else None


def _is_over(kind: str, earlier: Cell, cell: Cell) -> bool:
    """A second value of one test is from another occasion."""
    return kind in OCCASIONS and not _measured(earlier).isdisjoint(_measured(cell))


def _measured(cell: Cell) -> set[str]:
    values = (t for t in cell.tokens if t.amount and not t.amount.is_duration)
    return {owner.key for value in values for owner in value.owners}


def _cells(tokens: Sequence[Token]) -> Iterator[tuple[Cell, set[str]]]:
    cell, kinds = Cell(), set[str]()
    for piece, its_kinds in _pieces(tokens):
        if kinds and not (piece and _goes_on(cell.tokens[-1], kinds, piece[0], its_kinds)):
            yield cell, kinds
            cell, kinds = Cell(), set()
        cell.tokens += piece
        kinds |= its_kinds
    yield cell, kinds


def _goes_on(last: Token, kinds: set[str], opener: Token, its_kinds: set[str]) -> bool:
    """With details ("40 mg, by mouth, for 3 days") or a list ("liver and lung cysts")."""
    if opener.role in (Role.AND, Role.OR):
        return kind_of(last) in kinds and kinds <= its_kinds & {"site", EXAMINATION}
    is_detail = all(kind[0] == "#" or kind in ("route", "frequency") for kind in its_kinds)
    return (
        opener.role is Role.COMMA and is_detail and bool(its_kinds) and kinds.isdisjoint(its_kinds)
    )


def _pieces(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], set[str]]]:
    """Parted at commas and conjunctions, at a change, and where a kind recurs after an amount."""
    piece, kinds, is_valued = list[Token](), set[str](), False
    for at, token in enumerate(tokens):
        kind = kind_of(token)
        parts = token.key in ("with", "from") or (token.role in _PARTING and token.key != "after")
        if token.key == "with" and any("department" in t.keys for t in tokens[at + 1 : at + 2]):
            parts = False  # "In 2 weeks with cardiology".
        if is_valued and not parts:
            recurs = kind in kinds or token.role is Role.EVENT
            parts = token.key in _TURNS or (recurs and _has_a_value(tokens[at : at + 6]))
        if parts or len(piece) > LONGEST_PHRASE:
            yield piece, kinds
            piece, kinds, is_valued = [], set(), False
        piece.append(token)
        if kind:
            kinds.add(kind)
            is_valued |= kind[0] == "#" and kind not in ("#time", f"#{NTH}")
    yield piece, kinds


def _has_a_value(tokens: Sequence[Token]) -> bool:
    return any(token.amount for token in takewhile(lambda t: t.role not in _PARTING, tokens))
