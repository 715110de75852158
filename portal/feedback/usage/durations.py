"""A duration as one byte, on a scale whose steps are 6% apart.

Percentiles of days cannot be added up, but their bytes can be joined.
"""

from collections import Counter
from math import log

SHORTEST = 0.01  # Seconds. The longest is nearly 8 hours.
STEP = 1.06


def packed(seconds: float) -> bytes:
    return bytes([min(round(log(max(seconds, SHORTEST) / SHORTEST, STEP)), 255)])


def percentile(steps: Counter[int], percent: int) -> float | None:
    """By nearest rank: the least duration that this share of them do not exceed."""
    wanted, passed = steps.total() * percent, 0
    for step in sorted(steps):
        passed += steps[step] * 100
        if passed >= wanted:
            return SHORTEST * STEP**step
    return None
