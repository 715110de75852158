"""Words that a claim puts together must not be paired otherwise in the sources.

This needs no knowledge of the words. If the sources give A with x and B with y, then "A with y" is
refused, whether those are a drug and its reaction, a scan and its finding, or a dose and its days.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from agents.checking.evidence import Evidence
from agents.checking.faults import Objection, fault
from knowledge.text.cells import AILMENT, EXAMINATION, OCCASIONS, OTHER, STATE, kind_of
from knowledge.text.grammar import ATTRIBUTES, MEASURED, Mood, Role
from knowledge.text.tokens import Cell, Token

MISPAIRED = fault(
    "pairing",
    "来源中的“{words}”对应的是另一项内容。",
    "In the sources, “{words}” goes with something else.",
)

Witnesses = Mapping[Token, Sequence[Token]]
_SEEN = (AILMENT, "site")  # What an examination shows.


def objections(witnesses: Witnesses, evidence: Evidence) -> Iterator[Objection]:
    for cell in dict.fromkeys(token.cell for token in witnesses if token.cell):
        words = [
            (token, kind, found)
            for token in _with_its_examination(cell)
            if (kind := kind_of(token))
            if (found := evidence.sequels if token.key == "after" else witnesses.get(token))
        ]
        for (one, one_kind, ones), (other, other_kind, others) in combinations(words, 2):
            if one_kind == other_kind or _is_owned(one, other) or _is_owned(other, one):
                continue
            if _are_together(ones, one_kind, others, other_kind):
                continue
            for_one, for_other = _rival(one, one_kind, others), _rival(other, other_kind, ones)
            is_crossed = for_one and for_other and "after" not in (one.key, other.key)
            if for_one and (is_crossed or _has_only_one(one, one_kind, other, other_kind, for_one)):
                yield Objection(MISPAIRED, other.span, for_one)
            elif for_other and _has_only_one(other, other_kind, one, one_kind, for_other):
                yield Objection(MISPAIRED, one.span, for_other)


def _is_owned(value: Token, name: Token) -> bool:
    """Whose a value is, `ownership` has settled."""
    is_of_its_kind = name.role in MEASURED and any(o.role is name.role for o in value.owners)
    return value.role in ATTRIBUTES and (is_of_its_kind or name in value.owners)


def _with_its_examination(cell: Cell) -> list[Token]:
    report = cell.givers.get(EXAMINATION, cell)
    if report is cell or cell.givers.get(AILMENT) is not cell:
        return cell.tokens
    return [token for token in report.tokens if kind_of(token) == EXAMINATION] + cell.tokens


def _are_together(
    ones: Sequence[Token], kind: str, others: Sequence[Token], other_kind: str
) -> bool:
    mine, theirs = {t.cell for t in ones if t.cell}, {t.cell for t in others if t.cell}
    return (
        not mine.isdisjoint(theirs)
        or any(cell.givers.get(other_kind) in theirs for cell in mine)
        or any(cell.givers.get(kind) in mine for cell in theirs)
    )


def _rival(token: Token, kind: str, partners: Sequence[Token]) -> Token | None:
    """What the sources have in the token's place, if they have something beside every partner."""
    rival = None
    for partner in partners:
        cell = partner.cell
        if cell and (kind == EXAMINATION or kind in OCCASIONS):
            cell = cell.givers.get(kind)
        rivals = (t for t in cell.tokens if _could_replace(t, token, kind)) if cell else ()
        if not (rival := next((t for t in rivals if t.span != partner.span), None)):
            return None
    return rival


def _could_replace(theirs: Token, token: Token, kind: str) -> bool:
    if theirs.key and (theirs.key in token.keys or token.key in theirs.keys):
        return bool(token.side and theirs.side and token.side.key not in theirs.side.keys)
    if _says_where_to_look(theirs):
        return False
    if token.key == "after":
        return "before" in theirs.keys
    its_kind = kind_of(theirs)
    is_unlisted_name = theirs.role is Role.UNKNOWN and len(theirs.text) > 2
    return its_kind == kind or (is_unlisted_name and kind in ("drug", AILMENT))


def _has_only_one(token: Token, kind: str, partner: Token, partner_kind: str, rival: Token) -> bool:
    """Whether the partner's having a rival settles it. A dose has one route, but many uses."""
    if token.key == "after":
        return partner_kind[0] == "#"
    if kind == EXAMINATION:
        return partner_kind in _SEEN or partner_kind[0] == "#"
    if partner_kind == "mealtime":  # Said once, it holds for all three doses of one drug.
        mine, theirs = ({o.key for o in t.owners if o.role is Role.DRUG} for t in (token, rival))
        return bool(mine and theirs) and mine.isdisjoint(theirs)
    if kind == "site":
        return (
            partner_kind in (AILMENT, STATE) or partner_kind[0] == "#"
        ) and not _says_where_to_look(token)
    if kind in ("drug", OTHER):
        return partner_kind == AILMENT and Mood.ALLERGEN in token.mood & rival.mood
    return kind[0] == "#" or kind in OCCASIONS or kind in ("route", "frequency")


def _says_where_to_look(site: Token) -> bool:
    """The chest of "chest CT" is not where its findings are."""
    return site.role is Role.SITE and any(kind_of(owner) == EXAMINATION for owner in site.owners)
