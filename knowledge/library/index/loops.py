"""The loops that visit every posting and every row. Numba compiles them, and they hold no lock.

Nothing checks an index in compiled code, so the callers answer for the arrays' sizes.
"""

from math import pi
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]

DOUBT = 1.75  # Standard errors that are added to a cosine estimated from signs.

compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})


@compiled
def characters_and_pairs(codes: Array, blocks: tuple[tuple[int, int], ...], bits: int) -> Array:
    """A row for each character in these blocks, and each pair: its term, start and end."""
    found, count, before = np.empty((2 * len(codes), 3), np.int64), 0, 0
    for at in range(len(codes)):
        code = 0
        for first, last in blocks:
            code = codes[at] if first <= codes[at] <= last else code
        for term, start in ((code, at), (before and code and before << bits | code, at - 1)):
            if term:
                found[count, 0], found[count, 1], found[count, 2] = term, start, at + 1
                count += 1
        before = code
    return found[:count]


@compiled
def distinct(terms: Array) -> tuple[Array, Array]:
    """`np.unique` with its inverse, which for a few terms is nearly all overhead."""
    found, which, count = np.empty_like(terms), np.empty_like(terms), 0
    for at in np.argsort(terms):
        if not count or found[count - 1] != terms[at]:
            found[count] = terms[at]
            count += 1
        which[at] = count - 1
    return found[:count], which


@compiled
def name_concept(
    first: int,
    last: int,
    starts: Array,
    ends: Array,
    weights: Array,
    worths: Array,
    rarity: float,
    stress: float,
    is_untranslated: Array,
) -> float:
    """The weight of the terms that spell a concept, lowered where the thing is less rare."""
    inside = [at for at in range(len(starts)) if first <= starts[at] and ends[at] <= last]
    spelt, meant = 0.0, 0.0
    for at in inside:
        spelt, meant = spelt + weights[at], meant + worths[at] * rarity
    earned = stress * min(spelt, meant)
    for at in inside:
        weights[at], is_untranslated[at] = weights[at] * earned / spelt, False
    return earned


@compiled
def add_postings(
    scores: Array, rows: Array, weights: Array, starts: Array, ends: Array, factors: Array
) -> None:
    for term, factor in enumerate(factors):
        some, much = rows[starts[term] : ends[term]], weights[starts[term] : ends[term]]
        for at in range(len(some)):
            scores[some[at]] += np.float32(much[at]) * factor


@compiled
def has_any(row: int, rows: Array, starts: Array, ends: Array) -> bool:
    """Whether a row is in the postings of any of some terms."""
    for term in range(len(starts)):
        some = rows[starts[term] : ends[term]]
        at = np.searchsorted(some, row)
        if at < len(some) and some[at] == row:
            return True
    return False


@compiled
def highest(scores: Array, ranges: Array) -> tuple[float, Array]:
    """The highest score in the ranges, and the ranges from the most promising down."""
    tops = np.zeros(len(ranges) + 1, np.float32)
    for at, (first, last) in enumerate(ranges):
        top = np.float32(0)
        for score in scores[first:last]:
            top = max(top, score)
        tops[at] = top
    return float(tops.max()), np.argsort(-tops[:-1], kind="mergesort")


@compiled
def keep_best(
    best: Array,
    places: Array,
    part: int,
    ranges: Array,
    order: Array,
    words: Array,
    of_words: float,
    of_meanings: Array,
    heads: Array,
    signs: Array,
    values: Array,
    our_signs: Array,
    vector: Array,
) -> None:
    """Put into `best`, which is in falling order, each row that beats the last of it.

    Most rows are ruled out by their first 128 signs, and most of the rest by all their signs.
    """
    least, hopes, size = best[-1], np.empty(len(words), np.float32), len(vector)
    for at in order:
        (first, last), of_meaning = ranges[at], of_meanings[at]
        _hope(hopes, words[first:last], of_words, of_meaning, heads, first, our_signs, size)
        for row in range(first, last):
            if hopes[row - first] <= least:
                continue
            score = of_words * words[row]
            if size and signs[row, 0]:
                differing = np.uint64(0)
                for word in range(len(our_signs)):
                    differing += _ones(signs[row, word] ^ our_signs[word])
                if score + of_meaning * _most_cosine(differing, size) <= least:
                    continue
                score += of_meaning * _cosine(values[row], vector)
            else:
                score += of_meaning * score
            if score > least:
                least = _insert(best, places, score, (part, at, row))


@compiled
def _hope(
    hopes: Array,
    words: Array,
    of_words: float,
    of_meaning: float,
    heads: Array,
    first: int,
    ours: Array,
    size: int,
) -> None:
    """The most that each row is likely to score. With no branch, it does several at a time."""
    a, b, seen = np.float32(of_words), np.float32(of_meaning), min(size, 128)
    if not size:
        for row in range(len(words)):
            hopes[row] = a * words[row] * (1 + b)
        return
    one, two, our_one, our_two = heads[0, first:], heads[1, first:], ours[0], ours[1]
    for row in range(len(words)):
        cosine = _most_cosine(_ones(one[row] ^ our_one) + _ones(two[row] ^ our_two), seen)
        hopes[row] = a * words[row] + b * (cosine if one[row] else a * words[row])


@compiled
def _most_cosine(differing: Any, size: int) -> Any:
    """Near a right angle the cosine falls evenly with the share of signs that differ."""
    top, slope = np.float32(pi / 2 * (1 + DOUBT / np.sqrt(size))), np.float32(pi / size)
    return top - slope * np.float32(np.int32(differing))


@compiled
def _cosine(values: Array, unit: Array) -> Any:
    product, square = np.float32(0), np.float32(1e-6)
    for at in range(len(unit)):
        value = np.float32(values[at])
        product, square = product + value * unit[at], square + value * value
    return product / np.sqrt(square)


@compiled
def _ones(bits: Any) -> Any:
    """Hacker's Delight, 5-1. The compiler knows it, and makes one instruction of it."""
    u = np.uint64
    bits -= bits >> u(1) & u(0x5555555555555555)
    bits = (bits & u(0x3333333333333333)) + (bits >> u(2) & u(0x3333333333333333))
    return (bits + (bits >> u(4)) & u(0x0F0F0F0F0F0F0F0F)) * u(0x0101010101010101) >> u(56)


@compiled
def _insert(best: Array, places: Array, score: float, place: tuple[Any, Any, Any]) -> Any:
    at = len(best) - 1
    while at and best[at - 1] < score:
        best[at] = best[at - 1]
        for column in range(3):
            places[at, column] = places[at - 1, column]
        at -= 1
    best[at], (places[at, 0], places[at, 1], places[at, 2]) = score, place
    return best[-1]
