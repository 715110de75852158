"""The admission note. What the doctor dictates has the word; the chart fills in the rest."""

import re
from collections.abc import Iterator, Sequence

from agents.teams.compute.complaint import chief_complaint
from agents.teams.compute.diagnoses import named, problems
from agents.teams.compute.drafting.spoken import dictated_as, in_place_of, led, or_gap, spoken
from agents.teams.compute.drafting.standing import (
    abnormal_lines,
    charted_diagnoses,
    latest_reports,
    order_lines,
    still_awaited,
)
from agents.teams.compute.naming import name_of
from agents.teams.compute.results import in_brief
from agents.teams.compute.vitals import first_vitals
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.quoting import entry
from agents.teams.reading import drugs
from agents.teams.reading.arrival import examined_on_admission, last_taken, told_on_admission
from agents.teams.reading.bedside import (
    BACKGROUND,
    DIAGNOSES,
    PLANS,
    REASONS,
    SIGNS,
    said,
    said_besides,
)
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.diagnoses import coded, first_written
from agents.teams.reading.dictation import Dictated
from agents.teams.reading.problems import Diagnosis, diseases_of
from agents.teams.reading.results import Series, series_of, tests
from agents.teams.reading.speech.about import About
from knowledge.facts import Fact, Kind, Statement, Text
from knowledge.terms.table import Concept
from knowledge.text.mentions import mentions

_ABNORMAL, _UNMARKED, _REPORTS = 12, 16, 6
_DENIES = re.compile(r"否认|无|\b(?:no|denies)\b")
_ELSEWHERE = (About.COMPLAINT, About.ALLERGIES, About.RESULTS, *BACKGROUND, *SIGNS)
_CONCLUSIONS = (About.FIRST_DIAGNOSIS, About.DIAGNOSIS, *REASONS, *PLANS)


@in_place_of(chief_complaint)
def complaint_on_admission(chart: Chart, pen: Pen) -> Output:
    told = said(chart, About.COMPLAINT) or told_on_admission(chart, About.COMPLAINT)
    return [pen.line(passage.words, passage) for passage in told]


@writes
def illness_on_admission(chart: Chart, pen: Pen) -> Output:
    dictated = said_besides(chart, *_ELSEWHERE, *_CONCLUSIONS)
    written = told_on_admission(chart, About.HISTORY)
    if written and written[0].fact.category not in ("admission", "first_progress"):
        if not any(passage.about is About.HISTORY for passage in dictated):
            yield from (entry(pen, some) for some in handfuls(written, 4))
            zh = "现病史摘自入院前的门急诊记录，请向患者核实并补充"
            en = "The history is the referring doctor's: go over it with the patient"
            yield pen.gap("history_is_second_hand", zh, en)
        yield from spoken(chart, pen, dictated, About.HISTORY)
        return
    told = [*spoken(chart, pen, written), *spoken(chart, pen, dictated, About.HISTORY)]
    wanted = Text("起病、演变、伴随症状和此前的诊治", "the onset, the course and the care so far")
    yield from or_gap(pen, told, "no_present_illness", wanted)


@writes
def past_on_admission(chart: Chart, pen: Pen) -> Output:
    """The problem list and the medicine history add only what was not said."""
    taken = [*_taken(chart, About.PAST), *_taken(chart, About.MEDICINES)]
    told = {concept for passage in taken for concept in _not_denied(passage)}
    medicines = [f for f in _at_home(chart) if not told.intersection(drugs.ingredients(f.name))]
    found = [
        *spoken(chart, pen, _taken(chart, About.PAST), About.PAST),
        *_on_the_list(chart, pen, told),
        *spoken(chart, pen, _taken(chart, About.MEDICINES)),
        *order_lines(pen, pen("入院前用药", "Medicines before admission"), medicines),
    ]
    wanted = Text("既往疾病、手术、输血史和长期用药", "past illnesses, surgery and medicines")
    return or_gap(pen, found, "no_past_history", wanted)


@writes
def personal_history(chart: Chart, pen: Pen) -> Output:
    wanted = Text("居住地、职业、烟酒嗜好", "home, work, tobacco and alcohol")
    return _history(chart, pen, About.PERSONAL, wanted)


@writes
def marital_history(chart: Chart, pen: Pen) -> Output:
    wanted = Text("婚育史", "marriage and children")
    if chart.patient and chart.patient.category == "female":
        wanted = Text("婚育史和月经史", "marriage, children and the menstrual history")
    return _history(chart, pen, About.MARITAL, wanted)


@writes
def family_history(chart: Chart, pen: Pen) -> Output:
    return _history(chart, pen, About.FAMILY, Text("家族史", "the family history"))


