"""Two ways to guess that sources support a sentence, which share nothing with the checker."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from django.core.management import CommandError
from django.utils.translation import gettext as _

from governance.gateway.failures import ModelFailure
from governance.gateway.models import Deployment
from knowledge.text.sentences import sentence_spans
from portal.evaluation.retrieval.baseline import words_of
from portal.evaluation.retrieval.library import Library
from portal.evaluation.retrieval.vectors import cached_vectors
from portal.launcher.progress import console, progress_bar

NAMES = ("overlap", "embedding")


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def embedding_model() -> Deployment | None:
    try:
        if deployment := Library().take_local_model():
            return deployment
    except CommandError as error:
        console.print(str(error))
    console.print(_("There is no embedding model, so word overlap is the only baseline."))
    return None


class Overlap:
    def __call__(self, sentence: str, sources: tuple[str, ...]) -> float:
        """The share of the sentence's words that are in the sources."""
        words, known = words_of(sentence), _words_in(sources)
        return sum(word in known for word in words) / len(words) if words else 1

    def centralities(self, text: str) -> list[float]:
        """For each sentence, how many of the text's words it has."""
        counts = Counter(words_of(text))
        return [sum(counts[word] for word in set(words_of(each))) for each in sentences_of(text)]


class Similarity:
    def __init__(self, name: str, texts: Iterable[str], model: Deployment) -> None:
        self._sentences = {text: sentences_of(text) for text in set(texts)}
        every = {sentence for each in self._sentences.values() for sentence in each}
        ordered = sorted(every, key=lambda text: (len(text), text))  # A batch pads to its longest.
        try:
            with progress_bar(_("Embedding %s") % name) as progress:
                self._vectors = cached_vectors(ordered, model, progress)
        except ModelFailure as failure:
            raise CommandError(str(failure)) from failure
        self._rows = {sentence: row for row, sentence in enumerate(ordered)}

    def __call__(self, sentence: str, sources: tuple[str, ...]) -> float:
        """The cosine of the sentence and the nearest of its sources' sentences."""
        rows = [self._rows[each] for source in sources for each in self._sentences[source]]
        cosines = self._vectors[rows] @ self._vectors[self._rows[sentence]]
        return round(float(np.max(cosines, initial=-1)), 5)  # So that equal texts tie.

    def centralities(self, text: str) -> list[float]:
        """For each sentence, how near it is to the mean of them all."""
        vectors = self._vectors[[self._rows[each] for each in self._sentences[text]]]
        return [float(nearness) for nearness in vectors @ vectors.mean(axis=0)]


Baseline = Overlap | Similarity


def baselines_for(name: str, texts: Iterable[str], model: Deployment | None) -> dict[str, Baseline]:
    """They can score the sentences of these texts against any of these texts."""
    baselines: dict[str, Baseline] = {"overlap": Overlap()}
    return baselines | {"embedding": Similarity(name, texts, model)} if model else baselines


@lru_cache(maxsize=8)
def _words_in(sources: tuple[str, ...]) -> frozenset[str]:
    return frozenset(words_of("\n".join(sources)))
