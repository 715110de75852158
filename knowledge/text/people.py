"""Relatives who are only there to tell or to sign, and who it is that signs."""

from collections.abc import Sequence

from knowledge.text.clauses import Phrase
from knowledge.text.grammar import Mood, Role
from knowledge.text.tokens import Token

_BESIDE = frozenset({"with", "by", "to", "per", *"由向与同被经"})
_TELLING = frozenset(
    {"found", "noticed", "witnessed", "reports", "reported", "says", "said", "states", "called"}
    | {"brought", "brought in", "发现", "诉", "代诉", "称", "送", "陪同", "要求"}
)
_POSSESSIVES = frozenset({"his", "her", "the", "patient", "s", "其", "患者", "的"})


def is_bystander(words: Sequence[Token], at: int) -> bool:
    """The daughter of "found by his daughter" or 女儿签字 is not who the sentence is about."""
    before = [t for t in words[max(at - 4, 0) : at] if t.text not in _POSSESSIVES]
    is_listed = len(before) > 1 and "relatives" in before[-2].sense.broader
    if before and before[-1].text in _BESIDE and not is_listed:
        return True
    after = [t for t in words[at + 1 : at + 5] if t.role not in (Role.CUE, Role.COPULA)]
    is_told = any(map(_is_an_act, words[max(at - 4, 0) : at]))
    return is_told or any(t.text in _TELLING for t in after[:1]) or any(map(_is_an_act, after[:2]))


def _is_an_act(token: Token) -> bool:
    return token.role is Role.ATTESTATION or token.key == "refuse"


def find_parties(clauses: Sequence[Sequence[Phrase]]) -> None:
    """The people, and the record that is signed. A clause with none keeps the last ones."""
    parties: frozenset[str] = frozenset()
    for clause in clauses:
        row = [token for phrase in clause for token in phrase.openers + phrase.tokens]
        parties = _people(row) or parties
        acts = [token for token in row if _is_an_act(token)]
        for phrase in clause if acts else ():  # An operation that is consented to is not yet done.
            for subject in phrase.of({Role.PROCEDURE}) if _is_about_consent(phrase) else ():
                subject.mood = subject.mood & ~Mood.DONE | Mood.PLANNED | Mood.INTENDED
        for act in acts:
            act.parties = parties
            if act.key == "signature":  # A consent form that is not signed is no consent.
                for consent in (token for token in acts if token.key == "consent"):
                    consent.mood |= act.mood & (Mood.NEGATED | Mood.PLANNED)


def _people(row: Sequence[Token]) -> frozenset[str]:
    people: set[str] = set()
    for at, token in enumerate(row):
        if not token.sense.keys.isdisjoint(("relatives", "staff", "record")):
            people |= token.sense.keys
        elif token.key == "patient":  # But not the patient of 患者家属.
            is_possessive = any("relatives" in t.sense.keys for t in row[at + 1 : at + 2])
            people |= set() if is_possessive else {"patient"}
    return frozenset(people)


def _is_about_consent(phrase: Phrase) -> bool:
    if phrase.previous and phrase.opens_with(Role.VERB) and len(phrase.openers) == 1:  # 同意行….
        return any(token.key == "consent" for token in phrase.previous.tokens[-1:])
    return any(token.role is Role.ATTESTATION or token.key == "risk" for token in phrase.tokens)