@writes
def vitals_on_admission(chart: Chart, pen: Pen) -> Output:
    return first_vitals(chart, pen, is_labelled=False)


@writes
def examination_on_admission(chart: Chart, pen: Pen) -> Output:
    wanted = Text("入院查体所见", "what you found on examination")
    return or_gap(pen, _examined(chart, pen, About.EXAMINATION), "no_examination", wanted)


@writes
def specialty_examination(chart: Chart, pen: Pen) -> Output:
    wanted = Text("专科检查所见（如有）", "the specialty's examination, if there is one")
    return or_gap(pen, _examined(chart, pen, About.SPECIALTY), "no_specialty_examination", wanted)


@writes
def results_on_admission(chart: Chart, pen: Pen) -> Output:
    every = first_results(chart)
    unmarked = [series.last.fact for series in every if not series.last.mark]
    found = [
        *abnormal_lines(pen, every, _ABNORMAL),
        *in_brief(pen, unmarked[:_UNMARKED], len(unmarked) < len(every)),
        *latest_reports(pen, first_reports(chart), _REPORTS),
        *still_awaited(chart, pen),
    ]
    zh, en = "未见入院前后的检验或检查结果", "No result is recorded around the time of admission"
    yield from found or [pen.gap("no_results", zh, en)]
    if left := len(unmarked[_UNMARKED:]):
        zh, en = f"另有{left}项未标记异常的检验未列出", f"Not listed: {left} more with no mark"
        yield pen.gap("other_results", zh, en)


@writes
def first_diagnoses(chart: Chart, pen: Pen) -> Output:
    """Written late, the note still gives the diagnoses of the admission and not today's."""
    first = [pen.line(name_of(pen, each), each) for each in diagnosed_first(chart)]
    return dictated_as(chart, pen, *DIAGNOSES[::-1]) or first or charted_diagnoses(chart, pen)


@writes
def dictated_conclusions(chart: Chart, pen: Pen) -> Output:
    """An admission note has no section for the reasoning or the plan, so they close it."""
    for label, abouts in ((pen("分析", "Assessment"), REASONS), (pen("处理", "Plan"), PLANS)):
        yield from led(pen, label, spoken(chart, pen, said(chart, *abouts), *abouts))


def diagnosed_first(chart: Chart) -> list[Diagnosis]:
    return [*coded(chart.here(Kind.CONDITION, "admission"))] or [*first_written(chart)]


def first_results(chart: Chart) -> list[Series]:
    """From the days that led to the admission until the end of its first."""
    return series_of(chart, (fact for fact in tests(chart) if _is_of_admission(chart, fact)))


def first_reports(chart: Chart) -> list[Fact]:
    return [fact for fact in chart.of(Kind.REPORT) if _is_of_admission(chart, fact)]


def _is_of_admission(chart: Chart, fact: Fact) -> bool:
    if chart.is_here(fact):
        return chart.is_early(fact.at)
    return bool(fact.at and chart.start and 0 <= (chart.start.time - fact.at.time).days < 3)


def _taken(chart: Chart, about: About) -> Sequence[Dictated]:
    return said(chart, about) or last_taken(chart, about)


def _history(chart: Chart, pen: Pen, about: About, wanted: Text) -> Output:
    """The menstrual history shares a section, and so keeps its heading."""
    passages = _taken(chart, about)
    own = [] if any("月经" in passage.heading for passage in passages) else [about]
    return or_gap(pen, spoken(chart, pen, passages, *own), f"no_{about}_history", wanted)


def _examined(chart: Chart, pen: Pen, about: About) -> list[Statement]:
    return spoken(chart, pen, said(chart, about) or examined_on_admission(chart, about), about)


def _not_denied(passage: Dictated) -> Iterator[Concept]:
    """Epilepsy with "no seizure for two years" is still a history of it."""
    for mention in mentions(passage.typed):
        if not (mention.negated and _DENIES.search(passage.folded, 0, mention.span[0])):
            yield mention.concept


def _at_home(chart: Chart) -> list[Fact]:
    usual = (fact for fact, use in drugs.regimen_on_arrival(chart) if use is drugs.Use.CURRENT)
    return drugs.taken_before(chart) or list(usual)


def _on_the_list(chart: Chart, pen: Pen, told: set[Concept]) -> Iterator[Statement]:
    active, _ = problems(chart, chart.before(Kind.CONDITION))
    unsaid = [fact for fact in active if not told.intersection(diseases_of(fact))]
    for index, some in enumerate(handfuls(unsaid, 8)):
        names = pen.names(named(pen, fact) for fact in some)
        zh, en = ("另有", "Also on record") if index or told else ("既往有", "Known problems")
        yield pen.say(f"{zh}{names}", f"{en}: {names}", *some)
