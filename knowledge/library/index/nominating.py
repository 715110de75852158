"""Words and meaning fused into one score, for every passage that may be found."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knowledge.library.index import compiled
from knowledge.library.index.bm25 import Scores
from knowledge.library.index.catalogue import Catalogue, Rows, Scope
from knowledge.library.index.sketches import signs_of
from knowledge.library.index.spaces import Vectors

MEANING = 0.5  # Its share of the score. Words have the rest.
STANDING_IN = 0.4  # What meaning may take over of theirs, where no word could match.

_NO_VECTOR = np.empty(0, np.float32)


class Nominee(NamedTuple):
    passage: bytes  # Its id.
    words: float  # What they have earned.
    of_meaning: float  # Its share.
    part: int
    row: int


def nominate(
    catalogue: Catalogue,
    scopes: Sequence[Scope],
    scores: Scores,
    vector: Vectors | None,
    count: int,
) -> list[Nominee]:
    vector = _NO_VECTOR if vector is None else vector
    ours, (of_words, orders) = (signs_of(vector), vector), _share_of_words(scopes, scores)
    shares = [_shares_of_meaning(scope, scores) for scope in scopes]
    best, places = np.zeros(count), np.zeros((count, 3), np.int64)
    for part, (scope, theirs) in enumerate(zip(scopes, catalogue.sketches, strict=True)):
        rows = (part, scope.ranges, orders[part], scores.of_rows[part])
        compiled().keep_best(best, places, *rows, of_words, shares[part], *theirs, *ours)
    ids, words = [segment.passages for segment in catalogue.held], scores.of_rows
    return [
        Nominee(ids[p].item(row), of_words * words[p].item(row), shares[p].item(at), p, row)
        for p, at, row in places[best > 0].tolist()
    ]


def everyone(catalogue: Catalogue, scopes: Sequence[Scope], scores: Scores) -> list[Nominee]:
    """For an exact search, to measure the other against."""
    of_words, _ = _share_of_words(scopes, scores)
    parts = zip(catalogue.held, scopes, scores.of_rows, strict=True)
    return [
        Nominee(segment.passages[row].tobytes(), of_words * words.item(row), share, part, row)
        for part, (segment, scope, words) in enumerate(parts)
        for (start, stop), share in zip(
            scope.ranges.tolist(), _shares_of_meaning(scope, scores).tolist(), strict=True
        )
        for row in range(start, stop)
    ]


def _share_of_words(scopes: Sequence[Scope], scores: Scores) -> tuple[float, list[Rows]]:
    """The best words earn all of their share, unless even they are a poor match."""
    found = list(map(compiled().highest, scores.of_rows, (scope.ranges for scope in scopes)))
    best = max([scores.good, *(top for top, _ in found)])
    return (1 - MEANING) / best, [order for _, order in found]


def _shares_of_meaning(scope: Scope, scores: Scores) -> NDArray[np.float64]:
    """In the other language, meaning also stands in for the words that cannot match."""
    is_foreign = scope.is_chinese != (scores.language == "zh")
    return np.where(is_foreign, MEANING + STANDING_IN * scores.untranslated, MEANING)
