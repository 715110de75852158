"""Where each sentence in the editor came from.

The server works this out from the text alone. So a sentence keeps its origin however it got into
the editor, and no client can claim an origin that its words do not have.
"""

import dataclasses
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from rapidfuzz import fuzz, process

from agents.checking.checker import Verdict
from agents.runs.models import Sentence
from governance.sources import Span
from knowledge.text.sentences import sentence_spans
from portal.documents.models import Line

LIKENESS = 60  # Percent. Below it, a sentence is the clinician's own and not an edit.
DISTINCT = 18  # Bytes: six Chinese characters, or a few words. Less turns up anywhere by chance.
# List marks, spacing and punctuation that is not part of a number: changing these is no edit.
TRIVIA = re.compile(
    r"^\s*(?:\d+[.、)](?!\d)|\(\d+\)|[-•*]\s)|[\s\"'“”‘’()\[\]【】;!。、—]|(?<!\d)[,:]|[-,.:](?!\d)",
    re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Known:
    """Words that are already accounted for."""

    field: str
    origin: Sentence | None = None
    edited: bool = False
    verbatim: bool = False
    reasons: Mapping[str, str] = dataclasses.field(default_factory=dict)

    @property
    def failed(self) -> bool:
        return self.verbatim and bool(self.origin and self.origin.verdict == Verdict.UNSUPPORTED)


class Tracer:
    """Given saved lines and drafted sentences. Of those with equal words, the first is taken."""

    def __init__(self, earlier: Iterable[Line | Sentence]) -> None:
        self._known: dict[str, list[Known]] = {}
        for words, entry in _known(earlier):
            if said := gist(words):
                self._known.setdefault(said, []).append(entry)
        # A failed scrap of a sentence that passed must not hold up an edit of that sentence.
        sound = "\n".join(words for words, (first, *_) in self._known.items() if not first.failed)
        self._sought = [
            w for w, (first, *_) in self._known.items() if not (first.failed and w in sound)
        ]

    def lines(self, texts: Mapping[str, str]) -> list[Line]:
        """Unsaved lines that cover the text of each field."""
        present = {gist(text[a:b]) for text in texts.values() for a, b in sentence_spans(text)}
        editable = [words for words in self._sought if words not in present]
        return [
            Line(
                field=name,
                start=start,
                text=text[start:end],
                origin=known.origin,
                edited=known.edited and known.origin is not None,
                verbatim=known.verbatim,
                reasons=dict(known.reasons),
            )
            for name, text in texts.items()
            for (start, end), known in self._traced(name, text, editable)
        ]

    def _traced(
        self, name: str, text: str, editable: Sequence[str]
    ) -> Iterator[tuple[Span, Known]]:
        def best(words: str) -> Known:
            return min(self._known[words], key=lambda entry: entry.field != name)

        gists = {(start, end): gist(text[start:end]) for start, end in sentence_spans(text)}
        for is_known, run in groupby(gists, lambda span: gists[span] in self._known):
            spans = list(run)
            if is_known:
                yield from ((span, best(gists[span])) for span in spans)
                continue
            for span, whole in _cut(text, spans[0][0], spans[-1][1], self._sought):
                if whole:
                    yield span, replace(best(whole), edited=True)
                elif near := _nearest(gist(text[slice(*span)]), editable):
                    yield span, replace(best(near), edited=True, verbatim=False)
                else:
                    yield span, Known(name)


def gist(text: str) -> str:
    """What a text says, without its trivia."""
    return TRIVIA.sub("", _plain(text))


def _cut(text: str, start: int, end: int, known: Iterable[str]) -> Iterator[tuple[Span, str]]:
    """Known words that were run together, broken up or added to; and the sentences around them."""
    words, offsets = _located(text[start:end])
    places = [*(start + offset for offset in offsets), end]
    inside = (each for each in known if each in words and len(each.encode()) >= DISTINCT)
    done = start
    if longest_first := sorted(inside, key=len, reverse=True):
        for found in re.finditer("|".join(map(re.escape, longest_first)), words):
            first = places[found.start()]
            yield from _sentences(text, done, first)
            done = first + len(text[first : places[found.end()]].rstrip())
            yield (first, done), found[0]
    yield from _sentences(text, done, end)


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[Span, str]]:
    return (((start + a, start + b), "") for a, b in sentence_spans(text[start:end]))


def _nearest(words: str, among: Sequence[str]) -> str:
    found = process.extractOne(words, among, scorer=fuzz.ratio, score_cutoff=LIKENESS)
    return found[0] if found else ""


def _located(text: str) -> tuple[str, list[int]]:
    """Its gist, and where in the text each of those characters stands."""
    plain = _plain(text)
    trivial = {index for found in TRIVIA.finditer(plain) for index in range(*found.span())}
    places = [index for index in range(len(plain)) if index not in trivial]
    return "".join(plain[index] for index in places), places


def _plain(text: str) -> str:
    return "".join(map(_form_of, text))


@lru_cache(maxsize=8192)
def _form_of(character: str) -> str:
    """One for one, so that offsets do not move."""
    form = unicodedata.normalize("NFKC", character).casefold()
    return form if len(form) == 1 else character


def _known(earlier: Iterable[Line | Sentence]) -> Iterator[tuple[str, Known]]:
    for each in earlier:
        if isinstance(each, Line):
            yield (
                each.text,
                Known(each.field, each.origin, each.edited, each.verbatim, each.reasons),
            )
        else:
            for start, end in sentence_spans(each.text):
                yield each.text[start:end], Known(each.field, each, verbatim=True)
