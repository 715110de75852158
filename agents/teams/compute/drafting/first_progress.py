"""The first progress note: the admission summed up, and what is made of it."""

import re
from collections.abc import Iterator

from agents.teams.compute.drafting.admission import diagnosed_first, first_reports, first_results
from agents.teams.compute.drafting.spoken import dictated_as, led, or_gap, spoken
from agents.teams.compute.drafting.standing import (
    abnormal_lines,
    diagnoses_now,
    latest_reports,
    order_lines,
    still_awaited,
)
from agents.teams.compute.naming import name_of
from agents.teams.compute.vitals import first_vitals
from agents.teams.definition import Output
from agents.teams.prose import Pen
from agents.teams.reading import cues, last_day
from agents.teams.reading.arrival import examined_on_admission, last_taken, told_on_admission
from agents.teams.reading.bedside import DIAGNOSES, PLANS, REASONS, SIGNS, said, said_besides
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.narrative import abnormality, best
from agents.teams.reading.problems import problems_of_diagnosis, problems_of_test
from agents.teams.reading.results import test_name, test_of
from agents.teams.reading.speech.about import About
from knowledge.facts import Statement, Text

_SENTENCES, _TESTS, _DIAGNOSES = 3, 6, 3
_SAYS_SO = re.compile(r"^(?:既往|平素|past|known)")
_A_STORY = 90  # Bytes. A dictated history that is shorter only adds to the one in the notes.


@writes
def case_features(chart: Chart, pen: Pen) -> Output:
    """The few sentences that matter. A first progress note is no copy of the admission note."""
    dictated = said_besides(chart, *SIGNS, About.RESULTS, *DIAGNOSES, *REASONS, *PLANS)
    is_told = sum(len(p.typed.encode()) for p in dictated if p.about is About.HISTORY) > _A_STORY
    story = [
        *([] if said(chart, About.COMPLAINT) else complaint_in_brief(chart, pen)),
        *([] if is_told else illness_in_brief(chart, pen)),
        *spoken(chart, pen, dictated, About.HISTORY),
    ]
    yield from or_gap(pen, story, "no_present_illness", Text("病史要点", "the key history"))
    if not said(chart, About.PAST):
        yield from past_in_brief(chart, pen)
    signs = dictated_as(chart, pen, *SIGNS) or signs_in_brief(chart, pen)
    if not any(cues.MEASURED_PRESSURE.search(sign.text) for sign in signs):
        yield from first_vitals(chart, pen)
    yield from or_gap(pen, signs, "no_examination", Text("阳性体征", "the signs that you found"))
    yield from abnormal_lines(pen, first_results(chart), _TESTS)
    yield from latest_reports(pen, first_reports(chart))


@writes
def diagnostic_basis(chart: Chart, pen: Pen) -> Output:
    reasons = dictated_as(chart, pen, About.BASIS, About.ASSESSMENT, About.INDICATION)
    wanted = Text("支持各项诊断的病史、体征和检查", "what supports each diagnosis")
    yield from [] if reasons else _bearing(chart, pen)
    yield from or_gap(pen, reasons, "no_basis", wanted)


@writes
def first_orders(chart: Chart, pen: Pen) -> Output:
    first = [fact for fact in last_day.orders(chart) if chart.is_early(fact.at)]
    yield from order_lines(
        pen, pen("已开医嘱", "Ordered"), list({f.name: f for f in first}.values())
    )
    yield from still_awaited(chart, pen)


def illness_in_brief(chart: Chart, pen: Pen) -> list[Statement]:
    told = [p for p in told_on_admission(chart, About.HISTORY) if not p.has(cues.ROUTINE)]
    return spoken(chart, pen, best(told, _SENTENCES, abnormality))


def past_in_brief(chart: Chart, pen: Pen) -> list[Statement]:
    past = [p for p in last_taken(chart, About.PAST) if not p.has(cues.DENIAL)]
    told = spoken(chart, pen, best(past, _SENTENCES, abnormality))
    return told if past and past[0].has(_SAYS_SO) else led(pen, pen("既往", "Background"), told)


def signs_in_brief(chart: Chart, pen: Pen) -> list[Statement]:
    return spoken(chart, pen, best(examined_on_admission(chart, *SIGNS), _SENTENCES, abnormality))


def complaint_in_brief(chart: Chart, pen: Pen) -> Iterator[Statement]:
    for told in told_on_admission(chart, About.COMPLAINT)[:1]:
        yield pen.say(f"因“{told.words}”入院", f"Admitted with “{told.words}”", told)


def _bearing(chart: Chart, pen: Pen) -> Iterator[Statement]:
    """Which abnormal tests go with which diagnosis. The doctor says if they prove it."""
    marked = [(s.last.fact, s.last.mark) for s in first_results(chart) if s.last.mark]
    for diagnosis in (diagnosed_first(chart) or diagnoses_now(chart))[:_DIAGNOSES]:
        its = set(problems_of_diagnosis(diagnosis))
        found = [f for f, mark in marked if its & set(problems_of_test(test_of(f), mark.side))]
        marked = [(fact, mark) for fact, mark in marked if fact not in found]
        if found:
            name = name_of(pen, diagnosis)
            names = pen.names(test_name(fact, pen.language) for fact in found)
            zh, en = (
                f"与{name}有关的异常检验：{names}",
                f"Abnormal tests that bear on {name}: {names}",
            )
            yield pen.say(zh, en, diagnosis, *found)
