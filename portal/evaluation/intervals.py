"""How far a share measured on a sample may be from the truth."""

from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def wilson(count: int, of: int) -> tuple[float, float]:
    """The 95% score interval of a share (Wilson 1927). With no cases it is 0 to 1."""
    spread = Z * sqrt(count * (of - count) / max(of, 1) + Z**2 / 4)
    middle, whole = count + Z**2 / 2, of + Z**2
    return round(abs(middle - spread) / whole, 4), round((middle + spread) / whole, 4)
