"""A denial keeps its "except", its "further" and its "so far", in those words or in others."""

import re
from collections.abc import Sequence

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from agents.checking.neighbours import lead_in, lead_out
from agents.checking.provisos import Kind, Proviso, provisos_of
from knowledge.text.grammar import NAMED, Mood, Role
from knowledge.text.tokens import Token

_EXCEPTION = (
    "来源对“{words}”另有例外，这句话与之不符。",
    "The sources make an exception to “{words}” that this does not keep.",
)
_RECURRENCE = (
    "来源只否定了再次或新出现的“{words}”。",
    "The sources deny only new or further “{words}”.",
)
_SO_FAR = (
    "来源中关于“{words}”的结论只是暂时的。",
    "What the sources say of “{words}” holds only so far.",
)
# Kinds with one wording can stand for each other.
_WORDING = {
    Kind.EXCEPT: _EXCEPTION,
    Kind.OTHER: _EXCEPTION,
    Kind.AGAIN: _RECURRENCE,
    Kind.NEW: _RECURRENCE,
    Kind.SO_FAR: _SO_FAR,
}
_AFTER_A_DENIAL = re.compile(r"(?:[无未没]|否认)[^,，(]+(?:\(|[,，]但)[^,，()]*$")
_AGAIN = ("recur", "further", "new")
_EXCEPTING = ("other", "otherwise", "其他", "其它", "其余", "除", "外")


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    is_denied = Mood.NEGATED in token.mood
    if not is_denied and token.key not in ("normal", "negative"):
        return None
    code = "negation" if is_denied else "context"
    if _is_only_excepted(witness) > _is_only_excepted(token):
        return fault(code, *_EXCEPTION)
    for theirs in provisos_of(witness):
        if theirs.binds and not any(_keeps(mine, theirs) for mine in provisos_of(token)):
            return fault(code, *_WORDING[theirs.kind])
    return None


def is_reworded(token: Token, claim: Sequence[Token], evidence: Evidence) -> bool:
    """Whether it only words a proviso that the sources put otherwise: "recurrent" for 未再."""
    return any(
        theirs.binds and _keeps(mine, theirs) and _is_part_of(theirs, token)
        for host in claim
        for mine in provisos_of(host)
        if token.start in mine.words
        for witness in evidence.witnesses(host)
        for theirs in provisos_of(witness)
    )


def _keeps(mine: Proviso, theirs: Proviso) -> bool:
    if _WORDING[mine.kind] is not _WORDING[theirs.kind]:
        return False
    if mine.kind is theirs.kind is Kind.EXCEPT:
        return mine.excepted == theirs.excepted
    return mine.binds or theirs.kind is not Kind.NEW  # "No new rash" is not "no rash now".


def _is_part_of(proviso: Proviso, token: Token) -> bool:
    if proviso.kind is Kind.EXCEPT and token.role in NAMED:
        return token.key in proviso.excepted
    if proviso.kind in (Kind.EXCEPT, Kind.OTHER):
        return token.text in _EXCEPTING
    return token.key in _AGAIN or (proviso.kind is Kind.SO_FAR and token.role is Role.UNKNOWN)


def _is_only_excepted(token: Token) -> bool:
    """除外 rules out, but in 无药物过敏（青霉素除外） it does the opposite."""
    return lead_out(token).startswith("除外") and bool(_AFTER_A_DENIAL.search(lead_in(token)))
