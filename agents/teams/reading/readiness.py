"""What an operation needs beforehand and leaves behind: tests, medicines to hold, specimens."""

import re

from agents.teams.reading import drugs, last_day
from agents.teams.reading.bedside import SURGERY
from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.dictation import Dictated, dictation
from agents.teams.reading.investigations import Investigation, awaited, done, investigation
from agents.teams.reading.passages import Passage, doctors_notes
from agents.teams.reading.results import Series, series_of, test_of, tests
from agents.teams.reading.stops import stops_in
from agents.teams.reading.surgery import in_operative_note, performed
from knowledge.facts import Fact, Kind, Status
from knowledge.terms.table import Concept
from knowledge.text.folding import fold

# The product's own choice. The age for an ECG is that of the Academy of Medical Royal Colleges'
# guidance on preoperative ECGs, which asks for one only before major surgery.
TEST_DAYS = 30
_PANELS = ("blood_count", "coagulation", "renal_function")
_ECG_AGE = 65
_ROUTINE = (
    "haemoglobin",
    "platelet_count",
    "inr",
    "activated_partial_thromboplastin_time",
    "creatinine",
    "potassium",
)
_PATHOLOGY = re.compile(r"病[理检]|冰冻|活检|patholog|histolog|frozen section|biops")
_SPECIMEN = re.compile(
    r"标本|送[^,，]{0,6}病[理检]|\bspecimens?\b|(?:to|for) (?:patholog|histolog)"
)
_NO_SPECIMEN = re.compile(
    r"[无未不][^,，]{0,4}(?:标本|送)|标本 ?:? ?无|\bno specimen|specimens?:? none|\bnot sent"
)
_FOR_CULTURE = re.compile(r"培养|culture|microbiolog")


@once
def recent_tests(chart: Chart) -> list[Series]:
    return series_of(chart, (fact for fact in tests(chart) if chart.within(TEST_DAYS, fact.at)))


def routine_results(chart: Chart) -> list[Series]:
    """Those that an anaesthetist looks for, normal or not."""
    return [s for s in recent_tests(chart) if (t := test_of(s.last.fact)) and t.id in _ROUTINE]


def tests_lacking(chart: Chart) -> list[Investigation]:
    """Neither done lately nor ordered."""
    age = chart.age_at(None)
    keys = [*_PANELS, *["ecg"] * (age is not None and age.years >= _ECG_AGE)]
    return [
        test
        for test in map(investigation, keys)
        if not any(chart.within(TEST_DAYS, fact.at) for fact in done(chart, test))
        and not awaited(chart, test)
    ]


@once
def blood_thinners(chart: Chart) -> list[Fact]:
    """The stay's order for each, or else the entry that says that it was taken at home."""
    usual = (fact for fact, use in drugs.regimen_on_arrival(chart) if use is drugs.Use.CURRENT)
    ordered = {drugs.drug_key(fact.name) for fact in last_day.orders(chart)}
    at_home = (
        f for f in (*usual, *drugs.taken_before(chart)) if drugs.drug_key(f.name) not in ordered
    )
    every = {drugs.drug_key(f.name): f for f in (*at_home, *last_day.running(chart))}
    return [f for f in every.values() if drugs.is_in(f.name, "anticoagulants", "antiplatelets")]


def told_to_hold(chart: Chart, medicine: Fact) -> Passage | None:
    stops = _stops(chart)
    return next(filter(None, map(stops.get, drugs.ingredients(medicine.name))), None)


def specimens(chart: Chart) -> list[Dictated]:
    """The words that send tissue to the pathologist. Pus for culture goes elsewhere."""
    told = [*dictation(chart), *in_operative_note(chart, *SURGERY)]
    named = (p for p in told if p.has(_SPECIMEN) and not p.has(_NO_SPECIMEN))
    return [p for p in named if p.has(_PATHOLOGY) or not p.has(_FOR_CULTURE)]


def pathology_requests(chart: Chart) -> list[Fact]:
    """From the day before the operation on: an earlier biopsy does not answer for this specimen."""
    signs = performed(chart) or chart.here(Kind.NOTE, "operative")[-1:]
    began = when(signs[0]) if signs else chart.as_of.timestamp()
    return [
        fact
        for fact in chart.here(Kind.REPORT)
        if (fact.category == "pathology" or _PATHOLOGY.search(fold(fact.name)))
        and fact.status is not Status.CANCELLED
        and (not fact.at or when(fact) >= began - last_day.DAY.total_seconds())
    ]


@once
def _stops(chart: Chart) -> dict[Concept, Passage]:
    written = (passage for note in doctors_notes(chart) for passage in note.passages)
    return stops_in([*written, *dictation(chart)])
