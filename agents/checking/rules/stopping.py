"""The day on which a drug was stopped, and the reason, are not those on which it was given."""

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from agents.checking.neighbours import beside, is_repeated
from knowledge.text.grammar import AILMENTS, Mood, Role
from knowledge.text.reading import read
from knowledge.text.tokens import Token

STOPPED_THEN = fault(
    "status",
    "来源中“{words}”此时是停用，而不是使用。",
    "In the sources, “{words}” was stopped at this point, not given.",
)
COURSE = fault(
    "status",
    "来源只记录了“{words}”过去的一个疗程。",
    "The sources give only a past course of “{words}”.",
)

_NOT_GIVING = Mood.ENDED | Mood.PAST | Mood.NEGATED | Mood.ALLERGEN | Mood.CONDITIONAL
_GIVING = ("予", "给予", "given", "gave", "received", "administered", "prescribed", "treated with")


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.role is not Role.DRUG or token.mood & _NOT_GIVING:
        return None
    if Mood.ENDED not in witness.mood:
        is_now = token.mood & (Mood.CURRENT | Mood.NARRATED) is Mood.CURRENT
        is_left_behind = not token.phase_nearby and _is_only_on_admission(witness, evidence)
        return COURSE if is_now and (is_left_behind or _was_a_course(witness)) else None
    is_begun = token.mood & (Mood.STARTED | Mood.SWITCHED)
    if not (is_begun or any(word.text.startswith(_GIVING) for word in beside(token))):
        return None
    if any(word.key == token.key and Mood.ENDED in word.mood for word in read(token.within)):
        return None
    if _has_only_its_last_day(token, witness) or _has_its_grounds(token, witness):
        return STOPPED_THEN
    return None


def _is_only_on_admission(drug: Token, evidence: Evidence) -> bool:
    """It is missing from the list at discharge."""
    if drug.phase_nearby != "admission":
        return False
    taken_home = [each for each in evidence.saying("medicine") if each.phase_nearby == "discharge"]
    return bool(taken_home) and all(each.key != drug.key for each in taken_home)


def _was_a_course(drug: Token) -> bool:
    """As in "was treated with ceftriaxone for 4 days"."""
    words = beside(drug)
    is_told = any(word.text in ("was", "received", "took", "completed") for word in words)
    is_timed = any(w.amount and w.amount.is_duration and drug in w.owners for w in words)
    return is_told and is_timed and not drug.mood & (Mood.CURRENT | Mood.STARTED | Mood.SWITCHED)


def _has_only_its_last_day(drug: Token, stopped: Token) -> bool:
    days = [date for date in drug.when_nearby if date.edge != "end"]
    same = [theirs for theirs in stopped.when_nearby if any(d.key in theirs.keys for d in days)]
    return bool(same) and all(date.edge == "end" for date in same)


def _has_its_grounds(drug: Token, stopped: Token) -> bool:
    """The source's sentence says nothing of giving it, and the claim takes its reason."""
    words = beside(stopped)
    is_dosed = any(word.amount and stopped in word.owners for word in words)
    if is_dosed or not any(word.key in ("stop", "hold") for word in words):
        return False
    sentence = (word for word in read(stopped.within) if word.sentence == stopped.sentence)
    return any(is_repeated(w, drug) for w in sentence if w.role in AILMENTS or w.role is Role.TEST)
