"""The course of a stay, problem by problem, on about a page however long the stay was."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from agents.teams.compute.course import parts_of_stay, treatment_of
from agents.teams.compute.cultures import grown
from agents.teams.compute.naming import name_of, some_of
from agents.teams.compute.procedures import procedure_named, routine_procedures
from agents.teams.compute.results import points
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.reading.chart import Chart, once, when, writes
from agents.teams.reading.course import course_told, weight
from agents.teams.reading.drugs import Drug, generic_name, is_in, used_here
from agents.teams.reading.narrative import best
from agents.teams.reading.outcome import death_here
from agents.teams.reading.passages import Passage
from agents.teams.reading.problems import (
    problem_table,
    problems_of_drug,
    problems_of_test,
)
from agents.teams.reading.results import series_here, test_of
from agents.teams.reading.strands import (
    Strand,
    Strands,
    days_of,
    importance_of,
    is_support,
    system_of_drug,
)
from agents.teams.wording import mid_sentence, plain, retold, run_on
from knowledge.facts import Cited, Fact, Finding, Kind, Severity, Statement, Status, Text
from knowledge.terms.table import named_in

Event = tuple[Fact, str, Sequence[Cited]]

_STRANDS, _DRUGS, _PROCEDURES, _CULTURES, _SENTENCES, _TESTS = 7, 4, 3, 2, 4, 2
_ASKING = re.compile(r"请.{0,8}会诊|^(?:consult|refer)\b")
_SYSTEMS = {
    "infection": Text("感染方面", "Infection"),
    "circulation": Text("循环方面", "Circulation"),
    "breathing": Text("呼吸方面", "Breathing"),
    "kidneys": Text("肾脏方面", "Kidneys"),
    "metabolism": Text("内环境与代谢", "Metabolism"),
    "digestion": Text("消化与营养", "Digestion and nutrition"),
    "blood": Text("血液与肿瘤", "Blood and tumours"),
    "nerves": Text("神经方面", "Nervous system"),
    "bones": Text("骨与关节", "Bones and joints"),
    "": Text("其他", "Other events"),
}
# Support of an organ, by the diagnosis without which it is seldom given.
_SUPPORT = {"acute_kidney_injury": "dialysis", "respiratory_failure": "mechanical_ventilation"}


@writes
def places_of_care(chart: Chart, pen: Pen) -> Output:
    return (statement for _, statement in parts_of_stay(chart, pen))


@writes
def course_by_problem(chart: Chart, pen: Pen) -> Output:
    every = strands_of(chart).all
    told = [strand for strand in every if strand.size]
    shown = best(told, _STRANDS, lambda strand: (strand is told[0]) * 99 + strand.importance)
    for strand in sorted(shown, key=lambda strand: (not strand.diagnoses, not strand.system)):
        yield from _story(pen, strand)
    rest = (strand for strand in every if strand not in shown and (strand.size or strand.diagnoses))
    if names := some_of(pen, (_title(pen, strand) for strand in rest)):
        yield pen.gap(
            "other_problems", f"未叙述经过的问题：{names}", f"No course is told for: {names}"
        )
    if shown:
        yield pen.gap(
            "course_is_a_selection",
            "每个问题只列主要事件；药物、操作和检验按通常用途归类，不一定是本例的指征",
            "Each problem has only its main events; drugs, procedures and tests are grouped by "
            "their usual purpose, which may not have been this patient's",
        )
    if not any(strand.passages for strand in every):
        yield pen.gap(
            "no_course_notes",
            "没有叙述经过的病程记录；诊疗思路及疗效请补写",
            "No note tells the course: add the reasoning and the response to treatment",
        )


@writes
def undiagnosed_support(chart: Chart, pen: Pen) -> Iterator[Finding]:
    """The front page and the next doctor would both miss the failure of an organ."""
    strands = strands_of(chart)
    if death_here(chart) or not any(strand.diagnoses for strand in strands.all):
        return
    for key, support in _SUPPORT.items():
        given = [facts for facts in major_procedures(chart) if is_support(facts, support)]
        for facts in [facts for facts in given if _is_beyond_an_operation(facts)][:1]:
            if not strands.diagnosed(
                p for p in problem_table().values() if support in p.procedures
            ):
                what, problem = procedure_named(pen, facts), problem_table()[key].name
                zh = f"{pen.day(facts[0].at)}行{what}，诊断中却没有{problem.zh}等相应诊断"
                en = f"{what} on {pen.day(facts[0].at)}, but no diagnosis such as {problem.en}"
                finding = pen.finding("unlisted_problem", Severity.WARNING, zh, en, facts[0])
                yield replace(finding, subject=key)


@once
def strands_of(chart: Chart) -> Strands:
    strands = Strands(chart)
    for drug in used_here(chart):
        if strand := _strand_of(strands, drug):
            strand.drugs.append(drug)
    for facts in major_procedures(chart):
        strands.of_procedure(facts).procedures.append(facts)
    for facts in grown(chart):
        strands.of([problem_table()["infection"]]).cultures.append(facts)
    for series in (series for series in series_here(chart) if series.worst):
        marks = [reading.mark for reading in series.worst if reading.mark]
        uses = [p for m in marks for p in problems_of_test(test_of(series.last.fact), m.side)]
        if strands.holding(uses) or (uses and any(mark.is_critical for mark in marks)):
            (strands.holding(uses) or strands.of(uses)).series.append(series)
    for note in (note for note in course_told(chart) if note[0].fact.category != "consultation"):
        topic = None  # A sentence that names nothing goes on from the one before.
        for passage in (passage for passage in note if not passage.has(_ASKING)):
            topic = strands.of_passage(passage) or topic or strands.of_system("")
            topic.passages.append(passage)
    return strands


@once
def major_procedures(chart: Chart) -> list[list[Fact]]:
    """Each with its repeats. A daily film or tracing is no event."""
    routine = set(routine_procedures(chart))
    repeats: dict[tuple[str, str], list[Fact]] = defaultdict(list)
    for fact in chart.here(Kind.PROCEDURE):
        if fact not in routine and fact.status not in (
            Status.CANCELLED,
            Status.PENDING,
            Status.HELD,
        ):
            repeats[fact.name, fact.site].append(fact)
    return [facts for facts in repeats.values() if importance_of(facts)]


def _is_beyond_an_operation(facts: list[Fact]) -> bool:
    """A day or two on a ventilator follows many an operation."""
    start, end = facts[0].at, facts[-1].until or facts[-1].at
    return is_support(facts, "dialysis") or bool(start and end and (end.time - start.time).days > 2)


def _strand_of(strands: Strands, drug: Drug) -> Strand | None:
    """Only treatments that shape a stay open a strand of their own. The rest need a diagnosis."""
    first, is_key = drug.evidence[0], treatment_of(drug) is not None
    uses = problems_of_drug(first.name)
    if stated := strands.stated_by(drug):
        return stated
    if is_key:
        return strands.of(uses, system_of_drug(first.name))
    return None if first.as_needed or is_in(first.name, "heparins") else strands.diagnosed(uses)


def _story(pen: Pen, strand: Strand) -> Iterator[Statement]:
    events = sorted(_events(pen, strand), key=lambda event: when(event[0]))
    cited: list[Cited] = [*strand.diagnoses[:3]]
    label = _title(pen, strand)
    lines: list[tuple[str, Sequence[Cited]]] = []
    for some in handfuls(events, 5):
        days = groupby(some, key=lambda event: pen.day(event[0].at))
        words = pen.clauses(f"{day} {pen.commas(*(e[1] for e in each))}" for day, each in days)
        lines.append((words, [each for event in some for each in event[2]]))
    if series := strand.chief_series(_TESTS):
        words = pen.clauses(points(pen, each.outline) for each in series)
        lines.append((words, [reading.fact for each in series for reading in each.outline]))
    for words, sources in lines:
        yield pen.line(pen.labelled(label, words), *cited, *sources)
        label, cited = _title(pen, strand, 1) + pen.aside(pen("续", "continued")), cited[:1]


def _events(pen: Pen, strand: Strand) -> Iterator[Event]:
    """A note's words come first, and what they tell of their own day is not told again."""
    told = best(strand.passages, _SENTENCES, weight)
    for note, group in groupby(told, key=lambda passage: passage.fact):
        passages = list(group)
        yield note, mid_sentence(retold(run_on([p.words for p in passages]))), passages
    ranked = best(strand.drugs, _DRUGS, lambda d: (treatment_of(d) is not None) * 99 + days_of(d))
    yield from (e for e in (_drug(pen, drug) for drug in ranked) if _is_news(e[0], told))
    for facts in best(strand.procedures, _PROCEDURES, importance_of):
        if _is_news(facts[0], told):
            name = procedure_named(pen, facts)
            verb = pen("行", "") * (not name.startswith(("拔", "留")))
            yield facts[0], verb + name, (facts[0], facts[-1])
    for facts in strand.cultures[:_CULTURES]:
        name, site = plain(facts[0].name).capitalize(), pen.aside(plain(facts[0].site).lower())
        yield facts[0], pen(f"培养检出{name}{site}", f"culture grew {name}{site}"), facts[:1]


def _drug(pen: Pen, drug: Drug) -> Event:
    first, last = drug.evidence[0], drug.evidence[-1]
    name, end = generic_name(first), last.until or (last.at if drug.doses else None)
    until = end and pen.day(first.at) != end.day and pen(f"至{end.day}", f"until {end.day}")
    words = pen(f"予{name}", name) if drug.doses else pen(f"医嘱{name}", f"{name} ordered")
    return first, words + pen.aside(until or ""), (first, last)


def _is_news(fact: Fact, told: list[Passage]) -> bool:
    """What has an end of its own says more than the note of its start."""
    that_day = (p for p in told if p.fact.at and fact.at and p.fact.at.day == fact.at.day)
    said = {concept for passage in that_day for concept, _ in named_in(passage.typed)}
    named = {concept for concept, _ in named_in(fact.name) if concept.kind in ("drug", "procedure")}
    return fact.until is not None or not named or not named <= said


def _title(pen: Pen, strand: Strand, most: int = 3) -> str:
    names = pen.names(name_of(pen, diagnosis) for diagnosis in strand.diagnoses[:most])
    return names or _SYSTEMS[strand.system][pen.language]
