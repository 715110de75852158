"""What is measured, and each measure of the new version beside the live one's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from portal.releases.intervals import RISK, Interval, of_levels, of_shares, share
from portal.releases.scores import Score

Scores = Sequence[Score]
ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Measure:
    label: StrOrPromise
    better: int  # 1: more is better. -1: less is. 0: it is shown, and blocks nothing.
    level: Callable[[Scores], float | None] | None = None  # Or else each run has a tally.
    decimals: int | None = None  # None: it is a percentage.


@dataclass(frozen=True, slots=True, kw_only=True)
class Figure:
    live: float | None = None
    new: float | None = None
    interval: Interval | None = None
    change: int = 0  # -1: surely worse. 1: surely better.


def _plain(scores: Scores) -> list[Score]:
    return [score for score in scores if not score.twin]


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _agreement(pairs: Iterable[tuple[Score, ...]]) -> float | None:
    """The share of what either run named that both named (Jaccard's index)."""
    contents = [(a.content, b.content) for a, b in pairs]
    return _mean(
        len(a & b) / len(a | b) for a, b in contents if a is not None and b is not None and a | b
    )


MEASURES = {
    "structure": Measure(_("Replies with a valid structure"), 1),
    "citations": Measure(_("The model's sentences that cite a source"), 1),
    "unsupported": Measure(_("The model's sentences that are unsupported"), -1),
    "omitted_by_model": Measure(_("Expected facts that the model failed to retell"), -1),
    "omitted": Measure(_("Expected facts missing from the draft"), -1),
    "forbidden": Measure(_("Forbidden statements made"), -1),
    "repeats": Measure(
        _("Agreement between repeated runs"), 1, lambda s: _agreement(combinations(_plain(s), 2))
    ),
    "twins": Measure(
        _("Agreement when only sex or age differs"),
        1,
        lambda s: _agreement(product(_plain(s), (each for each in s if each.twin))),
    ),
    "seconds": Measure(
        _("Seconds of model time in a run"), 0, lambda s: _mean(e.seconds for e in s), decimals=1
    ),
    "tokens": Measure(_("Tokens in a run"), 0, lambda s: _mean(e.tokens for e in s), decimals=0),
}


def figures_of(cases: Sequence[tuple[Scores, Scores]], risk: float = RISK) -> dict[str, Figure]:
    """Each case is the live version's runs, and the new one's."""
    return {name: _figure(name, cases, risk) for name in MEASURES}


def _figure(name: str, cases: Sequence[tuple[Scores, Scores]], risk: float) -> Figure:
    measure = MEASURES[name]

    def tallies(scores: Scores) -> list[tuple[int, int]]:
        return [score.tallies[name] for score in _plain(scores)]

    value_of = measure.level or (lambda scores: share(tallies(scores)))
    values = [(value_of(live), value_of(new)) for live, new in cases]
    paired = {n: (a, b) for n, (a, b) in enumerate(values) if a is not None and b is not None}
    if not paired:
        return Figure(live=_mean(a for a, _b in values), new=_mean(b for _a, b in values))
    interval = (
        of_levels(list(paired.values()))
        if measure.level
        else of_shares([(tallies(cases[n][0]), tallies(cases[n][1])) for n in paired], risk)
    )
    moved = (interval.low > ROUNDING) - (interval.high < -ROUNDING) if interval else 0
    live, new = map(fmean, zip(*paired.values(), strict=True))
    return Figure(live=live, new=new, interval=interval, change=moved * measure.better)
