"""What a source goes on to say of an act or a drug, without naming it again.

In 会诊已申请，尚未进行 and 利培酮因泌乳已剔除 the last words decide. Where they are in no table,
they leave it open whether the thing was done or goes on, and a claim must repeat them.
"""

import re
from itertools import takewhile

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault
from agents.checking.neighbours import after, before, beside, is_repeated, lead_in
from agents.checking.rules.status import ENDED, ONLY_PLANNED, UNREAD, is_told_as_present
from knowledge.text.folding import fold
from knowledge.text.grammar import NAMED, Mood, Role
from knowledge.text.reading import read
from knowledge.text.tokens import Token

_REACH = 70  # Characters.
_UNDONE = re.compile(
    r"[未没]有?[能予]?(?:来得及|如期|按期)?"
    r"(?:[进施执举]?行|做|查|实施|开展|完成|完善|开始|启动|落实|到场|到位|前来|来|安排|召开)了?\s*(?:[,，;.。]|$)"
    r"|(?:\bnot|n't|\bnever|\byet to|\bstill to)(?: yet| be| been)* "
    r"(?:done|performed|completed|carried out|happen(?:ed)?|occur(?:red)?|take[n]? place|held"
    r"|go(?:ne)? ahead|proceed(?:ed)?|start(?:ed)?|beg[iu]n|attended|obtained)"
    r"(?: yet| so far| today)?\s*(?:[,;.]|$| because| due to| owing to)"
)
_NOT_YET = re.compile(r"[尚暂仍还][未没]|\bnot yet\b|\byet to\b")
_NOT_TAKEN = re.compile(
    r"(?:\bnot|n't|\bno longer) (?:been )?(?:take[ns]?|taking|use[ds]?|using) (?:it|them|any)\b"
    r"(?= since| any ?more| now| for \w+ (?:day|week|month|year)|\s*[,;.]|$)"
)
_ONCE = re.compile(r"(?:曾经?|\bused to take |\bformerly (?:took|on) )(?:口?服用?|使?用)?$")
_DONE_TO_IT = re.compile(r"[^,，;.。]*?(?:[,，][现后]?)?[已被]")
_UNASSERTED = Mood.NEGATED | Mood.PLANNED | Mood.CONDITIONAL | Mood.UNRECORDED
_GIVEN = Mood.CURRENT | Mood.STARTED | Mood.SWITCHED | Mood.ORDERED
_ERRANDS = ("consult", "assess", "transfer")
_PARTICLES = ("out", "down", "away")


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.mood & _UNASSERTED:
        return None
    if _is_an_act(token) and _is_left_undone(witness) and not _is_left_undone(token):
        told = [word for word in after(witness) if word.role is Role.UNKNOWN]
        is_retold = Mood.DONE not in token.mood and told and is_repeated(told[-1], token)
        return None if is_retold else ONLY_PLANNED
    if token.role is Role.DRUG and (Mood.CURRENT in token.mood or is_told_as_present(token)):
        if _is_given_up(witness) and not _is_given_up(token):
            return ENDED
        return None if all(is_repeated(word, token) for word in _fate(witness)) else UNREAD
    return None


def _is_an_act(token: Token) -> bool:
    is_told_as_done = Mood.DONE in token.mood and token.role in (Role.TEST, Role.NOUN)
    return is_told_as_done or token.role is Role.PROCEDURE or token.key in _ERRANDS


def _rest(token: Token) -> str:
    return token.within[token.end : token.end + _REACH]


def _onward(token: Token) -> tuple[str, list[Token]]:
    """The text after it up to the next drug, test or procedure, read by itself."""
    text, words = _rest(token), read(_rest(token))
    own = list(takewhile(lambda word: not _is_another_subject(word, token), words))
    if len(own) < len(words):
        return fold(text[: words[len(own)].start]) + "…", own
    return fold(text) + ("…" if len(text) == _REACH else ""), own


def _is_another_subject(word: Token, subject: Token) -> bool:
    if word.key == subject.key and Mood.NEGATED in word.mood:  # 疫苗已领取，尚未接种.
        return False
    return word.role in (Role.DRUG, Role.TEST, Role.PROCEDURE) or word.key == "consult"


def _is_given_up(drug: Token) -> bool:
    if _NOT_TAKEN.search(fold(_rest(drug))) and _NOT_TAKEN.search(_onward(drug)[0]):
        return True
    return Mood.CURRENT not in drug.mood and bool(_ONCE.search(lead_in(drug)))


def _is_left_undone(act: Token) -> bool:
    rest = fold(_rest(act))
    if not (_UNDONE.search(rest) or _NOT_YET.search(rest)):
        return False
    if any(word.key == "shows" or (word.amount and act in word.owners) for word in after(act)):
        return False  # It has a result.
    text, words = _onward(act)
    if _UNDONE.search(text):
        return True
    denied = [word for word in words if Mood.NEGATED in word.mood]
    is_unread = bool(denied) and all(w.role is Role.UNKNOWN or w.key == act.key for w in denied)
    return is_unread and Mood.DONE not in act.mood and bool(_NOT_YET.search(text))


def _fate(drug: Token) -> list[Token]:
    """The unknown words of what has been done to a drug that is the subject of its clause."""
    is_dosed = any(word.amount and drug in word.owners for word in beside(drug))
    if drug.mood & _GIVEN or is_dosed or any(word.role is Role.VERB for word in before(drug)):
        return []
    if drug.text.isascii():
        near = takewhile(lambda word: word.role not in NAMED, after(drug)[:3])
        return [word for word in near if word.text in _PARTICLES]
    verb = _DONE_TO_IT.match(fold(_rest(drug)))
    words = _onward(drug)[1] if verb else []
    return [word for word in words if verb and word.is_run and 0 <= word.start - verb.end() < 3]
