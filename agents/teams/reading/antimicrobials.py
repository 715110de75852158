"""Courses of antimicrobials, and what the laboratory says of each organism and drug."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from agents.teams.reading import drugs
from agents.teams.reading.chart import Chart, in_order, once
from agents.teams.reading.prescribing import Entry
from agents.teams.reading.prescribing.reviews import entries_in
from agents.teams.reading.results import is_isolate, susceptibility_of
from agents.teams.reading.routes import is_local
from agents.teams.wording import plain
from knowledge.facts import Fact, Kind, Status, Text
from knowledge.terms.table import Concept, concepts_in, named_in
from knowledge.text.folding import fold

CLASS = "anti_infectives"
LONGEST_ORDER = 366  # Days. An order that nobody closed is not counted beyond this.
_CULTURE = re.compile(r"culture|培养|药敏|susceptib|sensitivit")
_VERDICT = re.compile(
    r"(?P<R>不敏感|耐药(?![菌性])|(?:not |non-?)(?:susceptible|sensitive)"
    r"|(?<!-)resistant|(?<=[ (:])r\b)"
    r"|(?P<I>中介|intermediate|(?<=[ (:])i\b)"
    r"|(?P<S>敏感|(?<!-)(?:susceptible|sensitive)|(?<=[ (:])s\b(?!\. [a-z]+us\b))"
)
_LEADS = re.compile(r"(?: to\b|药物?:|:)")
_END = re.compile(r"[;；。\n]|\.(?= |$)")
_NO_SPECIES = {"bacteria", "fungi", "virus", "cocci", "bacilli"}


@dataclass(frozen=True, slots=True)
class Course:
    facts: list[Fact]  # Its doses or, with none recorded, its orders.
    days: list[date]  # On which it was given, or ordered to be.
    running: list[Entry]

    @property
    def name(self) -> str:
        return drugs.drug_name(self.running[-1].fact if self.running else self.facts[-1])

    @property
    def drug(self) -> Concept | None:
        return next((each for each in drugs.ingredients(self.name) if each.is_a(CLASS)), None)

    @property
    def is_given(self) -> bool:
        return self.facts[0].category == "given"


@dataclass(frozen=True, slots=True)
class Tested:
    fact: Fact
    organism: Text
    drug: Concept
    verdict: str  # S, I or R.


def is_antimicrobial(entry: Entry) -> bool:
    is_one = any(CLASS in drug.keys for drug in entry.order.ingredients)
    return (is_one or drugs.is_in(entry.fact.name, CLASS)) and entry.order.is_systemic is not False


@once
def courses_of(chart: Chart) -> list[Course]:
    """Of this encounter, and any other that is still being taken. Systemic ones only."""
    running = [entry for entry in entries_in(chart) if is_antimicrobial(entry)]
    used = (fact for drug in drugs.used_here(chart) for fact in drug.facts)
    past = (f for f in used if drugs.is_in(f.name, CLASS) and not is_local(f))
    courses = []
    for drug in drugs.by_drug(in_order({*past, *(entry.fact for entry in running)})):
        own = [entry for entry in running if entry.fact in drug.facts]
        evidence = drug.doses or [f for f in drug.facts if f.category != "dispensed"] or drug.facts
        live = {entry.fact for entry in own}
        days = {day for fact in evidence for day in _days(chart, fact, is_running=fact in live)}
        courses.append(Course(evidence, sorted(days), own))
    return courses


@once
def cultures_of(chart: Chart) -> list[Fact]:
    results = [*chart.here(Kind.REPORT), *chart.here(Kind.OBSERVATION, "laboratory")]
    live = (fact for fact in results if fact.status is not Status.CANCELLED)
    return in_order(f for f in live if _CULTURE.search(fold(f.name)) or is_isolate(f))


@once
def susceptibilities_of(chart: Chart) -> list[Tested]:
    """The latest word on each organism and drug, for each kind of specimen."""
    found = []
    for fact in in_order([*chart.here(Kind.OBSERVATION, "laboratory"), *cultures_of(chart)]):
        if verdict := susceptibility_of(fact):
            organism, _, drug = fact.name.rpartition(" / ")
            name = plain(organism).capitalize()
            label = Text(name or "分离菌", name or "the isolate")
            found += [Tested(fact, label, each, verdict) for each in _antimicrobials(drug)]
        elif _CULTURE.search(fold(fact.name)):
            found += _written_in(fact)
    return list({(specimen_of(t.fact), t.organism, t.drug): t for t in found}.values())


def specimen_of(result: Fact) -> str:
    return plain(result.site).lower() if susceptibility_of(result) else plain(result.name)


def _days(chart: Chart, fact: Fact, *, is_running: bool) -> Iterator[date]:
    if not fact.at or fact.at.precision in ("year", "month"):
        return
    first, today = fact.at.time.date(), chart.now.time.date()
    last = fact.until.time.date() if fact.until else today if is_running else first
    span = min((min(last, today) - first).days + 1, LONGEST_ORDER)
    yield from (first + timedelta(days) for days in range(span))


def _antimicrobials(words: str) -> list[Concept]:
    return [drug for drug in drugs.ingredients(words) if drug.is_a(CLASS)]


def _written_in(report: Fact) -> Iterator[Tested]:
    """ "Resistant to A and B" speaks of what follows it, and "A、B耐药" of what comes before."""
    text = fold(report.text)
    organisms = [
        (span, concept.name)
        for concept, span in named_in(text)
        if concept.kind == "organism" and concept.id not in _NO_SPECIES
    ]
    for (start, end), _ in organisms:  # MRSA's long name holds a drug and a verdict.
        text = text[:start] + " " * (end - start) + text[end:]
    marks = list(_VERDICT.finditer(text))
    stops = [0, *(stop.end() for stop in _END.finditer(text)), len(text)]
    taken = 0
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        if _LEADS.match(text, mark.end()):
            stop = min(each for each in stops if each >= mark.end())
            start, end = mark.end(), min(stop, following.start() if following else stop)
            if following and end == following.start() and not _LEADS.match(text, following.end()):
                end = max(text.rfind(",", start, end), start)
        else:
            start, end = max(taken, *(s for s in stops if s <= mark.start())), mark.start()
        taken = max(end, mark.end())
        named = [name for (at, _), name in organisms if at < mark.start()]
        organism = named[-1] if named else Text("分离菌", "the isolate")
        for drug in concepts_in("drug", text[start:end]):
            if drug.is_a(CLASS):
                yield Tested(report, organism, drug, mark.lastgroup or "")
