"""A claim has to say something, once. Small models copy fragments and go round in circles."""

import re
from collections import Counter
from collections.abc import Sequence

from agents.checking.faults import Fault, fault
from knowledge.text.folding import fold
from knowledge.text.grammar import AILMENTS, HEADS, Mood, Role
from knowledge.text.sentences import sentence_spans
from knowledge.text.tokens import Token

EMPTY = fault("empty", "这句话没有可核对的内容。", "This says nothing that can be checked.")
REPETITION = fault("repetition", "这句话在重复自己。", "This repeats itself.")

_TOPICS = HEADS | {Role.EVENT, Role.ATTESTATION, Role.WORD}
_ENOUGH_ALONE = AILMENTS | {Role.DRUG, Role.PROCEDURE, Role.EVENT}
_OUTCOMES = ("improved", "worsened", "stable")  # Of the patient, where nothing else is named.
_TELLING = Mood.NEGATED | Mood.UNRECORDED | Mood.PLANNED
_MARKS = re.compile(r"[\W_]+")
_STUTTER = re.compile(r"([^\di]{1,4}?)\1{3}|(\D{10,40}?)\2|([^\x00-\x7f]{3,9})\3")


def lack_of(claim: str, tokens: Sequence[Token], sources: Sequence[str]) -> Fault | None:
    letters = _letters(claim)
    if not letters:
        return EMPTY
    found = EMPTY if _is_empty(claim, tokens) else REPETITION if _repeats(letters, tokens) else None
    return None if found is None or _is_quoted(letters, sources) else found


def _is_empty(claim: str, tokens: Sequence[Token]) -> bool:
    if not any(token.role in _TOPICS for token in tokens):
        return not any(token.key in _OUTCOMES for token in tokens)
    if len(tokens) > 1:
        return False
    is_bare = _letters(claim) == _letters(tokens[0].text)
    return is_bare or (tokens[0].role not in _ENOUGH_ALONE and not tokens[0].mood & _TELLING)


def _repeats(letters: str, tokens: Sequence[Token]) -> bool:
    said = [token.key or token.text for token in tokens]
    runs = Counter(zip(said, said[1:], said[2:], said[3:], said[4:], strict=False))
    is_circular = len(said) > 3 and len(set(said)) * 2 <= len(said) and len(set(said)) < 8
    return is_circular or max(runs.values(), default=0) > 2 or bool(_STUTTER.search(letters))


def _is_quoted(letters: str, sources: Sequence[str]) -> bool:
    for source in sources:
        sentences = (source[start:end] for start, end in sentence_spans(source))
        if letters == _letters(source) or letters in map(_letters, sentences):
            return True
    return False


def _letters(text: str) -> str:
    return _MARKS.sub("", fold(text))
