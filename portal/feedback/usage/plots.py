"""A plot's geometry: a path for each series, and the axes. The template makes it SVG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

Values = Sequence[Sequence[float | None]]  # By group, then by series.
Span = tuple[float, float]

WIDTH, HEIGHT, TOP, FOOT, RIGHT = 520, 200, 10, 22, 36
AXIS, NAMES = 58, 170  # Room on the left: for a scale, or for the names of groups.
BAR, GAP = 11, 12
MOST_LABELS, LONGEST_NAME = 5, 26  # The second in narrow characters.


class Label(NamedTuple):
    x: str
    y: str
    anchor: str
    text: str


@dataclass(frozen=True, slots=True)
class Plot:
    box: str
    grid: str
    labels: list[Label]
    paths: list[str]
    is_lines: bool = False


def over_time(names: Sequence[str], values: Values, unit: str, *, is_stacked: bool) -> Plot:
    """Stacked columns, or lines that break where there was nothing to measure."""
    spans = _spans(values, is_stacked)
    ticks, slot = _ticks(spans), (WIDTH - AXIS - RIGHT) / len(names)
    xs = [AXIS + slot * (n + 0.5) for n in range(len(names))]

    def y(value: float) -> float:
        return HEIGHT - FOOT - value / ticks[-1] * (HEIGHT - FOOT - TOP)

    half, paths = min(slot * 0.38, 24), []
    for series in zip(*spans, strict=True):
        placed = list(zip(xs, series, strict=True))
        boxes = (_box((x - half, x + half), (y(s[0]), y(s[1]))) for x, s in placed if s)
        line = _line([(x, y(span[1])) if span else None for x, span in placed])
        paths.append("".join(boxes if is_stacked else line))
    labels = [_label(AXIS - 6, y(tick) + 4, "end", _short(tick) + unit) for tick in ticks]
    shown = list(zip(xs, names, strict=True))[:: ceil(len(names) / MOST_LABELS)]
    labels += [_label(x, HEIGHT - 6, "middle", name) for x, name in shown]
    grid = "".join(f"M{AXIS} {y(tick):.1f}H{WIDTH - RIGHT}" for tick in ticks)
    return Plot(f"0 0 {WIDTH} {HEIGHT}", grid, labels, paths, is_lines=not is_stacked)


def side_by_side(names: Sequence[str], values: Values, unit: str, *, is_stacked: bool) -> Plot:
    """A row of bars for each group."""
    spans = _spans(values, is_stacked)
    ticks, thick = _ticks(spans), BAR * (2 if is_stacked else len(values[0]))
    tops = [TOP + (thick + GAP) * n for n in range(len(names))]
    foot = tops[-1] + thick + GAP // 2

    def x(value: float) -> float:
        return NAMES + value / ticks[-1] * (WIDTH - NAMES - RIGHT)

    paths = []
    for n, series in enumerate(zip(*spans, strict=True)):
        above, below = (0, thick) if is_stacked else (BAR * n, BAR * (n + 1) - 1)
        placed = ((top, span) for top, span in zip(tops, series, strict=True) if span)
        paths.append("".join(_box((x(a), x(b)), (t + above, t + below)) for t, (a, b) in placed))
    labels = [_label(x(tick), foot + 14, "middle", _short(tick) + unit) for tick in ticks]
    for top, name in zip(tops, names, strict=True):
        labels.append(_label(NAMES - 8, top + thick / 2 + 4, "end", _cut(name)))
    grid = "".join(f"M{x(tick):.1f} {TOP // 2}V{foot}" for tick in ticks)
    return Plot(f"0 0 {WIDTH} {foot + FOOT}", grid, labels, paths)


def _spans(values: Values, is_stacked: bool) -> list[list[Span | None]]:
    """Where each value starts and ends on the scale."""
    spans = []
    for group in values:
        starts = [sum(filter(None, group[:n])) * is_stacked for n in range(len(group))]
        pairs = zip(starts, group, strict=True)
        spans.append([None if value is None else (a, a + value) for a, value in pairs])
    return spans


def _ticks(spans: Sequence[Sequence[Span | None]]) -> list[float]:
    """From zero, in up to five round steps, which are whole where the values are."""
    ends = [span[1] for group in spans for span in group if span]
    most = max(ends, default=0) or 1
    power = 10.0 ** floor(log10(most / 5))
    step = next(power * each for each in (1, 2, 5, 10) if power * each * 5 >= most * 0.999999)
    step = max(step, 1) if all(end % 1 == 0 for end in ends) else step
    return [step * n for n in range(ceil(round(most / step, 6)) + 1)]


def _line(points: Sequence[tuple[float, float] | None]) -> Iterator[str]:
    """With a dot at each point, or one between two gaps would not show."""
    for before, point in zip([None, *points], points, strict=False):
        if point:
            yield f"{'L' if before else 'M'}{point[0]:.1f} {point[1]:.1f}"
    for x, y in filter(None, points):
        yield f"M{x - 1:.1f} {y - 1:.1f}h2v2h-2z"


def _box(across: Span, down: Span) -> str:
    return f"M{across[0]:.1f} {down[0]:.1f}H{across[1]:.1f}V{down[1]:.1f}H{across[0]:.1f}z"


def _label(x: float, y: float, anchor: str, text: str) -> Label:
    return Label(f"{x:.0f}", f"{y:.0f}", anchor, text)


def _short(number: float) -> str:
    return f"{number / 1000:g}k" if number >= 10_000 else f"{number:g}"


def _cut(name: str) -> str:
    """Its end stays, since that is where the version is."""
    room = LONGEST_NAME if name.isascii() else LONGEST_NAME // 2
    return name if len(name) <= room else f"{name[: room - 5]}…{name[-4:]}"
