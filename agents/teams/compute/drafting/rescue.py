"""The rescue record: what happened, what was done and when, and who was there."""

import re

from agents.teams.compute.drafting.spoken import dictated_as, or_gap, spoken
from agents.teams.compute.drafting.standing import abnormal_lines
from agents.teams.compute.medicines import prescription
from agents.teams.compute.vitals import one_of_each, signs_of
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.reading import last_day
from agents.teams.reading.bedside import DIAGNOSES, REASONS, SIGNS, said, said_besides
from agents.teams.reading.chart import Chart, in_order, writes
from agents.teams.reading.limits import mark_of
from agents.teams.reading.results import series_here, vitals
from agents.teams.reading.speech.about import About
from agents.teams.wording import plain
from knowledge.facts import Fact, Kind, Status, Text

_HOURS = 6  # The regulation allows a rescue record to be written up within six hours.
_MOST = 12
_CHANGE = (About.HISTORY, About.COMPLAINT, *SIGNS, About.RESULTS, *DIAGNOSES, *REASONS)
_MINUTE = re.compile(r"\d ?[:时点] ?\d")


@writes
def what_went_wrong(chart: Chart, pen: Pen) -> Output:
    """Whatever follows the first measure belongs to the story of the rescue, in its order."""
    began = _first_measure(chart)
    told = spoken(
        chart, pen, [p for p in said(chart, *_CHANGE) if p.span[0] < began], About.HISTORY
    )
    wanted = Text("病情变化及其发生的时间", "what changed, and when")
    yield from or_gap(pen, told, "no_deterioration", wanted)
    recent = [fact for fact in vitals(chart) if _is_recent(chart, fact)]
    alarming = [f for f in recent if (mark := mark_of(chart, f)) and mark.is_critical]
    for first in alarming[:1]:
        taken = one_of_each(fact for fact in recent if fact.at == first.at)
        yield pen.line(pen.labelled(str(first.at), signs_of(pen, taken)), *taken)
    new = [series for series in series_here(chart) if _is_recent(chart, series.last.fact)]
    yield from abnormal_lines(pen, new, 4)


@writes
def rescue_measures(chart: Chart, pen: Pen) -> Output:
    began = _first_measure(chart)
    measures = said_besides(chart, About.PEOPLE, *_CHANGE)
    measures += [p for p in said(chart, *_CHANGE) if p.span[0] > began]
    measures.sort(key=lambda passage: passage.span)
    wanted = Text("每项抢救措施、时间和结果", "each measure, its time and the outcome")
    yield from or_gap(pen, spoken(chart, pen, measures, About.RESCUE), "no_measures", wanted)
    if measures and not any(passage.has(_MINUTE) for passage in measures):
        zh, en = "抢救时间须具体到分钟", "The times of a rescue must be given to the minute"
        yield pen.gap("no_minutes", zh, en)
    done = [f for f in chart.here(Kind.PROCEDURE) if f.status in (Status.DONE, Status.ACTIVE)]
    charted = in_order(f for f in (*last_day.orders(chart), *done) if _is_recent(chart, f))
    label = pen(f"近{_HOURS}小时的医嘱和操作", f"Ordered or done in the last {_HOURS} hours")
    for index, some in enumerate(handfuls(charted[-_MOST:], 4)):
        listed = pen.clauses(f"{str(fact.at)[11:]} {_act(pen, fact)}" for fact in some)
        yield pen.line(pen.labelled(label * (not index), listed), *some)


@writes
def rescuers(chart: Chart, pen: Pen) -> Output:
    wanted = Text("参加抢救人员的姓名和职称", "the names and titles of those who took part")
    return or_gap(pen, dictated_as(chart, pen, About.PEOPLE), "no_rescuers", wanted)


def _first_measure(chart: Chart) -> float:
    measures = said_besides(chart, About.PEOPLE, *_CHANGE)
    return measures[0].span[0] if measures else float("inf")


def _is_recent(chart: Chart, fact: Fact) -> bool:
    is_timed = fact.at is not None and fact.at.precision == "minute"
    return is_timed and chart.is_here(fact) and chart.within(_HOURS / 24, fact.at)


def _act(pen: Pen, fact: Fact) -> str:
    return prescription(pen, fact) if fact.kind is Kind.MEDICINE else plain(fact.name)
