"""What a quality does to its owner: "stopped" ends a drug, and "negative" denies a disease."""

from collections.abc import Sequence
from itertools import takewhile

from knowledge.text.grammar import AILMENTS, ATTRIBUTES, Mood, Role
from knowledge.text.lexicon import Sense
from knowledge.text.tokens import Token

_HANDED_DOWN = Mood.ENDED | Mood.CURRENT | Mood.PLANNED | Mood.INTENDED | Mood.ORDERED
_IN_A_SUBJECT = ATTRIBUTES | {Role.DRUG, Role.AND, Role.UNKNOWN}
_SPENT = Sense(Role.CUE)


def find_outcomes(tokens: Sequence[Token]) -> None:
    last_drug = None
    for at, token in enumerate(tokens):
        if token.role is Role.QUALITY:
            _cast_on_owners(token, tokens)
        elif "assay" in token.sense.keys and not _is_answered(tokens[max(at - 5, 0) : at]):
            for sought in _sought(token, tokens[max(at - 2, 0) : at]):
                sought.mood |= Mood.CONDITIONAL  # Tested for, which is not found.
        elif Mood.STARTED in token.sense.casts and at and tokens[at - 1].role is Role.COPULA:
            for subject in takewhile(lambda t: t.role in _IN_A_SUBJECT, tokens[: at - 1][::-1]):
                subject.mood |= Mood.STARTED  # "Metformin was started".
        elif Mood.STARTED in token.sense.casts and _ends_its_clause(tokens[at + 1 : at + 2]):
            for subject in takewhile(lambda t: t.role is not Role.COMMA, tokens[:at][::-1]):
                subject.mood |= Mood.STARTED if subject.role is Role.DRUG else Mood.PLAIN  # 已加用.
        elif token.role is Role.DRUG and not _is_its_class(token, last_drug):
            if last_drug and Mood.SWITCHED in token.mood & ~last_drug.mood:
                is_other = last_drug.key != token.key
                last_drug.mood |= Mood.ENDED | (Mood.REPLACED if is_other else Mood.PLAIN)
            last_drug = token
    for token in tokens:
        for owner in token.owners if token.role in ATTRIBUTES else ():
            token.mood |= owner.mood & _HANDED_DOWN if owner.role is Role.DRUG else Mood.PLAIN


def _is_its_class(drug: Token, last: Token | None) -> bool:
    """As the 抗感染 of 头孢呋辛抗感染 is."""
    return last is not None and drug.key in last.sense.broader and Mood.SWITCHED not in drug.mood


def _ends_its_clause(following: Sequence[Token]) -> bool:
    return all(token.role in (Role.COMMA, Role.SEMICOLON) for token in following)


def _cast_on_owners(quality: Token, tokens: Sequence[Token]) -> None:
    if Mood.ENDED in quality.sense.casts and not quality.mood & (Mood.NEGATED | Mood.CONDITIONAL):
        for owner in quality.owners:
            is_to_come = Mood.PLANNED in quality.mood & ~owner.mood  # "Will be stopped".
            if not is_to_come or Mood.ORDERED in quality.mood:
                owner.mood = (owner.mood | Mood.ENDED) & ~Mood.CURRENT
    elif quality.key == "resume" and Mood.NEGATED in quality.mood:
        for owner in quality.owners:
            owner.mood = (owner.mood | Mood.ENDED) & ~Mood.CURRENT
    elif quality.key in ("susceptible", "resistant"):
        for owner in quality.owners:
            owner.mood |= Mood.CONDITIONAL if owner.role is Role.DRUG else Mood.PLAIN  # Not given.
    elif quality.key in ("negative", "positive") and Mood.NEGATED not in quality.mood:
        _read_as_a_cue(quality, tokens)


def _read_as_a_cue(result: Token, tokens: Sequence[Token]) -> None:
    """反跳痛阴性 says that there is none, and "influenza antigen positive" that there is some."""
    groups = [_with_its_assay(owner, tokens) for owner in result.owners]
    for token in (token for group in groups for token in group):
        token.mood &= ~Mood.CONDITIONAL
        token.mood |= Mood.NEGATED if result.key == "negative" else Mood.PLAIN
    if groups and all(groups):
        result.become(_SPENT)


def _with_its_assay(owner: Token, tokens: Sequence[Token]) -> list[Token]:
    """An ailment and the words for its test. Nothing, where the result is of anything else."""
    if owner not in tokens:  # It was named in an earlier sentence.
        return []
    at = tokens.index(owner)
    if owner.role in AILMENTS:
        return [owner, *(t for t in tokens[at + 1 : at + 3] if "assay" in t.sense.keys)]
    sought = _sought(owner, tokens[max(at - 2, 0) : at]) if "assay" in owner.sense.keys else []
    return [*sought, owner] if sought else []


def _sought(assay: Token, before: Sequence[Token]) -> list[Token]:
    return [token for token in before if token.role in AILMENTS and assay.start - token.end < 9]


def _is_answered(before: Sequence[Token]) -> bool:
    return any(t.key in ("found", "shows") or t.text == "negative for" for t in before)
