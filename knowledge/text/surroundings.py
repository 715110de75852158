"""What a token takes from the words around it: its side, its company, the limits of a denial."""

from collections.abc import Sequence

from knowledge.text.clauses import Phrase
from knowledge.text.grammar import AILMENTS, CONTENT, HEADS, MEASURED, NAMED, Mood, Role
from knowledge.text.tokens import Token

_SIDED = HEADS - MEASURED
_LIMITING = frozenset({Role.SITE, Role.SIDE, Role.NOUN, Role.UNKNOWN, Role.QUALITY})
_LIMITING_KEYS = frozenset({"other", "new"})


def find_sides(phrases: Sequence[Phrase]) -> None:
    """A side holds from where it stands, or for the whole phrase where it is the only one."""
    nearby = label = None
    for phrase in phrases:
        sides = phrase.of({Role.SIDE})
        side = sides[0].sense if sides else None
        if phrase.opens_with(Role.SEMICOLON) or (not side and phrase.of({Role.SITE})):
            nearby = nearby if phrase.opens_with(Role.AND, Role.OR) else label
        is_apart = False  # As the fall is in "broke his left hip in a fall".
        for before, token in zip([None, *phrase.tokens], phrase.tokens, strict=False):
            is_gap = (
                before is not None and before.role is Role.SITE and token.start - before.end > 3
            )
            is_apart = (is_apart or is_gap) and token.role not in (Role.SIDE, Role.SITE)
            side = token.sense if token.role is Role.SIDE else side
            nearby = side or nearby
            label = nearby if token.role is Role.COLON else label  # "X-ray, left wrist:".
            if token.role in _SIDED:
                leads = token.role is Role.PROCEDURE and sides and token.end < sides[0].start
                token.side, token.side_nearby = None if leads or is_apart else side, nearby
        if sides and phrase.tokens[0].role in AILMENTS:  # "Numbness and tingling in both feet".
            for token in (t for listed in phrase.listed_before() for t in listed.of(AILMENTS)):
                token.side_nearby = token.side_nearby or side


def find_company(clauses: Sequence[Sequence[Phrase]]) -> None:
    """A clause that names one thing or none goes on about the last thing named before it."""
    last = label = frozenset[str]()
    adjectives: list[Token] = []  # A clause of them may belong to the next: "open, displaced …".
    for clause in clauses:
        tokens = [token for phrase in clause for token in phrase.tokens]
        heads = [token for token in tokens if token.role in HEADS]
        own = frozenset().union(*[head.keys for head in heads])
        if colon := next((token for token in tokens if token.role is Role.COLON), None):
            label = frozenset().union(*[head.keys for head in heads if head.start < colon.start])
            heads = [head for head in heads if head.start > colon.start] or heads
        is_unnamed = not any(head.role in NAMED for head in heads)
        company = own | label | last if len(heads) < 2 else own | label
        for token in adjectives:
            token.company |= own
        for token in tokens:
            token.company = company
        adjectives = [head for head in heads if head.role is Role.NOUN] if is_unnamed else []
        last = own if 0 < len(heads) < 6 else last


def find_limits(phrases: Sequence[Phrase]) -> None:
    for phrase in phrases:
        denied = [t for t in phrase.tokens if Mood.NEGATED in t.mood and t.role in CONTENT]
        for at, token in enumerate(denied):
            limiting = _LIMITING | {Role.DRUG} if token.key == "allergy" else _LIMITING
            if token.role in HEADS - _LIMITING or token.key in ("allergy", "symptom"):
                around = denied[max(at - 2, 0) : at] + denied[at + 1 : at + 3]
                token.limits = tuple(
                    t
                    for t in around
                    if (t.role in limiting or t.key in _LIMITING_KEYS) and "assay" not in t.keys
                )
