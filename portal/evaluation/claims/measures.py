"""Faulty claims let through, by us and by baselines that accept as many true ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from portal.evaluation.claims.baselines import NAMES
from portal.evaluation.intervals import wilson

ENOUGH = 30  # True claims accepted. A checker that refuses all would let nothing through.
TARGET = 0.5


@dataclass(frozen=True)
class Outcome:
    is_true: bool
    is_accepted: bool
    is_verbatim: bool
    scores: Mapping[str, float]  # By baseline.


def let_through(scored: Sequence[tuple[float, bool]], accepted: int) -> float:
    """Faulty claims above the highest threshold that accepts so many true ones. Claims that tie at
    the threshold count in proportion, as if the tie were broken by lot."""
    faulty, wanted = 0.0, accepted
    for _score, tied in groupby(sorted(scored, reverse=True), lambda pair: pair[0]):
        if not wanted:
            break
        labels = Counter(is_true for _score, is_true in tied)
        faulty += labels[False] * (wanted / labels[True] if labels[True] > wanted else 1)
        wanted -= min(wanted, labels[True])
    return faulty


def counts_of(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """These can be added up over sets, each of which keeps thresholds of its own."""
    accepted = [each for each in outcomes if each.is_true and each.is_accepted]
    counts: dict[str, float] = {
        "true": sum(each.is_true for each in outcomes),
        "accepted": len(accepted),
        "verbatim": sum(each.is_verbatim for each in accepted),
        "faulty": sum(not each.is_true for each in outcomes),
        "let_through": sum(each.is_accepted for each in outcomes) - len(accepted),
    }
    for name in outcomes[0].scores:
        scored = [(each.scores[name], each.is_true) for each in outcomes]
        counts[f"{name}_let_through"] = let_through(scored, len(accepted))
    return counts


def figures_of(counts: Mapping[str, float]) -> dict[str, object]:
    names = [f"{name}_let_through" for name in NAMES]
    ours, better = counts["let_through"], min(counts[name] for name in names if name in counts)
    is_comparable = counts["accepted"] >= ENOUGH and counts["faulty"] > 0
    return {
        **counts,
        **{name: round(counts[name], 2) if name in counts else None for name in names},
        "let_through_ci95": wilson(int(ours), int(counts["faulty"])),
        "ratio": round(ours / better, 4) if better else None,
        "meets_target": ours <= TARGET * better if is_comparable else None,
    }
