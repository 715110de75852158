"""The geometry of a trend plot. Time runs to scale, so that a gap in testing looks like one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

WIDTH, HEIGHT, MARGIN = 84, 22, 3


@dataclass(frozen=True, slots=True)
class Reading:
    time: datetime
    value: Decimal
    abnormal: bool = False
    exact: bool = True  # "<0.01" is drawn at its bound, as a hollow dot.


@dataclass(frozen=True, slots=True)
class Dot:
    x: str  # Numbers are text here: a template would format them for the language.
    y: str
    abnormal: bool
    exact: bool


@dataclass(frozen=True, slots=True)
class Trend:
    width: int
    height: int
    lines: list[str]
    dots: list[Dot]
    band: tuple[str, str] | None  # The top and the height of the reference range.
    first: datetime
    last: datetime
    least: str
    most: str


def trend(
    lines: Sequence[Sequence[Reading]],
    *,
    low: Decimal | None = None,
    high: Decimal | None = None,
    width: int = WIDTH,
    height: int = HEIGHT,
) -> Trend | None:
    """Plot lines of readings, oldest first, on one scale. One reading makes no trend."""
    lines = [line for line in lines if len(line) > 1]
    if not lines:
        return None
    readings = [reading for line in lines for reading in line]
    limits = [limit for limit in (low, high) if limit is not None]
    x = _Scale([reading.time.timestamp() for reading in readings], MARGIN, width - MARGIN)
    y = _Scale([float(v) for v in (*limits, *(r.value for r in readings))], height - MARGIN, MARGIN)

    def dot(r: Reading) -> Dot:
        return Dot(f"{x(r.time.timestamp()):.1f}", f"{y(float(r.value)):.1f}", r.abnormal, r.exact)

    dotted = [[dot(reading) for reading in line] for line in lines]
    top = 0 if high is None else y(float(high))
    bottom = height if low is None else y(float(low))
    return Trend(
        width=width,
        height=height,
        lines=[" ".join(f"{dot.x},{dot.y}" for dot in line) for line in dotted],
        dots=[dot for line in dotted for dot in line[first_dot(len(line), width) :]],
        band=(f"{top:.1f}", f"{bottom - top:.1f}") if limits and top <= bottom else None,
        first=min(reading.time for reading in readings),
        last=max(reading.time for reading in readings),
        least=f"{min(reading.value for reading in readings):f}",
        most=f"{max(reading.value for reading in readings):f}",
    )


def first_dot(count: int, width: int) -> int:
    """Where a line's dots would crowd, only its last reading has one."""
    return 0 if count <= width // 8 else count - 1


class _Scale:
    """Spreads values between two positions. Values that are all the same lie midway."""

    def __init__(self, values: Sequence[float], start: float, end: float) -> None:
        self.least, self.spread = min(values), max(values) - min(values)
        self.start, self.length = start, end - start

    def __call__(self, value: float) -> float:
        share = (value - self.least) / self.spread if self.spread else 0.5
        return self.start + share * self.length
