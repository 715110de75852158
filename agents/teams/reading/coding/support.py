"""What bears a diagnosis out, and what was treated with no diagnosis to show for it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.coding.entries import Entry, front_page, written_at_end
from agents.teams.reading.drugs import drug_key, ingredients, is_in, used_here
from agents.teams.reading.passages import DIAGNOSES, Passage, distinct, notes_here, sentences_of
from agents.teams.reading.problems import (
    Problem,
    diseases_in,
    diseases_of,
    problem_table,
    problems_named,
    problems_of_drug,
    problems_of_procedure,
    problems_of_test,
)
from agents.teams.reading.results import Reading, series_here, test_of
from agents.teams.reading.tables import any_is, are_akin
from knowledge.facts import Code, Fact, Kind, Status
from knowledge.terms.table import Concept, concepts
from knowledge.text.folding import fold, is_han
from knowledge.text.grammar import Mood
from knowledge.text.mentions import mentions
from knowledge.text.tokens import pairs

CLEARLY = 0.1  # Beyond its limit by this share, a treated result is worth a diagnosis.
_EMPTY_WORDS = {"unspecified", "other", "with", "without", "acute", "chronic", "disease", "type"}


@dataclass(frozen=True, slots=True)
class Support:
    words: list[Passage]  # Of reports, and of notes outside their lists of diagnoses.
    results: list[Reading]
    treatments: list[Fact]
    history: list[Fact]

    def __bool__(self) -> bool:
        return bool(self.words or self.results or self.treatments or self.history)


@dataclass(frozen=True, slots=True)
class Omission:
    disease: Concept
    treatment: Fact | None = None
    result: Reading | None = None
    written: Entry | None = None


def support_for(chart: Chart, entry: Entry) -> Support:
    problems = set(problems_named(entry.diseases))
    said = [passage for each in entry.diseases for passage in _said(chart).get(each.id, [])]
    abnormal = (reading for series in series_here(chart) for reading in series.worst)
    older = [*chart.before(Kind.CONDITION), *chart.of(Kind.CONDITION, "problem")]
    return Support(
        words=distinct(said) or _alike(chart, entry.name),
        results=[reading for reading in abnormal if _bears_on(reading, entry, problems)],
        treatments=[fact for fact, treated in _treatments(chart) if problems & treated],
        history=[
            f for f in older if f.name == entry.name or are_akin(diseases_of(f), entry.diseases)
        ],
    )


def disproof_of(chart: Chart, entry: Entry) -> list[Reading]:
    """A diagnosis that only names a result, and that every one of its results is against."""
    for disease in (each for each in entry.diseases if each.result and len(entry.diseases) == 1):
        readings = _readings(chart, disease.result[0])
        has_ranges = all(r.fact.flag or r.fact.low or r.fact.high for r in readings)
        if has_ranges and not any(r.mark and r.mark.side != _opposite(disease) for r in readings):
            return [] if _is_elsewhere_true(chart, disease) else readings
    return []


def _is_elsewhere_true(chart: Chart, disease: Concept) -> bool:
    """Glucose is mostly taken at the bedside, and a note may tell of a result from before."""
    return disease.result[0] == "glucose" or disease.id in _said(chart)


def omissions(chart: Chart) -> Iterator[Omission]:
    page = front_page(chart)
    listed = tuple(d for e in page for d in diseases_in(e.name, (Code("icd-10", e.typed),)))
    problems, told = set(problems_named(listed)), set[str]()
    for omission in (*_only_written(chart), *_corrected(chart), *_taken_for(chart, problems)):
        disease = omission.disease
        is_on_page = are_akin(listed, (disease,)) or problems.intersection(
            problems_named([disease])
        )
        if not is_on_page and disease.id not in told:
            told.add(disease.id)
            yield omission


def _only_written(chart: Chart) -> Iterator[Omission]:
    for entry in written_at_end(chart):
        known = [m.concept for m in mentions(entry.name) if m.affirmed]
        if len(known) == 1 and known[0].kind == "disease" and entry not in front_page(chart):
            yield Omission(known[0], written=entry)


def _corrected(chart: Chart) -> Iterator[Omission]:
    """A result that is clearly out of range, and then a treatment that is meant for it."""
    for problem in problem_table().values():
        if not (disease := concepts()[problem.id]).result:
            continue
        test, side = disease.result
        for reading in (r for r in _readings(chart, test) if _is_clearly(r, side)):
            given = (f for f, treated in _treatments(chart) if treated == {problem})
            soon = (f for f in given if 0 <= when(f) - when(reading.fact) <= 86_400)
            if treatment := next(soon, None):
                yield Omission(disease, treatment, reading)
                break


def _taken_for(chart: Chart, listed: set[Problem]) -> Iterator[Omission]:
    """A drug that is given for one thing only. In hospital, insulin is no such drug."""
    for fact, treated in _treatments(chart) if chart.is_stay else ():
        is_drug = fact.kind is Kind.MEDICINE and not is_in(fact.name, "insulins")
        if is_drug and len(treated) == 1 and not treated & listed:
            [problem] = treated
            if any_is(ingredients(fact.name), problem.telling):
                yield Omission(concepts()[problem.id], fact)


def _is_clearly(reading: Reading, side: str) -> bool:
    mark, fact = reading.mark, reading.fact
    limit = mark and mark.limit_for(fact)
    if not (mark and mark.side == side and fact.quantity):
        return False
    return mark.is_critical or bool(limit and abs(fact.quantity.value / limit - 1) > CLEARLY)


def _opposite(disease: Concept) -> str:
    return "high" if disease.result[1] == "low" else "low"


def _readings(chart: Chart, test: str) -> list[Reading]:
    return [r for series in series_here(chart) if series.key[0] == test for r in series.readings]


def _bears_on(reading: Reading, entry: Entry, problems: set[Problem]) -> bool:
    test, side = test_of(reading.fact), reading.mark.side if reading.mark else ""
    is_named = any(test and each.result == (test.id, side) for each in entry.diseases)
    return is_named or not problems.isdisjoint(problems_of_test(test, side))


@once
def _treatments(chart: Chart) -> list[tuple[Fact, set[Problem]]]:
    """The first use of each drug and procedure, with the problems that it may be for."""
    drugs = {drug_key(drug.evidence[0].name): drug.evidence[0] for drug in used_here(chart)}
    for fact in chart.here(Kind.MEDICINE, "home", "discharge"):
        drugs.setdefault(drug_key(fact.name), fact)
    done = {f.name: f for f in reversed(chart.here(Kind.PROCEDURE)) if f.status is Status.DONE}
    return [
        *((fact, set(problems_of_procedure(fact.name))) for fact in done.values()),
        *((fact, set(problems_of_drug(fact.name))) for fact in drugs.values()),
    ]


@once
def _narrative(chart: Chart) -> list[Passage]:
    reports = (passage for report in chart.here(Kind.REPORT) for passage in sentences_of(report))
    notes = (note for note in notes_here(chart) if note.fact.category != "front_page")
    return distinct([*reports, *(p for n in notes for p in n.passages if p.topic not in DIAGNOSES)])


@once
def _said(chart: Chart) -> dict[str, list[Passage]]:
    """By each disease that a sentence has the patient have, and by its classes."""
    found: dict[str, list[Passage]] = defaultdict(list)
    for passage in _narrative(chart):
        for mention in mentions(passage.typed):
            if not mention.mood & (Mood.NEGATED | Mood.RELATIVE | Mood.CONDITIONAL):
                for key in (mention.concept.id, *mention.concept.classes):
                    found[key].append(passage)
    return dict(found)


def _alike(chart: Chart, name: str) -> list[Passage]:
    """For a name that is in no table: a sentence with half of its words."""
    bare = fold(name).partition("(")[0]
    if any(mention.span == (0, len(bare.strip())) for mention in mentions(bare)):
        return []
    parts = pairs(bare) if any(map(is_han, bare)) else [w[:6] for w in bare.split() if len(w) > 3]
    wanted = [part for part in parts if not any(w.startswith(part) for w in _EMPTY_WORDS)]
    alike = (p for p in _narrative(chart) if 2 * sum(w in p.folded for w in wanted) >= len(wanted))
    return [passage for passage in [next(alike, None)] if passage and wanted]
