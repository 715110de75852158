"""What a patient's chart holds that bears on a question. With no patient, nothing."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from agents.teams.compute.allergies import allergy_history, allergy_of
from agents.teams.compute.diagnoses import known_problems
from agents.teams.compute.encounter import age_and_sex
from agents.teams.compute.library import pieces_found
from agents.teams.compute.medicines import current_medicines
from agents.teams.compute.reports import recent_reports
from agents.teams.compute.results import latest_abnormal_results, points
from agents.teams.compute.vitals import latest_vitals
from agents.teams.definition import Compute, Output, Settings, computes
from agents.teams.prose import Pen
from agents.teams.quoting import entry
from agents.teams.reading.allergies import clashes, in_force
from agents.teams.reading.answers import LISTS, names
from agents.teams.reading.chart import Chart, chart_of
from agents.teams.reading.monitoring import rules
from agents.teams.reading.passages import doctors_notes
from agents.teams.reading.results import all_series, has_value, series_of, test_of, vitals
from agents.teams.reading.tables import any_is
from knowledge.facts import Facts, Gap, Kind, Severity, Statement
from knowledge.terms.table import Concept, ConceptKind, concepts, named_in
from knowledge.text.folding import fold

MOST_OF_A_LIST, MOST_OF_NOTES = 20, 3
LEADING = 2  # The best pieces of the library, whose tests and drugs matter as the question's do.
SUBJECTS = frozenset(ConceptKind) - {ConceptKind.SITE, ConceptKind.ROUTE, ConceptKind.FREQUENCY}
WRITERS: dict[str, Compute] = {
    "problems": known_problems,
    "medicines": current_medicines,
    "results": latest_abnormal_results,
    "vitals": latest_vitals,
    "reports": recent_reports,
}
RELATED = {"egfr": "creatinine", "creatinine_clearance": "creatinine"}  # Worked out from these.


@computes
def chart_in_question(facts: Facts, settings: Settings, as_of: datetime) -> Output:
    chart = chart_of(facts, as_of)
    if chart.patient is None:
        return
    pen, question = Pen(settings.language, chart.patient), fold(settings.request)
    asked = _concepts(settings.request)
    near = asked.union(*(_concepts(p.text) for p in pieces_found(facts, settings)[:LEADING]))
    results = list(_results(chart, pen, near | _monitored(asked)))
    yield from results
    told = {s.sources[-1] for s in results if isinstance(s, Statement)}
    for name, function in WRITERS.items():
        lines = list(function(facts, settings, as_of))
        if not re.search(LISTS[name], question):
            lines = [s for s in lines if isinstance(s, Statement) and _touches(s.text, near)]
        own = slice(None) if name == "vitals" else slice(-1, None)  # Several signs share a line.
        yield from (
            s for s in lines if not (isinstance(s, Statement) and {*s.sources[own]} <= told)
        )
    yield from _notes(chart, pen, asked)
    is_of_drugs = any(concept.kind in (ConceptKind.DRUG, ConceptKind.HERB) for concept in near)
    if is_of_drugs or re.search(f"{LISTS['allergies']}|{LISTS['medicines']}", question):
        yield from allergy_history(facts, settings, as_of)


@computes
def chart_in_brief(facts: Facts, settings: Settings, as_of: datetime) -> Output:
    """For a model, which may see a bearing that no shared name shows."""
    chart = chart_of(facts, as_of)
    if chart.patient is None:
        return
    pen = Pen(settings.language, chart.patient)
    yield from (s for s in chart_in_question(facts, settings, as_of) if isinstance(s, Statement))
    briefly = (age_and_sex, allergy_history, known_problems, current_medicines)
    for function in (*briefly, latest_abnormal_results):
        lines = [s for s in function(facts, settings, as_of) if isinstance(s, Statement)]
        yield from lines[:MOST_OF_A_LIST]
        if len(lines) > MOST_OF_A_LIST:
            yield pen.gap(
                "chart_in_part",
                "病历条目较多，模型只读了与问题有关的条目和各列表的前一部分",
                "The chart is long: the model read what bears on the question, and the start of "
                "each list",
            )


@computes
def allergies_in_question(facts: Facts, settings: Settings, as_of: datetime) -> Output:
    chart = chart_of(facts, as_of)
    pen = Pen(settings.language, chart.patient)
    drugs = (c for c, _ in named_in(settings.request) if c.kind is ConceptKind.DRUG)
    for drug in dict.fromkeys(drugs):
        for clash in clashes(drug.name.en, in_force(chart)):
            allergy = allergy_of(pen, clash.allergy)
            yield pen.finding(
                "allergy_clash",
                Severity.CRITICAL if clash.is_close else Severity.WARNING,
                f"问题提到{drug.name.zh}，而病历记有相关过敏：{allergy}",
                f"The question names {drug.name.en}, and a related allergy is recorded: {allergy}",
                clash.allergy,
            )


def _results(chart: Chart, pen: Pen, near: set[Concept]) -> Iterator[Statement | Gap]:
    """The last two of each test that matters, whether abnormal or not, in figures or in words."""
    tests = {concept.id: concept for concept in near if concept.kind is ConceptKind.TEST}
    wanted, found = {*tests, *(RELATED[id_] for id_ in tests if id_ in RELATED)}, set()
    whole = chart.with_extracts
    laboratory = whole.of(Kind.OBSERVATION, "laboratory")
    worded = (fact for fact in laboratory if not (fact.quantity or fact.flag or fact.parts))
    others = (*filter(has_value, worded), *vitals(whole))
    for series in (*all_series(whole), *series_of(whole, others)):
        if (test := test_of(series.last.fact)) and test.id in wanted:
            found.add(test.id)
            last = series.readings[-2:]
            yield pen.line(points(pen, last), *(reading.fact for reading in last))
    lacking = (c for id_, c in sorted(tests.items()) if id_ not in found and c.codes)
    if listed := pen.names(concept.name[pen.language] for concept in lacking):
        yield pen.gap(
            "no_result",
            f"所读病历中没有这些项目的结果：{listed}",
            f"The part of the chart that was read has no result for {listed}",
        )


def _monitored(asked: set[Concept]) -> set[Concept]:
    """The tests by which these medicines are followed, as warfarin is by the INR."""
    drugs = [concept for concept in asked if concept.kind is ConceptKind.DRUG]
    checks = (check for rule in rules() if any_is(drugs, rule.concepts) for check in rule.checks)
    return {concepts()[check.id] for check in checks if check.id in concepts()}


def _notes(chart: Chart, pen: Pen, asked: set[Concept]) -> Iterable[Statement]:
    """What this encounter's notes last said of the things that the question names."""
    latest = (p for note in doctors_notes(chart)[::-1] for p in note.passages if not p.is_repeat)
    found = (passage for passage in latest if asked and _touches(passage.typed, asked))
    return [entry(pen, [p]) for p, _ in zip(found, range(MOST_OF_NOTES), strict=False)]


def _concepts(text: str) -> set[Concept]:
    return {concept for concept, _ in named_in(text) if concept.kind in SUBJECTS}


def _touches(text: str, subjects: set[Concept]) -> bool:
    return any(names(text, concept) for concept in subjects)
