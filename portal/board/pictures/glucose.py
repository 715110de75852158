"""Glucose by the time of day, every day on top of the others, against the patient's target."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby
from statistics import median

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.teams.reading.glucose import readings
from agents.teams.reading.glucose.readings import MG, MG_PER_MMOL, Glucose, limit_in
from agents.teams.reading.glucose.targets import WHOSE, Target, target_of
from portal.board.pictures.figure import Entry, Figure, Mark, Panel, Series, Shape, Sitting
from portal.board.pictures.measures import not_drawn
from portal.chart.pages.rows import tags_of
from portal.review.templatetags.review import source_url

FOR_A_MEDIAN = 5  # Readings in each hour of the day, which only a sensor gives.


def glucose(sitting: Sitting) -> Figure:
    chart, since = sitting.chart, sitting.since
    every = [each for each in readings.glucose_of(chart) if each.time.timestamp() >= since]
    timed = [each for each in every if each.is_timed]
    unread = (f for f in readings.unreadable(chart) if not f.at or f.at.time.timestamp() >= since)
    notes = [*_untimed(len(every) - len(timed)), *not_drawn(len(list(unread)))]
    if not timed:
        return Figure(
            notes=[_("No glucose with a time of day is recorded in this period."), *notes]
        )
    unit, target = readings.unit_in_use(chart), target_of(chart, sitting.settings)
    marks = sorted((_mark(each, unit, target) for each in timed), key=lambda mark: mark.x)
    ends = target and (limit_in(unit, target.low), limit_in(unit, target.high))
    title = _("Glucose")
    panel = Panel(
        title=f"{title} ({unit}) · {timed[0].fact.at} – {timed[-1].fact.at}",
        series=[Series(_("Glucose"), marks, lambda each: _entry(each, target, sitting), levels=12)],
        takes_in=(0,),
        band=(float(ends[0]), float(ends[1])) if ends else None,
        guide=_medians(marks),
        height=190,
    )
    key = [("guide", _("Median of each hour"))] if panel.guide else []
    if target and ends:
        band = {"low": ends[0], "high": ends[1], "unit": unit}
        whose = sitting.pen.aside(WHOSE[target.whose][sitting.pen.language])
        key += [("band", _("Target %(low)s to %(high)s %(unit)s") % band + whose)]
        key += _places().items()
    else:
        notes.append(_("No target band applies to an infant."))
    return Figure(span=(0, 24), is_a_day=True, panels=[panel], key=key, notes=notes)


def _places() -> dict[str, str]:
    return {"up": _("Above target"), "dot": _("In target"), "down": _("Below target")}


def _shape(reading: Glucose, target: Target | None) -> Shape:
    if not target or target.holds(reading):
        return "dot"
    return "down" if reading.is_below(target.low) else "up"


def _mark(reading: Glucose, unit: str, target: Target | None) -> Mark:
    value = float(reading.mmol * (MG_PER_MMOL if unit == MG else Decimal(1)))
    hour = reading.time.hour + reading.time.minute / 60
    return Mark(hour, value, value, _shape(reading, target), reading)


def _entry(reading: Glucose, target: Target | None, sitting: Sitting) -> Entry:
    place = _places()[_shape(reading, target)] if target else ""
    tags = (str(tag.words) for tag in tags_of(reading.fact))
    remark = sitting.pen.commas(reading.off_scale, place, *tags)
    return Entry(str(reading.fact.at), str(reading.value), remark, source_url(reading.fact.source))


def _medians(marks: Sequence[Mark]) -> list[tuple[float, float]]:
    hours = [[mark.low for mark in some] for _, some in groupby(marks, lambda mark: int(mark.x))]
    if len(hours) < 24 or min(map(len, hours)) < FOR_A_MEDIAN:
        return []
    return [(hour + 0.5, median(values)) for hour, values in enumerate(hours)]


def _untimed(count: int) -> list[str]:
    words = ngettext(
        "%d reading is not drawn: the time at which it was taken is not recorded.",
        "%d readings are not drawn: the times at which they were taken are not recorded.",
        count,
    )
    return [words % count] if count else []
