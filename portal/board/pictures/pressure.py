"""Blood pressure, with a flag wherever a medicine that moves it was started, changed or stopped."""

from django.utils.translation import gettext as _

from agents.teams.reading.drugs import drug_name
from agents.teams.wording import amount
from knowledge.calculators.inputs import Measure
from knowledge.calculators.patient import SYSTOLIC
from knowledge.facts import Text
from portal.board.pictures.changes import Change, How, changes_of
from portal.board.pictures.figure import Entry, Figure, Panel, Sitting
from portal.board.pictures.measures import bounds_in, measured, not_drawn
from portal.review.templatetags.review import source_url

DIASTOLIC = Measure(
    id="diastolic_blood_pressure",
    title=Text("舒张压", "Diastolic pressure"),
    unit="mmHg",
    plausible=(10, 220),
)
CLASSES = ("antihypertensives", "diuretics", "vasopressors", "nitrates")
STAY_HOURS, VISIT_HOURS = 24, 200 * 24  # The longest that a line spans.


def pressure(sitting: Sitting) -> Figure:
    hours = STAY_HOURS if sitting.chart.is_stay else VISIT_HOURS
    systolic, unusable = measured(SYSTOLIC, "mmHg", "dot", sitting, hours=hours)
    diastolic, more = measured(DIASTOLIC, "mmHg", "square", sitting, hours=hours)
    notes = not_drawn(unusable + more)
    if not (marks := [*systolic.marks, *diastolic.marks]):
        return Figure(notes=[_("No blood pressure is recorded in this period."), *notes])
    whole = sitting.span(*(mark.x for mark in marks))
    changes = changes_of(sitting.chart, *CLASSES)
    dated = [(change.at.time.timestamp(), change) for change in changes if change.at]
    events = [(at, _entry(each, sitting)) for at, each in dated if whole[0] <= at <= whole[1]]
    untimed = (each for each in changes if not each.at and sitting.chart.is_here(each.fact))
    if undated := sitting.pen.names(_entry(each, sitting).value for each in untimed):
        notes.append(_("Not drawn, because the time is not recorded: %s") % undated)
    if not events:
        notes.append(_("No change to a medicine for blood pressure is recorded in this period."))
    title = _("Blood pressure")
    panel = Panel(title=f"{title} (mmHg)", series=[systolic, diastolic], height=170)
    key = [("dot", systolic.title), ("square", diastolic.title), *bounds_in(systolic, diastolic)]
    return Figure(span=whole, panels=[panel], events=events, key=key, notes=notes)


def _entry(change: Change, sitting: Sitting) -> Entry:
    fact = change.fact
    words = {
        How.STARTED: _("%s started"),
        How.CHANGED: _("%s changed"),
        How.ONCE: _("%s, one dose"),
        How.STOPPED: _("%s stopped"),
    }[change.how]
    dose = amount(fact.quantity, sitting.pen.language) if fact.quantity else ""
    given = " ".join(filter(None, (dose, fact.frequency, "prn" * fact.as_needed)))
    regimen = "" if change.how is How.STOPPED else given
    return Entry(str(change.at or ""), words % drug_name(fact), regimen, source_url(fact.source))
