"""The dashboard, ready for its template."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from django.utils.safestring import SafeString

from portal.feedback.usage import plots
from portal.feedback.usage.figures import FIGURES, HEADLINES, Figure
from portal.feedback.usage.queries import Groups
from portal.feedback.usage.readings import Reading
from portal.feedback.usage.sums import Sums


def dashboard(groups: Groups, *, is_over_time: bool) -> dict[str, Any]:
    total = sum((sums for _name, sums in groups), Sums())
    if not total.counts["runs"]:
        return {}
    return {
        "headlines": [(label, read(total)) for label, read in HEADLINES],
        "figures": [_shown(figure, groups, total, is_over_time) for figure in FIGURES],
    }


def _shown(figure: Figure, groups: Groups, total: Sums, is_over_time: bool) -> dict[str, Any]:
    totals = [read(total) for _label, read in figure.series]
    if all(each.value is None for each in totals):
        return {"figure": figure}
    names = [name for name, _sums in groups]
    readings = [[read(sums) for _label, read in figure.series] for _name, sums in groups]
    values = [[each.value for each in row] for row in readings]
    draw = plots.over_time if is_over_time else plots.side_by_side
    rows = [
        (name, row) for (name, s), row in zip(groups, readings, strict=True) if s.counts["runs"]
    ]
    return {
        "figure": figure,
        "plot": draw(names, values, figure.unit, is_stacked=figure.is_stacked),
        "totals": totals,
        "rows": SafeString("".join(_rows(rows[::-1] if is_over_time else rows))),
    }


def _rows(rows: Sequence[tuple[str, Sequence[Reading]]]) -> Iterator[str]:
    """A template would take most of the page's time over these cells, which hold only numbers."""
    for name, readings in rows:
        cells = "".join(f"<td>{each.text} <small>{each.basis}</small></td>" for each in readings)
        yield f'<tr><th scope="row">{escape(name)}</th>{cells}</tr>'
