"""Cause is not effect, and what came first did not come second."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from agents.checking.evidence import Evidence
from agents.checking.faults import Objection, fault
from agents.checking.neighbours import lead_out, words_of
from knowledge.text.grammar import NAMED, Role
from knowledge.text.tokens import Token

REVERSED = fault(
    "direction",
    "“{words}”前后两项的因果或先后与来源相反。",
    "In the sources, what stands on either side of “{words}” is the other way round.",
)

OTHER_CAUSE = fault(
    "cause",
    "来源给出的原因与“{words}”所说的不同。",
    "The sources do not link these two by “{words}”.",
)

_FORWARD = frozenset(
    {
        "导致",
        "引起",
        "引发",
        "造成",
        "诱发",
        "致",
        "所致",
        "后",
        "之后",
        "以后",
        "before",
        "prior to",
    }
    | {"caused", "causes", "causing", "led to", "leading to", "resulted in", "resulting in"}
    | {"induced", "triggered", "precipitated"}
)
_BACKWARD = frozenset(
    {"继发于", "due to", "secondary to", "attributed to", "attributable to", "resulting from"}
    | {"2/2", "d/t", "because", "owing to", "after", "following"}
)
_NEXT = frozenset(
    {"then", "followed by", "随后", "继而", "然后", "后"}
)  # These may follow a comma.
_THINGS = NAMED | {Role.NOUN}
_REACH = 10  # Words on either side.


class _Link(NamedTuple):
    word: Token
    firsts: list[Token]
    seconds: list[Token]


def objections(claim: Sequence[Token], evidence: Evidence) -> Iterator[Objection]:
    mine = list(_links(words_of(claim)))
    theirs = list(_links(words_of(evidence.stated))) if mine else []
    for word, firsts, seconds in mine:
        if any(_meet(firsts, link.firsts) and _meet(seconds, link.seconds) for link in theirs):
            continue
        for link in theirs:
            if _meet(firsts, link.seconds) and _meet(seconds, link.firsts):
                yield Objection(REVERSED, word.span, link.word)
                break
    yield from _misattributed(claim, evidence)


def _misattributed(claim: Sequence[Token], evidence: Evidence) -> Iterator[Objection]:
    """The sources give each of two things a cause, and the claim gives one the other's."""
    for word in (token for token in claim if token.key == "cause"):
        named = [t for t in claim if t.role in NAMED and t.sentence == word.sentence]
        causal = {(w.within, w.sentence) for w in evidence.saying("cause")}
        places = [{(w.within, w.sentence) for w in evidence.witnesses(t)} for t in named]
        if len(places) == 2 and all(p & causal for p in places) and not places[0] & places[1]:
            yield Objection(OTHER_CAUSE, word.span)


def _links(words: Sequence[Token]) -> Iterator[_Link]:
    for at, word in enumerate(words):
        if word.text in _FORWARD or word.text in _BACKWARD or word.text in _NEXT:
            earlier = words[max(at - _REACH, 0) : at][::-1]
            is_next = word.text in _NEXT and bool(earlier) and earlier[0].role is Role.COMMA
            left = _named(word, [w for w in earlier if not is_next or w.role is not Role.COMMA])
            right = _named(word, words[at + 1 : at + 1 + _REACH])
            is_forward = word.text not in _BACKWARD and not lead_out(word).startswith(" by ")
            if left and right:
                yield _Link(word, left, right) if is_forward else _Link(word, right, left)


def _named(link: Token, words: Iterable[Token]) -> list[Token]:
    def is_in_its_clause(word: Token) -> bool:
        is_near = (word.within, word.sentence) == (link.within, link.sentence)
        return is_near and word.role not in (Role.COMMA, Role.SEMICOLON)

    return [word for word in takewhile(is_in_its_clause, words) if word.role in _THINGS]


def _meet(mine: Sequence[Token], theirs: Sequence[Token]) -> bool:
    return any(one.key in other.keys for one in mine for other in theirs)
