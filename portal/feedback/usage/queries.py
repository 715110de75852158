"""The sums behind the dashboard, in one statement that reads days and no run."""

from datetime import date, timedelta

from django.db.models import DateField, QuerySet
from django.db.models.functions import Trunc
from django.utils.translation import gettext as _

from governance.accounts.models import User
from portal.feedback.models import Day
from portal.feedback.usage.forms import Choice
from portal.feedback.usage.sums import Sums, summed

Groups = list[tuple[str, Sums]]  # Each with its label.

COLUMNS = {"assistant": "skill__slug", "skill": "skill", "deployment": "deployment"}
MOST_POINTS = 31


def groups_for(choice: Choice, *, by: User) -> Groups:
    asked = choice.cleaned_data
    days = Day.objects.filter(
        organisation=by.organisation_id,
        day__range=(asked["since"], asked["until"]),
        **{column: asked[name] for name, column in COLUMNS.items() if asked[name]},
    )
    if asked["by"] == "time":
        return _over_time(days, asked["since"], asked["until"])
    column, names = COLUMNS[asked["by"]], choice.names[asked["by"]] | {"None": _("No model")}
    found = {str(row[column]): Sums.of(row) for row in summed(days, column)}
    keys = dict.fromkeys([*(key for key in names if key in found), *found])
    return [(names.get(key, key), found[key]) for key in keys]


def _over_time(days: QuerySet[Day], since: date, until: date) -> Groups:
    """By day, week or month. One with no run is there too, so that the axis is even."""
    every = [since + timedelta(n) for n in range((until - since).days + 1)]
    starts = {
        "day": every,
        "week": [day - timedelta(day.weekday()) for day in every],
        "month": [day.replace(day=1) for day in every],
    }
    unit = next(unit for unit in starts if len(set(starts[unit])) <= MOST_POINTS)
    spans: dict[date, list[date]] = {}
    for start, day in zip(starts[unit], every, strict=True):
        spans.setdefault(start, []).append(day)
    cut = days.annotate(start=Trunc("day", unit, output_field=DateField()))
    found = {row["start"]: Sums.of(row) for row in summed(cut, "start")}
    return [(_label(span, unit), found.get(start, Sums())) for start, span in spans.items()]


def _label(span: list[date], unit: str) -> str:
    if unit == "month":
        return f"{span[0]:%Y-%m}"
    return f"{span[0]:%m-%d}~{span[-1]:%m-%d}" if span[1:] else f"{span[0]:%m-%d}"
