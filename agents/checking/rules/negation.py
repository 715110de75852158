"""Denied, affirmed and not recorded are three things. A denial may not be made wider."""

import re

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from agents.checking.neighbours import after, before, beside, lead_in, lead_out
from agents.checking.provisos import Kind, provisos_of
from knowledge.text.cells import EXAMINATION, kind_of
from knowledge.text.grammar import AILMENTS, NAMED, Mood, Role
from knowledge.text.lexicon import parts
from knowledge.text.tokens import Token

DENIED = fault("negation", "来源否定了“{words}”。", "The sources deny “{words}”.")
NOT_DENIED = fault("negation", "来源并未否定“{words}”。", "The sources do not deny “{words}”.")
UNCLEAR = fault(
    "negation", "无法判断“{words}”是否被否定。", "It is unclear whether “{words}” is denied."
)
UNRECORDED = fault(
    "negation",
    "“{words}”是否有记录，与来源不符。",
    "The sources differ on whether “{words}” is recorded.",
)
WIDENED = fault(
    "negation",
    "来源只否定了“{words}”的一部分。",
    "The sources deny only some kinds of “{words}”.",
)

_OTHER = re.compile(r"\b(?:other|otherwise|else)\b|其[他它]|余")
_WHILE = re.compile(
    r"(?:(?:静息|休息|平卧|安静|活动|运动|进食|行走)(?:时|后|状态下)|[,，]余)[^,，;]{0,6}$"
)
_ONLY_THEN = re.compile(r" (?:until|when|while|on (?!morning|evening)[a-z]+ing)\b")
_NEVER = ("never", "从未", "从无", "从不")


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.role in (Role.DATE, Role.SIDE) or _only_places(token, witness):
        return None
    differing = token.mood ^ witness.mood
    if differing & Mood.UNCLEAR:
        return UNCLEAR
    if differing & Mood.UNRECORDED:
        return UNRECORDED
    is_over = Mood.NEGATED in token.mood and token.mood & (Mood.CURRENT | Mood.ENDED)
    if differing & Mood.NEGATED and is_over and Mood.ENDED in witness.mood:  # "No longer".
        return None
    if differing & Mood.NEGATED and _has_not_recurred(token) and _has_not_recurred(witness):
        return None
    if differing & Mood.NEGATED:
        return NOT_DENIED if token.mood & Mood.NEGATED else DENIED
    if not token.mood & Mood.NEGATED:
        return DENIED if _is_found(token) and _is_negative(witness) else None
    if _is_denied_for_all_time(token) and any(map(_is_had, evidence.witnesses(token))):
        return NOT_DENIED
    if _is_denied_for_all_time(token) and (Mood.PAST | Mood.CURRENT) in witness.mood:
        return NOT_DENIED  # It was so once, and is no longer.
    is_broader = not token.is_run and token.key != witness.key and not token.amount
    if is_broader and witness.key in parts():  # "No stones in the gallbladder".
        is_broader = not token.company.issuperset(parts()[witness.key])
    kept = frozenset().union(*(limit.keys for limit in token.limits), token.company)
    limits = [limit for limit in witness.limits if not limit.needs <= kept]
    if limits and all(Mood.NEGATED in each.mood for each in evidence.witnesses(token)):
        limits = [limit for limit in limits if limit.key != "acute"]  # No old one is told of.
    if limits and _has_not_recurred(token):
        limits = [limit for limit in limits if limit.key not in ("recur", "new")]
    is_irregular = _is_only_not_regular(witness) > _is_only_not_regular(token)
    is_limited = _is_limited(witness) and not (_is_limited(token) or _OTHER.search(lead_in(token)))
    return WIDENED if is_broader or limits or is_irregular or is_limited else None


def _is_limited(denied: Token) -> bool:
    """By an occasion, as in 静息时无胸痛 and "no fever until today"."""
    is_occasional = _WHILE.search(lead_in(denied)) or _ONLY_THEN.match(lead_out(denied))
    return (denied.role in AILMENTS or denied.key == "allergy") and bool(is_occasional)


def _has_not_recurred(token: Token) -> bool:
    """Said in "no further bleeding", and in "bleeding did not recur" without denying the word."""
    return any(each.kind in (Kind.AGAIN, Kind.NEW) and each.binds for each in provisos_of(token))


def _is_only_not_regular(token: Token) -> bool:
    """未规律服药 is not 未服药."""
    return token.role is Role.DRUG and any(word.key == "steadily" for word in beside(token))


def _is_found(token: Token) -> bool:
    return any(word.key == "found" for word in before(token)[:1])


def _is_negative(test: Token) -> bool:
    return any(word.key == "negative" for word in after(test)[:1])


def _is_denied_for_all_time(token: Token) -> bool:
    return token.role in NAMED and any(word.text in _NEVER for word in before(token))


def _is_had(token: Token) -> bool:
    return not token.mood & (Mood.NEGATED | Mood.CONDITIONAL | Mood.PLANNED | Mood.RELATIVE)


def _only_places(token: Token, witness: Token) -> bool:
    """The leg of "no leg oedema" and of 下肢无水肿 is there either way. So is a day or a ward."""
    denied, other = (token, witness) if Mood.NEGATED in token.mood else (witness, token)
    owner = denied.owners[0] if denied.owners and witness.role is token.role else None
    if kind_of(token) == EXAMINATION and _follows_a_denial(denied):
        return True  # "No shift on CT" denies no scan.
    if not owner and witness.role is token.role is Role.SITE and denied.cell:  # 未见肿大淋巴结.
        return any(t.role is Role.QUALITY and Mood.NEGATED in t.mood for t in denied.cell.tokens)
    if owner and Mood.NEGATED in owner.mood:
        is_in_front = token.role in (Role.NOUN, Role.UNKNOWN) and denied.start < owner.start
        is_in_front &= owner.role is not Role.SITE  # Not the verb of "did not hit her head".
        return token.role is Role.SITE or (
            is_in_front and not any(o.role in AILMENTS for o in other.owners)
        )
    return "occasion" in token.keys or "department" in token.keys


def _follows_a_denial(token: Token) -> bool:
    before = (t for t in token.cell.tokens if t.start < token.start) if token.cell else ()
    return any(t.role in AILMENTS and Mood.NEGATED in t.mood for t in before)
