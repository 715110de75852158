"""Whether a draft says a fact of a case."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from agents.checking.checker import Verdict, check
from knowledge.text.grammar import Mood
from knowledge.text.mentions import mentions
from knowledge.text.reading import read

NOT_THEIRS = Mood.NEGATED | Mood.DOUBTED | Mood.RELATIVE
QUOTED = re.compile(r"""["'“‘「](.+)["'”’」]""")


def told(facts: Iterable[str], sentences: Iterable[str]) -> frozenset[str]:
    """A fact is told if one sentence would support it as a claim, so "no fever" tells no fever."""
    texts = set(sentences)
    return frozenset(fact for fact in facts if any(_tells(text, fact) for text in texts))


@lru_cache(maxsize=8192)  # The runs of one case have most of their sentences in common.
def _tells(sentence: str, fact: str) -> bool:
    wordings = filter(None, map(str.strip, re.split("[|｜]", fact)))
    return any(_has(sentence, wording) for wording in wordings)


def _has(sentence: str, wording: str) -> bool:
    if quoted := QUOTED.fullmatch(wording):
        return bool(_places(quoted[1], sentence))
    judged = check(wording, [sentence])
    if [reason.code for reason in judged.reasons] == ["empty"]:
        return _names(sentence, wording)
    return judged.verdict is Verdict.SUPPORTED


def _names(sentence: str, name: str) -> bool:
    """A bare name is no claim. It is told by itself or a synonym, unless that is denied."""
    concepts = {mention.concept for mention in mentions(name)}
    if any(mention.affirmed and mention.concept in concepts for mention in mentions(sentence)):
        return True
    denied = [token.span for token in read(_plain(sentence)) if token.mood & NOT_THEIRS]
    places = _places(name.rstrip("。."), sentence)
    return any(
        all(last <= start or end <= first for first, last in denied) for start, end in places
    )


def _places(words: str, sentence: str) -> list[tuple[int, int]]:
    """Whatever their spacing, width and case, but never inside a longer word or number."""
    letters = r"\s*".join(map(re.escape, "".join(_plain(words).split())))
    whole = rf"(?<![a-z](?=[a-z]))(?<![\d.](?=\d)){letters}(?!(?<=[a-z])[a-z]|(?<=\d)\.?\d)"
    return [found.span() for found in re.finditer(whole, _plain(sentence)) if letters]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
