"""The terms on which a denial, or a normal or negative result, holds.

"No allergies but penicillin", "no further bleeding" and "negative so far" each say less than they
would without their small words. Reading passes over most of those, so they are found in the text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from knowledge.text.folding import fold
from knowledge.text.grammar import NAMED, Mood, Role
from knowledge.text.reading import read
from knowledge.text.tokens import Token


class Kind(Enum):
    EXCEPT = auto()
    OTHER = auto()  # There are exceptions, which it does not name.
    AGAIN = auto()
    NEW = auto()  # Unlike AGAIN, it leaves room for an old one that is still there.
    SO_FAR = auto()


@dataclass(frozen=True, slots=True)
class Proviso:
    kind: Kind
    words: range  # Where it is in the text, with all that it excepts.
    excepted: frozenset[str] = frozenset()  # Keys.
    binds: bool = True  # "Currently" can stand for "so far", but may itself be left out.


_REACH = 120  # Characters.
_END = re.compile(r"[;。!?\n]|\.(?!\d)")
_DENIAL = (
    r"\b(?:no|not|never|without|nil|den(?:y|ie[sd])|free of|negative for)\b|n't|否认|[无未没不]"
)
_STATEMENT = re.compile(rf"{_DENIAL}|\b(?:normal|negative|unremarkable)\b|正常|阴性")
_DENIES_ITSELF = re.compile(r"a(?:febrile|pyrexial|symptomatic)|nk|non|[无未]|.*free")

_SAVE = (
    r"\b(?:except(?:ing)?|(?:apart|aside) from|other than|besides(?!,)|(?:save|but) for|barring"
    r"|excluding|with the exception of)\b"
)
_NAMES = r"(?P<names>[^,，()]*(?:(?:,[^,，()]{1,25})*,? and [^,，()]{1,25}$)?)"
_CHU = r"(?<![排切摘拔清解去消拆])除(?![外颤])"
_EXCEPTED_AFTER = re.compile(
    rf"{_SAVE}{_NAMES}|(?:\(|[,，]但)(?P<last>[^,，()不未已能待]+)除外"
    rf"|{_CHU}了?(?P<late>[^,，]+?)[之以]?外\)?$"
)
_EXCEPTED_BEFORE = re.compile(
    rf"(?:^|[,:]|\band|\bbut)\s*{_SAVE}(?P<names>[^,]*)|{_CHU}了?(?P<zh>.{{1,40}}?)[之以]?外(?![伤科周])"
    r"|除了(?P<open>[^,，]+)|(?P<bare>[^,，]+)[之以]外"
)
_BUT = re.compile(r"(?:\bbut (?:to |an? |the |(?:is )?allergic to )?|但是?对?)(?P<names>[^,，()]+)")
_OTHER = re.compile(r"\b(?:other(?! than)|otherwise|else)\b|其[他它余]|(?<![\d十残剩])余")
_ANY_DRUG = ("allergy", "medicine")

_AGAIN = re.compile(
    r"\b(?:further|additional|new|fresh|recurren\w+|repeat|another|again|(?<=no )more|any more)\b"
    r"(?! than)|再[次度发]?(?!生|灌注)|复发|新[发增]|新出现|进一步"
)
_NEW = ("new", "fresh", "additional", "another", "新")
_NOT_AGAIN = re.compile(
    r" (?:(?:did|does|has|have|had) ?(?:not|n't|never)|never) (?:recur(?:red)?|return(?:ed)?)\b"
    r"|[均也亦]?(?:未|没有?|无)(?:再|见?复发)(?=[发出现作次]*(?:[,，]|$))"
)
_ANY_MORE = re.compile(r"(?: or [a-z ]+?)? (?:again|any ?more)\b")
_NOW = re.compile(r"\b(?:currently|now|at present|no longer|since)\b|目前|当前|现(?=[无未已])|已无")

_SO_FAR = re.compile(
    r"\b(?:(?:so|thus) far|(?<!up )to date|as (?:of )?yet|(?:until|up to|till|for) now|ngtd"
    r"|prelim(?:inary|inarily)?(?! diagnos)|interim (?=re)|provisional(?:ly)?(?! diagnos))\b"
    r"|(?<!短)暂(?![停缓予不禁定])时?|初步(?!诊断|考虑)|初报|[截迄][至止今](?:目前)?|至今|目前为止"
)
_AS_YET = re.compile(r"\b(?:yet|currently|at present)\b|目前|当前|尚")
_INCUBATED = re.compile(
    r"(?:\b(?:at|after|for|x)|×) ?\d+[ -]?(?:h|hrs?|hours?|d|days?)\b(?! ago| of (?:age|life))"
    r"|\b(?:at|on) day \d|\b\d+[ -](?:h|hour|day)(?= (?:\w+ )?cultures?\b)"
    r"|[\d一两二三四五]+ ?(?:小时|天|h)(?=[后时内仍均为:]*(?:结果|回报|.{0,2}培养|[无未阴]))"
)
_FINAL = re.compile(r"\bfinal\b(?!.*(?:pending|await|to follow))|最终(?!.*[待未][回出])|终报")
_OWN_CLAUSE = re.compile(r"(?:[^,，]*(?:,[^,，]{1,30})*,? n?or )?[^,，]*")
_ASIDE = 24  # Characters.


def provisos_of(token: Token) -> list[Proviso]:
    is_setting = token.role in (Role.SITE, Role.SIDE, Role.DATE) or "occasion" in token.keys
    is_denied = Mood.NEGATED in token.mood and not is_setting
    is_clear = token.key in ("normal", "negative")
    if not (is_denied or is_clear or token.role in NAMED):
        return []
    near = _Surroundings(token)
    found = list(_again(token, near)) if is_denied else []
    if not_again := _NOT_AGAIN.match(near.text, near.end):
        found.append(near.proviso(Kind.AGAIN, not_again))
    if is_denied or is_clear:
        found += [*_exceptions(token, near), *_so_far(token, near)]
    return found


class _Surroundings:
    """A token's sentence, from one semicolon to the next, and the token's place in it."""

    def __init__(self, token: Token) -> None:
        first = max(token.start - _REACH, token.sentence)
        lead = fold(token.within[first : token.start]).rpartition(";")[2]
        rest = _END.split(fold(token.within[token.end : token.end + _REACH]), maxsplit=1)[0]
        self.offset = token.start - len(lead)
        self.text = lead + fold(token.within[token.start : token.end]) + rest
        self.start, self.end = len(lead), token.end - self.offset
        following = _STATEMENT.search(self.text, self.end)
        self.next_statement = following.start() if following else len(self.text)

    def proviso(self, kind: Kind, found: re.Match[str], *, binds: bool = True) -> Proviso:
        words = range(self.offset + found.start(), self.offset + found.end())
        names = read(found[found.lastgroup]) if found.lastgroup else ()
        return Proviso(kind, words, frozenset(t.key for t in names if t.role in NAMED), binds)


def _exceptions(token: Token, near: _Surroundings) -> Iterator[Proviso]:
    for found in _EXCEPTED_BEFORE.finditer(near.text, 0, near.start):
        yield near.proviso(Kind.EXCEPT, found)
    for found in _EXCEPTED_AFTER.finditer(near.text, near.end):
        if found.start() <= near.next_statement:
            yield near.proviso(Kind.EXCEPT, found)
    but = _BUT.search(near.text, near.end, near.next_statement)
    if but and _is_one_of(token, but["names"]):
        yield near.proviso(Kind.EXCEPT, but)
    clause = max(near.text.rfind(comma, 0, near.start) for comma in ",，") + 1
    if other := _OTHER.search(near.text, clause, near.end):
        is_the_rest = other[0] in ("otherwise", "其余", "余") and Mood.NEGATED not in token.mood
        is_the_rest &= not near.text[other.end() : near.start].strip(" 均")  # "Otherwise normal".
        yield near.proviso(Kind.OTHER, other, binds=is_the_rest)


def _is_one_of(denied: Token, text: str) -> bool:
    """In "no pain but headache" it is an exception, and in "no fever but a cough" a contrast."""
    first = next((token for token in read(text) if token.role in NAMED), None)
    if not first or (first.start and not text.startswith(("mild", "some", "occasional"))):
        return False
    if denied.key in _ANY_DRUG:
        return first.role is Role.DRUG
    return denied.key in first.keys or denied.key == "symptom"


def _again(token: Token, near: _Surroundings) -> Iterator[Proviso]:
    clause = near.text.rfind("，", 0, near.start) + 1
    cues = [cue.start() for cue in _STATEMENT.finditer(near.text, clause, near.start)]
    is_governed = cues and not _DENIES_ITSELF.match(token.text)
    if is_governed and (found := _AGAIN.search(near.text, cues[-1], near.start)):
        yield near.proviso(Kind.NEW if found[0].startswith(_NEW) else Kind.AGAIN, found)
    if found := _ANY_MORE.match(near.text, near.end):
        yield near.proviso(Kind.AGAIN, found)
    if token.role is Role.FINDING and (found := _NOW.search(near.text, *_clause(near))):
        yield near.proviso(Kind.AGAIN, found, binds=False)


def _so_far(token: Token, near: _Surroundings) -> Iterator[Proviso]:
    is_a_result = token.key in ("negative", "bacteria", "growth")
    if not (is_a_result or _SO_FAR.search(near.text) or _AS_YET.search(near.text)):
        return
    start, end = _clause(near)
    is_open = is_a_result and not _FINAL.search(near.text)
    label = near.text.find(":", 0, near.start)  # "Preliminary report:" heads all that follows.
    for found in (*_SO_FAR.finditer(near.text, start, end), *_SO_FAR.finditer(near.text, 0, label)):
        yield near.proviso(Kind.SO_FAR, found)
    if found_yet := _AS_YET.search(near.text, start, end):
        yield near.proviso(Kind.SO_FAR, found_yet, binds=is_open)
    if is_a_result and _INCUBATED.search(near.text, start, end):
        yield Proviso(Kind.SO_FAR, range(0), binds=is_open)  # Its words still need a source.


def _clause(near: _Surroundings) -> tuple[int, int]:
    """The token's own, with the list that it is in and with an aside before or after it."""
    text = near.text
    cues = [cue.start() for cue in _STATEMENT.finditer(text, 0, near.end)]
    anchor = cues[-1] if cues and "，" not in text[cues[-1] : near.start] else near.start
    anchor = near.start if _DENIES_ITSELF.match(text, near.start, near.end) else anchor
    start = max(text.rfind(comma, 0, anchor) for comma in ",，") + 1
    if not _STATEMENT.search(text, 0, start) and _is_aside(text[:start]):
        start = 0
    own = _OWN_CLAUSE.match(text, near.end)
    end = own.end() if own else near.end
    if _is_aside(text[end:]):
        end = len(text)
    return start, min(end, near.next_statement)


def _is_aside(clause: str) -> bool:
    """Such as "So far," or ", preliminary", which belongs to the clause beside it."""
    return len(clause) <= _ASIDE and not any(token.role in NAMED for token in read(clause))
