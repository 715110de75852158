"""How far two versions differ on the same cases, and how sure that is. Cases weigh alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import expm1, sqrt
from statistics import NormalDist, fmean, variance

RISK = 0.01  # Two-sided. It is small because any one of eight measures can block a release.
FEWEST_CASES = 4  # For an interval that rests on the spread between cases.

Tally = tuple[int, int]  # In one run: so many, out of so many.
Runs = Sequence[Tally]


@dataclass(frozen=True, slots=True)
class Interval:
    """Of the new version's figure less the live one's."""

    low: float
    high: float


def share(runs: Runs) -> float | None:
    total = sum(of for _, of in runs)
    return sum(count for count, _ in runs) / total if total else None


def of_shares(cases: Sequence[tuple[Runs, Runs]], risk: float = RISK) -> Interval:
    """A stratified difference: the cases are fixed, and the noise is that of the runs of each.

    Resampling the cases instead would take a sure loss on two cases of six for chance.
    """
    differences, variances = zip(*(_difference(live, new) for live, new in cases), strict=True)
    reach = _z(risk) * sqrt(sum(variances)) / len(cases)
    return Interval(max(fmean(differences) - reach, -1), min(fmean(differences) + reach, 1))


def of_levels(cases: Sequence[tuple[float, float]]) -> Interval | None:
    """Student's paired interval, for a figure that each case has only one of."""
    if len(cases) < FEWEST_CASES:
        return None
    differences = [new - live for live, new in cases]
    reach = student(len(cases) - 1) * sqrt(variance(differences) / len(cases))
    return Interval(fmean(differences) - reach, fmean(differences) + reach)


def student(degrees: int) -> float:
    """The t quantile at `RISK`, approximated to within 2% from three degrees of freedom up."""
    return sqrt(degrees * expm1(_z(RISK) ** 2 * (degrees - 1.5) / (degrees - 1) ** 2))


def _difference(live: Runs, new: Runs) -> tuple[float, float]:
    """Its variance is the binomial one or, where whole runs go wrong at once, that between runs."""
    pooled = share([*live, *new]) or 0
    binomial = sum(pooled * (1 - pooled) / sum(of for _, of in runs) for runs in (live, new))
    shares = [[count / of for count, of in runs if of] for runs in (live, new)]
    between = sum(variance(each) / len(each) for each in shares if len(each) > 1)
    return (share(new) or 0) - (share(live) or 0), max(binomial, between)


def _z(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)
