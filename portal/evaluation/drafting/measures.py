"""How much of a reference note a draft holds, and how well a score follows people's."""

from collections import Counter
from collections.abc import Sequence
from statistics import StatisticsError, correlation

import numpy as np

from knowledge.text.mentions import mentions
from portal.evaluation.claims.baselines import Baseline, sentences_of
from portal.evaluation.retrieval.baseline import words_of


def facts_in(text: str) -> set[tuple[str, bool]]:
    """The concepts that it names, each as denied or not."""
    return {(mention.concept.id, mention.negated) for mention in mentions(text)}


def rouge1(draft: str, reference: str) -> float:
    """The F1 of their words, which a long draft cannot raise by saying everything."""
    ours, theirs = Counter(words_of(draft)), Counter(words_of(reference))
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def extract(dialogue: str, baseline: Baseline, words: int) -> str:
    """Its most central sentences, in their order, until there are so many words."""
    scores = dict(zip(sentences_of(dialogue), baseline.centralities(dialogue), strict=True))
    chosen = set()
    for sentence in sorted(scores, key=lambda each: -scores[each]):
        if words <= 0:
            break
        chosen.add(sentence)
        words -= len(words_of(sentence))
    return "\n".join(sentence for sentence in scores if sentence in chosen)


def spearman(ours: Sequence[float], theirs: Sequence[float]) -> float | None:
    """None where either never varies."""
    try:
        return round(correlation(_ranks(ours), _ranks(theirs)), 4)
    except StatisticsError:
        return None


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    _distinct, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return [float(rank) for rank in (np.cumsum(counts) - (counts - 1) / 2)[places]]
