"""How a model's checked sentences and code's become one paragraph, with nothing lost."""

from collections.abc import Sequence
from functools import lru_cache

from agents.checking.checker import Verdict, check
from agents.checking.retention import retains
from agents.runs.attribution import is_general
from agents.runs.models import Sentence
from agents.runs.parts import Part
from knowledge.facts import Language


def retold_by(part: Part, facts: Sequence[Sentence]) -> list[Sentence]:
    return [fact for fact in facts if fact.field == part.field][part.first : part.last]


def arrange(
    own: Sequence[Sentence], facts: Sequence[Sentence], written: Sequence[Sentence]
) -> list[Sentence]:
    """The sentences that stand for `own`, which are some of code's `facts`, in order.

    A sentence of code's gives way only to passing sentences that keep its substance. A model's
    sentence stands if it retells such sentences, brings in background, or is an opinion.
    """
    standing, retold = _settled(_new(written, own, facts), own, facts)
    placed = [(fact.number, 0, fact) for fact in own if fact.number not in retold]
    place, end = 0, own[-1].number if own else 0
    for index, sentence in enumerate(standing, 1):
        follows = end if sentence.verdict == Verdict.INFERENCE else place
        place = max(min(retold.intersection(sentence.handles), default=follows), place)
        placed.append((place, index, sentence))
    return [sentence for *_, sentence in sorted(placed, key=lambda entry: entry[:2])]


def joined(texts: Sequence[str], language: Language, *, listed: bool) -> str:
    return ("\n" if listed else "" if language == "zh" else " ").join(texts)


def _new(
    written: Sequence[Sentence], own: Sequence[Sentence], facts: Sequence[Sentence]
) -> list[Sentence]:
    """The sentences that passed, less copies of code's and those that the others say anyway."""
    copies = {_words(fact) for fact in own}
    ours = {fact.number for fact in own}
    elsewhere = "\0".join(_words(f) for f in facts if f.field and f.number not in ours)
    new = [s for s in written if s.verdict != Verdict.UNSUPPORTED and _words(s) not in copies]
    new = [s for s in new if _words(s) not in elsewhere]
    for sentence in new[::-1]:
        others = [other for other in new if other is not sentence]
        new = others if _is_said(sentence, others) else new
    return new


def distinct(written: Sequence[Sentence]) -> list[Sentence]:
    """The sentences that passed, each once."""
    kept: dict[str, Sentence] = {}
    for sentence in written:
        if sentence.verdict != Verdict.UNSUPPORTED:
            kept.setdefault(_words(sentence), sentence)
    return list(kept.values())


def _settled(
    standing: list[Sentence], own: Sequence[Sentence], facts: Sequence[Sentence]
) -> tuple[list[Sentence], set[int]]:
    """Beside a fact that stays, a sentence that cites it would say it twice, so it goes.

    That may leave another fact half told. What stands in the end, and the facts that it retells.
    """
    paragraph = {fact.number for fact in facts if own and fact.field == own[0].field}
    background = {fact.number for fact in facts if not fact.field or not own}
    while True:
        retold = {fact.number for fact in own if _is_retold(fact, standing)}
        staying = [fact for fact in own if fact.number not in retold]
        kept = [
            sentence
            for sentence in standing
            if sentence.verdict == Verdict.INFERENCE
            or (
                (paragraph - retold).isdisjoint(sentence.handles)
                and (retold | background).intersection(sentence.handles)
                and not _is_said(sentence, staying)
            )
        ]
        if len(kept) == len(standing):
            return standing, retold
        standing = kept


def _is_retold(fact: Sentence, standing: Sequence[Sentence]) -> bool:
    """Sentences that do not cite it must say all of it, down to its date."""
    if citing := [sentence.text for sentence in standing if fact.number in sentence.handles]:
        return _retains(fact.text, "\n".join(citing))
    return _is_said(fact, [sentence for sentence in standing if not is_general(sentence)])


def _is_said(sentence: Sentence, others: Sequence[Sentence]) -> bool:
    return bool(others) and _follows(sentence.text, tuple(other.text for other in others))


# A paragraph is arranged anew as each of its sentences arrives, and asks much the same again.
@lru_cache(maxsize=1024)
def _follows(claim: str, texts: Sequence[str]) -> bool:
    return check(claim, texts).verdict is Verdict.SUPPORTED


_retains = lru_cache(maxsize=1024)(retains)


def _words(sentence: Sentence) -> str:
    return sentence.text.rstrip("。.").casefold()
