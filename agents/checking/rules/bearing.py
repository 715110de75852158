"""The small words that point: from or to a ward, by or to a value, before or after an event."""

import re

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from agents.checking.neighbours import before, lead_in, lead_out
from knowledge.text.grammar import HEADS, Mood, Role
from knowledge.text.tokens import Token

OTHER_WAY = fault(
    "direction",
    "“{words}”的方向或先后与来源相反。",
    "In the sources, “{words}” goes the other way.",
)
STEP = fault(
    "direction",
    "“{words}”是变化量还是变化后的数值，与来源不符。",
    "The sources differ on whether “{words}” is a change or the value reached.",
)
SINCE_STOPPED = fault(
    "status",
    "来源中的“{words}”是停止以来的时间。",
    "In the sources, “{words}” is the time since it stopped.",
)
NO_TARGET = fault(
    "status", "来源中的“{words}”不是目标值。", "In the sources, “{words}” is not a target."
)


def _ending(**patterns: str) -> re.Pattern[str]:
    either = "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())
    return re.compile(rf"(?:{either}) ?(?:the |about |约|我院)?$")


_PLACES = frozenset({"department", "ward", "home", "elsewhere", "emergency", "nursing_home"})
_WAY = _ending(origin=r"\bfrom|\bout of|[由从自]|转出", goal=r"\b(?:in)?to|[转收送][入至回往到]")
_SWITCH = re.compile(r"\b(?:converted|switched|changed) from\b(?!.*\b(?:due|owing) to)")
_CHANGE = _ending(
    step=r"\bby|(?:下降|上升|增加|减少|减轻|降低|升高)了|下降|增加|减少|减轻",
    level=r"\bto|[至到]",
)
_TARGET = re.compile(r"(?:\btarget|\bgoal|目标)[^,;，；()\d]{0,12}$")
_SINCE = _ending(earlier="术前|入院前", later="术后|入院后")
_FOLLOWS = _ending(earlier=r"\bbefore|\bprior to", later=r"\bafter|\bfollowing")
_PRECEDES = re.compile(r"(?P<earlier>[之以]?前)|(?P<later>[之以]?后)")
_OFFSET = re.compile(
    r" ?(?:(?P<earlier>[之以]?前|(?:ago|before|earlier|prior)\b)"
    r"|(?P<later>[之以]?后|(?:later|after)\b))"
)


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.amount and not token.amount.is_duration:
        return _of_a_value(token, witness, evidence)
    if token.amount and _is_since_a_stop(witness) and not _is_of_something_over(token):
        return SINCE_STOPPED
    mine = _bearing(token)
    return OTHER_WAY if mine and _bearing(witness) not in (None, mine) else None


def _bearing(token: Token) -> str | None:
    if token.role is Role.AMOUNT:
        return _name(_OFFSET.match(lead_out(token)) or _SINCE.search(lead_in(token)))
    if not _PLACES.isdisjoint(token.keys) or _SWITCH.search(lead_in(token)):
        return _name(_WAY.search(lead_in(token)))
    if token.role not in HEADS and token.role not in (Role.EVENT, Role.ROUTE):
        return None
    if token.text.isascii() and (found := _FOLLOWS.search(lead_in(token))):
        return found.lastgroup
    return _name(_PRECEDES.match(lead_out(token))) if token.role is not Role.SITE else None


def _name(found: re.Match[str] | None) -> str | None:
    return found.lastgroup if found else None


def _of_a_value(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if Mood.PLANNED in token.mood & ~witness.mood and _TARGET.search(lead_in(token)):
        return NO_TARGET
    if not (mine := _name(_CHANGE.search(lead_in(token)))):
        return None
    is_a_reading = any(owner.role is Role.TEST for owner in witness.owners)
    is_a_reading |= evidence.places.get(witness, (0, 0))[1] > 0
    theirs = _name(_CHANGE.search(lead_in(witness))) or ("level" if is_a_reading else mine)
    return STEP if mine != theirs else None


def _is_since_a_stop(duration: Token) -> bool:
    """As the years of 戒烟10年 are."""
    is_chinese = not duration.text.isascii() and _bearing(duration) is None
    return is_chinese and any(word.key in ("stop", "hold") for word in before(duration)[:2])


def _is_of_something_over(duration: Token) -> bool:
    return not duration.owners or any(Mood.ENDED in owner.mood for owner in duration.owners)
