"""Columns of boxes, and the arrows between them, as coordinates for an SVG template."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product

from django.utils.translation import gettext as _

WIDTH, HEIGHT, ACROSS, DOWN, HEAD = 162, 72, 28, 16, 24
MOST_ROWS = 4

Edge = tuple[Hashable, Hashable]


@dataclass(frozen=True, slots=True)
class Node:
    key: Hashable
    label: str
    title: str
    note: str
    url: str
    tone: str = ""


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    nodes: Sequence[Node]
    anchor: str  # Where the page tells all of it in words.
    is_chain: bool = False  # Each of its nodes leads to the one below.


@dataclass(slots=True)
class Drawing:
    width: int
    height: int
    heads: list[tuple[str, int]] = field(default_factory=list)
    boxes: list[tuple[Node, int, int]] = field(default_factory=list)
    arrows: list[str] = field(default_factory=list)  # Path data.
    box = (WIDTH, HEIGHT)


def draw(columns: Iterable[Column], edges: Iterable[Edge]) -> Drawing:
    """`edges` join neighbouring columns. Where two have none, all of one leads to the next."""
    filled = [column for column in columns if column.nodes]
    rows = min(max(len(column.nodes) for column in filled), MOST_ROWS)
    drawing = Drawing(len(filled) * (WIDTH + ACROSS) - ACROSS, HEAD + rows * (HEIGHT + DOWN) - DOWN)
    places: dict[Hashable, tuple[int, int]] = {}
    for index, column in enumerate(filled):
        x, shown = index * (WIDTH + ACROSS), _folded(column)
        top = HEAD + (rows - len(shown)) * (HEIGHT + DOWN) // 2
        drawing.heads.append((column.title, x))
        for row, (node, stands_for) in enumerate(shown):
            drawing.boxes.append((node, x, y := top + row * (HEIGHT + DOWN)))
            places |= {each.key: (x, y) for each in stands_for}
    joined = dict.fromkeys((places[a], places[b]) for a, b in _edges(filled, set(edges)))
    drawing.arrows = [_arrow(*start, *end) for start, end in joined if start != end]
    return drawing


def _folded(column: Column) -> list[tuple[Node, Sequence[Node]]]:
    """One box stands for those that do not fit: the middle of a chain, or the end of a list."""
    nodes = column.nodes
    if len(nodes) <= MOST_ROWS:
        return [(node, [node]) for node in nodes]
    first = 1 if column.is_chain else MOST_ROWS - 1
    last = first + len(nodes) - MOST_ROWS + 1
    hidden = nodes[first:last]
    more = Node(
        key=column.anchor,
        label=column.title,
        title=_("%(number)d more") % {"number": len(hidden)},
        note="",
        url=f"#{column.anchor}",
        tone="warning" * any(node.tone for node in hidden),
    )
    return [*((n, [n]) for n in nodes[:first]), (more, hidden), *((n, [n]) for n in nodes[last:])]


def _edges(columns: Sequence[Column], given: set[Edge]) -> Iterator[Edge]:
    keys = [[node.key for node in column.nodes] for column in columns]
    for column, own in zip(columns, keys, strict=True):
        yield from pairwise(own) if column.is_chain else ()
    for (left, tails), (right, heads) in pairwise(zip(columns, keys, strict=True)):
        named = [edge for edge in product(tails, heads) if edge in given]
        yield from named or product(
            tails[-1:] if left.is_chain else tails, heads[:1] if right.is_chain else heads
        )


def _arrow(x: int, y: int, to_x: int, to_y: int) -> str:
    if x == to_x:
        return f"M{x + WIDTH // 2} {y + HEIGHT}V{to_y}"
    start, end, bend = y + HEIGHT // 2, to_y + HEIGHT // 2, x + WIDTH + ACROSS // 3
    return f"M{x + WIDTH} {start}C{bend + 4} {start} {bend - 4} {end} {to_x - 6} {end}H{to_x}"
