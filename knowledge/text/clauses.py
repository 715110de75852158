"""The shape of a sentence: clauses between commas, and phrases between verbs and conjunctions."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from knowledge.text.grammar import ATTRIBUTES, SEPARATORS, Role
from knowledge.text.tokens import Token

# Bounds on every look around a token, so that text without punctuation still takes linear time.
LONGEST_PHRASE = 24
LONGEST_LIST = 12

_JOINERS = frozenset({Role.AND, Role.OR, Role.COMMA})


@dataclass(slots=True, eq=False)
class Phrase:
    clause: int
    openers: list[Token] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    previous: "Phrase | None" = field(default=None, repr=False)
    next: "Phrase | None" = field(default=None, repr=False)

    def of(self, roles: Collection[Role]) -> list[Token]:
        return [token for token in self.tokens if token.role in roles]

    def before(self, token: Token) -> list[Token]:
        return self.tokens[: self.tokens.index(token)] if token in self.tokens else []

    def opens_with(self, *roles: Role) -> bool:
        return any(opener.role in roles for opener in self.openers)

    @property
    def is_joined(self) -> bool:
        """Nothing but a conjunction or a comma parts it from the phrase before."""
        return bool(self.openers) and all(opener.role in _JOINERS for opener in self.openers)

    @property
    def leads_to_a_verb(self) -> bool:
        return self.next is not None and any(t.role is Role.VERB for t in self.next.openers[:1])

    @property
    def is_bare(self) -> bool:
        """It only names something, as an item in a list does."""
        return not self.of({*ATTRIBUTES, Role.COPULA, Role.DATE, Role.EVENT, Role.CUE})

    def listed_before(self) -> Iterator["Phrase"]:
        """Given "C were stopped", the B and A of "A, B and C were stopped"."""
        phrase, has_verb = self, bool(self.of({Role.COPULA}))
        for _ in range(LONGEST_LIST):
            earlier = phrase.previous
            by_comma = not phrase.opens_with(Role.AND, Role.OR)
            if not earlier or not phrase.is_joined or not _ends_bare(earlier):
                return
            if by_comma and (phrase is self or phrase.openers[0].text != ","):
                return
            if all(map(phrase.opens_with, (Role.COMMA, Role.AND))) and earlier.opens_with(Role.AND):
                return  # "A and B, and C was stopped".
            if has_verb and earlier.opens_with(Role.VERB):  # "He had A and B was stopped".
                return
            yield (phrase := earlier)

    def onward(self) -> Iterator["Phrase"]:
        phrase = self
        while phrase.next:
            yield (phrase := phrase.next)

    def listed_after(self) -> Iterator["Phrase"]:
        phrase = self.next
        for _ in range(LONGEST_LIST):
            if not phrase or not phrase.is_joined or not phrase.is_bare:
                return
            if phrase.openers[0].text == "，" or phrase.of({Role.WORD}):
                return
            yield phrase
            phrase = phrase.next


def _ends_bare(phrase: Phrase) -> bool:
    """What stands before a colon is a label, and no part of the list."""
    listed = list(takewhile(lambda token: token.role is not Role.COLON, phrase.tokens[::-1]))
    is_labelled = len(listed) < len(phrase.tokens) and any(t.role is Role.DRUG for t in listed)
    tokens = listed if is_labelled else phrase.tokens
    return bool(tokens) and not any(t.role in (*ATTRIBUTES, Role.COPULA) for t in tokens)


def phrases_of(tokens: Sequence[Token]) -> list[Phrase]:
    phrases = [Phrase(clause=0)]
    for token in tokens:
        last, separates = phrases[-1], token.role in SEPARATORS
        if len(last.tokens) >= (1 if separates else LONGEST_PHRASE) or len(last.openers) > 5:
            last.next = last = Phrase(last.clause, previous=last)
            phrases.append(last)
        (last.openers if separates else last.tokens).append(token)
        last.clause += token.role in (Role.COMMA, Role.SEMICOLON)
    return phrases


def clauses_of(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    return [list(clause) for _, clause in groupby(phrases, lambda phrase: phrase.clause)]
