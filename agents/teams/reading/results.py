"""Observations sorted into what a doctor reads apart: series, vital signs and results in words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.critical.naming import is_of_another_fluid
from agents.teams.reading.flowsheet.naming import item_of
from agents.teams.reading.limits import Mark, mark_of
from agents.teams.wording import plain, unit_of
from knowledge.facts import Fact, Kind, Language, Part, Status, Text
from knowledge.terms.table import Concept, concept_of
from knowledge.text.folding import fold
from knowledge.text.sentences import language_of

SIGNS = ("temperature", "heart_rate", "respiratory_rate", "blood_pressure", "oxygen_saturation")
_PRESSURES = ("systolic_blood_pressure", "diastolic_blood_pressure")
# What a saturation was reached on.
OXYGEN = {"oxygen_flow": Text("氧流量", "oxygen flow"), "fio2": Text("吸入氧浓度", "FiO2")}
VITALS = (*SIGNS, *OXYGEN, *_PRESSURES, "weight", "height", "body_mass_index", "pain_score")
NO_RESULT = (Status.CANCELLED, Status.PENDING)
# LOINC's long names: "Leukocytes [#/volume] in Blood by Automated count".
_LOINC_DETAIL = re.compile(
    r" \[[^\]]*\]| by [A-Z].*| by calculation"
    r"| (?:in|of) (?:Serum or Plasma|(?:Arterial )?[Bb]lood)\b"
    r"|/Hemoglobin\.total| - .*"
)
_LONGEST_NAME = 40
_SUSCEPTIBILITY = {
    **dict.fromkeys(("s", "susceptible", "敏感"), "S"),
    **dict.fromkeys(("i", "intermediate", "sdd", "中介"), "I"),
    **dict.fromkeys(("r", "resistant", "ns", "耐药"), "R"),
}
# How far beyond its limit, in per cent, a result has to be before it interrupts a doctor.
MARGINS = {
    "sodium": 4,
    "potassium": 8,
    "calcium": 10,
    "haemoglobin": 20,
    "creatinine": 30,
    "platelet_count": 35,
    "white_cell_count": 40,
    "egfr": 65,
    "lactate": 50,
    "total_bilirubin": 100,
    "alanine_aminotransferase": 200,
    "inr": 200,
}
_VOID = re.compile(r"^(?:masked|_+|test cancelled.*|cancelled)\W*$")


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    fact: Fact
    mark: Mark | None


@dataclass(frozen=True, slots=True)
class Series:
    """One test in one unit, oldest first."""

    key: tuple[str, str, str]
    readings: list[Reading]

    @property
    def last(self) -> Reading:
        return self.readings[-1]

    @property
    def urgency(self) -> tuple[bool, bool, bool, int]:
        """For sorting: what is still critical, then what once was, then what is still abnormal."""
        marks = [reading.mark for reading in self.readings if reading.mark]
        last = self.last.mark
        return (
            bool(last and last.is_critical),
            any(m.is_critical for m in marks),
            bool(last),
            len(marks),
        )

    @property
    def worst(self) -> list[Reading]:
        """The lowest of the low and the highest of the high: a result can have been both."""
        found: list[Reading] = []
        for side, pick in (("low", min), ("high", max), ("abnormal", max)):
            marked = [r for r in self.readings if r.mark and r.mark.side == side]
            found += [pick(reversed(marked), key=_value)] if marked else []
        return found

    @property
    def outline(self) -> list[Reading]:
        """First, worst and last."""
        shown = {self.readings[0], *self.worst, self.last}
        return [reading for reading in self.readings if reading in shown]


def test_of(measured: Fact | Part) -> Concept | None:
    return concept_of("test", measured.name, measured.codes)


def test_name(measured: Fact | Part, language: Language) -> str:
    """The record's own name where a doctor would write it so, and otherwise the concept's."""
    name, concept = plain(_LOINC_DETAIL.sub("", measured.name)), test_of(measured)
    is_foreign = language_of(name) != language and not (name.isascii() and len(name) < 5)
    is_clumsy = len(name) > _LONGEST_NAME or re.search(r"[a-z]\.[a-z]|[(/]", name) or not name
    return concept.name[language] if concept and (is_foreign or is_clumsy) else name


def vital_of(fact: Fact) -> str | None:
    """The oxygen that a laboratory reports stays with its blood gas."""
    if (item := item_of(fact.name, fact.codes)) in OXYGEN:
        return None if fact.category == "laboratory" else item
    concept = test_of(fact)
    return concept.id if concept and concept.id in VITALS else None


def is_a_volume(fact: Fact) -> bool:
    """Urine, intake or a drain, as charted at the bedside. One that is flagged is a result."""
    if (concept := test_of(fact)) and concept.id == "urine_output":
        return True
    unit = fold(fact.quantity.unit) if fact.quantity else ""
    return fact.category == "vital" and unit in ("ml", "毫升") and not fact.flag


def has_value(fact: Fact) -> bool:
    has_part = any(part.quantity or part.text for part in fact.parts)
    has_words = bool(fact.text) and not _VOID.match(fold(fact.text))
    return fact.status not in NO_RESULT and (bool(fact.quantity) or has_part or has_words)


def series_of(chart: Chart, facts: Iterable[Fact]) -> list[Series]:
    grouped: dict[tuple[str, str, str], list[Reading]] = defaultdict(list)
    for fact in facts:
        concept = None if is_of_another_fluid(fact) else test_of(fact)
        unit = unit_of(fact.quantity.unit).lower() if fact.quantity else ""
        key = (concept.id, "", unit) if concept else (fold(fact.name), fold(fact.site), unit)
        grouped[key].append(Reading(fact, mark_of(chart, fact)))
    return [Series(key, readings) for key, readings in grouped.items()]


@once
def vitals(chart: Chart) -> list[Fact]:
    return [f for f in chart.of(Kind.OBSERVATION) if vital_of(f) and has_value(f)]


@once
def tests(chart: Chart) -> list[Fact]:
    """Results with a number or a flag. Drain volumes and dressing changes are not tests."""
    return [
        fact
        for fact in chart.of(Kind.OBSERVATION)
        if (fact.quantity or fact.flag or fact.parts)
        and has_value(fact)
        and not vital_of(fact)
        and not susceptibility_of(fact)
        and not is_a_volume(fact)
        and (fact.category not in ("other", "social") or _is_known_test(fact))
    ]


@once
def series_here(chart: Chart) -> list[Series]:
    return series_of(chart, filter(chart.is_here, tests(chart)))


@once
def worded_here(chart: Chart) -> list[Fact]:
    """Laboratory results in words that carry no flag, such as most cultures."""
    return [
        fact
        for fact in chart.here(Kind.OBSERVATION, "laboratory")
        if not (fact.quantity or fact.flag or fact.parts or susceptibility_of(fact))
        and has_value(fact)
        and not is_isolate(fact)
    ]


def susceptibility_of(fact: Fact) -> str | None:
    """S, I or R, for a result named "organism / antibiotic"."""
    return _SUSCEPTIBILITY.get(fold(fact.text)) if fact.category == "laboratory" else None


def is_isolate(fact: Fact) -> bool:
    """Some laboratories report an organism as a result of its own, with a name and no value."""
    is_organism = any("organism" in code.system for code in fact.codes)
    return is_organism and fact.status not in NO_RESULT and not _VOID.match(fold(fact.name))


@once
def all_series(chart: Chart) -> list[Series]:
    """Every test that was read, the most urgent first."""
    return sorted(series_of(chart, tests(chart)), key=lambda series: series.urgency, reverse=True)


def is_drifting(series: Series) -> bool:
    """A test on which treatment turns, ending at its worst and clearly beyond its limit."""
    fact, mark = series.last.fact, series.last.mark
    concept = test_of(fact)
    if not (
        mark and fact.quantity and concept and concept.id in MARGINS and series.last in series.worst
    ):
        return False
    limit = mark.our_limit or (fact.low if mark.side == "low" else fact.high)
    return limit is None or abs(fact.quantity.value - limit) >= limit * MARGINS[concept.id] / 100


def _is_known_test(fact: Fact) -> bool:
    concept = test_of(fact)
    is_loinc = any("loinc" in code.system for code in fact.codes)
    is_judged = fact.flag is not None or fact.low is not None or fact.high is not None
    return fact.category == "other" and (is_judged or is_loinc or concept is not None)


def _value(reading: Reading) -> float:
    return float(reading.fact.quantity.value) if reading.fact.quantity else 0.0
