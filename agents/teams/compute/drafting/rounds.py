"""The ward round and the consultation: a senior's opinion, which only their dictation can give."""

import re

from agents.teams.compute.drafting.first_progress import illness_in_brief
from agents.teams.compute.drafting.spoken import dictated_as, or_gap, spoken
from agents.teams.compute.drafting.standing import (
    abnormal_lines,
    diagnoses_now,
    latest_reports,
    still_awaited,
)
from agents.teams.compute.naming import name_of
from agents.teams.compute.results import in_brief
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.quoting import entry
from agents.teams.reading.bedside import (
    BACKGROUND,
    DIAGNOSES,
    PLANS,
    REASONS,
    SIGNS,
    said,
    said_besides,
)
from agents.teams.reading.chart import Chart, once, when, writes
from agents.teams.reading.dictation import about
from agents.teams.reading.passages import Note, Passage, notes_here
from agents.teams.reading.problems import diseases_in, problems_named, problems_of_test
from agents.teams.reading.results import Series, series_here, test_of
from agents.teams.reading.speech.about import About
from agents.teams.wording import plain
from knowledge.facts import Fact, Kind, Status, Text
from knowledge.terms.table import concepts_in
from knowledge.text.folding import fold
from knowledge.text.sections import Topic

_CONSULTATION = re.compile(r"会诊|consult")
_QUESTION = re.compile(r"请|协助|指导|是否|何时|\?|\b(?:please|advise|whether)\b")
_STORY = (About.HISTORY, About.COMPLAINT, About.COURSE, About.ALLERGIES, *BACKGROUND)
_TESTS = 8


@writes
def round_leader(chart: Chart, pen: Pen) -> Output:
    wanted = Text("查房医师的姓名和职称", "the name and title of the doctor who led the round")
    return or_gap(pen, dictated_as(chart, pen, About.PEOPLE), "no_senior_doctor", wanted)


@writes
def added_on_the_round(chart: Chart, pen: Pen) -> Output:
    added = said_besides(chart, About.PEOPLE, About.RESULTS, *DIAGNOSES, *REASONS, *PLANS)
    wanted = Text("查房时补充的病史和体征", "the history and signs that the round added")
    return or_gap(pen, spoken(chart, pen, added, About.HISTORY), "nothing_added", wanted)


@writes
def basis_on_the_round(chart: Chart, pen: Pen) -> Output:
    wanted = Text("诊断依据（首次查房必写）", "the basis of the diagnosis, on a first round")
    return or_gap(pen, dictated_as(chart, pen, About.BASIS), "no_basis", wanted)


@writes
def analysis_on_the_round(chart: Chart, pen: Pen) -> Output:
    views = dictated_as(chart, pen, About.ASSESSMENT, About.INDICATION)
    return or_gap(pen, views, "no_analysis", Text("上级医师的分析", "the senior doctor's analysis"))


@writes
def question_to_answer(chart: Chart, pen: Pen) -> Output:
    if asked := _question(chart):
        yield from (entry(pen, some) for some in handfuls(asked, 4))
    elif order := _ordered(chart):
        why = plain(order.reason or order.comment)
        yield pen.line(plain(order.name) + pen.aside(pen.day(order.at), why), order)
    else:
        zh, en = "未见尚待答复的会诊申请", "No request for a consultation is waiting for an answer"
        yield pen.gap("no_request", zh, en)


@writes
def case_for_the_consultant(chart: Chart, pen: Pen) -> Output:
    request = _request(chart)
    passages = request.passages if request else []
    told = [p for p in passages if p not in _question(chart) and p.topic is not Topic.OTHER]
    found = [entry(pen, some) for some in handfuls(told[:6], 3)] or illness_in_brief(chart, pen)
    if not told and (every := diagnoses_now(chart)[:6]):
        names = pen.names(name_of(pen, diagnosis) for diagnosis in every)
        found.append(pen.say(f"目前诊断为{names}", f"The working diagnoses are {names}", *every))
    found += spoken(chart, pen, said(chart, *_STORY), About.HISTORY)
    return or_gap(pen, found, "no_present_illness", Text("简要病情", "the history in brief"))


@writes
def results_for_the_consultant(chart: Chart, pen: Pen) -> Output:
    """The tests that bear on the question, whatever their value, and then other abnormal ones."""
    bearing = [series for series in series_here(chart) if _bears(chart, series)]
    keys = {series.key for series in bearing}
    unmarked = [series.last.fact for series in bearing if not series.last.mark]
    found = [
        *abnormal_lines(pen, bearing, _TESTS),
        *abnormal_lines(
            pen,
            [s for s in series_here(chart) if s.key not in keys],
            _TESTS // 2 if bearing else _TESTS,
        ),
        *in_brief(pen, unmarked[:_TESTS], False),
        *latest_reports(pen, chart.here(Kind.REPORT)),
        *still_awaited(chart, pen),
    ]
    zh, en = "未见与会诊问题有关的结果", "No result that bears on the question is recorded"
    return found or [pen.gap("no_results", zh, en)]


@writes
def consultants_opinion(chart: Chart, pen: Pen) -> Output:
    opinion = said_besides(chart, *_STORY, *SIGNS, About.RESULTS, About.PEOPLE)
    wanted = Text("对会诊问题的回答和具体建议", "your answer to the question, and your advice")
    return or_gap(pen, spoken(chart, pen, opinion, About.PLAN), "no_opinion", wanted)


@writes
def consultant(chart: Chart, pen: Pen) -> Output:
    wanted = Text("会诊医师的科别和姓名", "the consultant's department and name")
    return or_gap(pen, dictated_as(chart, pen, About.PEOPLE), "no_consultant", wanted)


@once
def _request(chart: Chart) -> Note | None:
    """The latest that no consultation note has followed."""
    answered = max(map(when, chart.here(Kind.NOTE, "consultation")), default=-float("inf"))
    asked = [note for note in notes_here(chart) if note.fact.category == "consultation_request"]
    return (
        asked[-1] if asked and (when(asked[-1].fact) > answered or not asked[-1].fact.at) else None
    )


@once
def _question(chart: Chart) -> list[Passage]:
    passages = request.passages if (request := _request(chart)) else []
    headed = [passage for passage in passages if about(passage) is About.PURPOSE]
    return headed or [passage for passage in passages if passage.has(_QUESTION)]


def _ordered(chart: Chart) -> Fact | None:
    orders = [*chart.here(Kind.REPORT), *chart.here(Kind.PROCEDURE)]
    waiting = [
        f for f in orders if f.status is Status.PENDING and _CONSULTATION.search(fold(f.name))
    ]
    return max(waiting, key=when, default=None)


def _bears(chart: Chart, series: Series) -> bool:
    words = " ".join(passage.typed for passage in _question(chart))
    test = test_of(series.last.fact)
    is_named = test is not None and any(test.is_a(c.id) for c in concepts_in("test", words))
    return is_named or bool(set(problems_of_test(test)) & set(problems_named(diseases_in(words))))
