"""Medicines by drug: what was given in a stay, what goes home, and what is being taken now."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from math import inf

from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.narrative import advice_at_end, advice_in
from agents.teams.reading.passages import Note, Passage, earlier_notes, notes_so_far
from agents.teams.reading.stops import stops_in
from agents.teams.reading.visits import on_arrival
from agents.teams.wording import plain
from knowledge.facts import Fact, Kind, Status
from knowledge.terms.table import Concept, concepts_in
from knowledge.text.folding import fold
from knowledge.text.sections import Topic

NOT_TAKEN = (Status.CANCELLED, Status.PENDING)
_WITHDRAWN = (Status.STOPPED, Status.CANCELLED)
_CARRIERS = {"sodium_chloride", "dextrose", "lactated_ringer_s", "fluid_replacement"}
# What keeps a line open, carries another drug or only records a volume.
_SUPPLY = re.compile(
    r"flush|cassette|\block\b|dwell|catheter clearance|\( ?clearance|冲管|封管|注射用水"
    r"|^(?:0?\.(?:9|45) ?% ?)?(?:solution|soln|piggyback|bag|vial|syringe"
    r"|iv therapy|iv fluids?|ns|lr|sw"
    r"|d5\w*(?: 1/2ns)?|nacl|(?:sterile|free) water"
    r"|gastric meds|po intake|(?:or|pacu|pre-admission)\b.*"
    r"|iso-osmotic.*|sodium chloride|氯化钠(?:注射液)?|生理盐水|lactated ringer'?s?|\d+)\b"
    r"(?: ?0?\.(?:9|45) ?%)?(?: ?\d+ ?ml)? ?(?:\(.*)?$"
    r"|^(?:5|10) ?% ?(?:dextrose|葡萄糖)|^dextrose (?:5|10) ?%"
)
_PACK = re.compile(r"^(?:NDA\d+ )?(?:(?:([\d.]+ ML)|\d+ (?:ACTUAT|HR|DAY)) )(?=[A-Za-z])(.*)")
_TALL_MAN = re.compile(r"\b(?=[A-Za-z]*[A-Z]{3})(?=[A-Za-z]*[a-z]{2})[A-Za-z]{7,}\b")
_DAY = 86_400  # An order of a note's own day may be the new dose that the note speaks of.
_STRENGTH = re.compile(r"\(.*|\d.*| \+ .*")


@dataclass(frozen=True, slots=True)
class Drug:
    """Every order for one drug, and every dose of it, oldest first."""

    facts: list[Fact]

    @property
    def doses(self) -> list[Fact]:
        return [f for f in self.facts if f.category == "given"]

    @property
    def evidence(self) -> list[Fact]:
        """Doses say more than orders, and orders more than a pharmacy's undated issue."""
        return self.doses or [f for f in self.facts if f.category == "order"] or self.facts


class Use(Enum):
    CURRENT = auto()
    HELD = auto()
    STOPPED = auto()  # Still marked active, but a later note says that it is not taken.
    UNKNOWN = auto()  # The record gives no status.
    DOUBTFUL = auto()  # Still marked active, but a later stay or order suggests otherwise.


@lru_cache(maxsize=4096)
def ingredients(name: str) -> tuple[Concept, ...]:
    """The drugs that a name holds, without the fluid that they come in."""
    found = concepts_in("drug", name)
    narrowest = [c for c in found if not any(c.id in other.classes for other in found)]
    return tuple([c for c in narrowest if c.id not in _CARRIERS] or narrowest)


@lru_cache(maxsize=4096)
def drug_key(name: str) -> str:
    """The same for a brand and its generic, and for two forms of one drug."""
    if len(parts := [part for part in name.split(" + ") if not is_supply(part)]) > 1:
        return "+".join(sorted(set(map(drug_key, parts))))
    known = "+".join(sorted(concept.id for concept in ingredients(name)))
    return known or _STRENGTH.sub("", fold(name)).strip() or fold(name)


@lru_cache(maxsize=4096)
def is_supply(name: str) -> bool:
    return all(_SUPPLY.search(part.strip()) for part in fold(name).split(" + "))


def drug_name(fact: Fact) -> str:
    """Without the bag that it comes in, or the stops of abbreviations such as "Ophth. Susp."."""
    parts = [part for part in fact.name.split(" + ") if not is_supply(part)] or [fact.name]
    name = re.sub(r"(?<=[a-z])\.(?= |$)|_+$", "", " + ".join(parts))
    name = _TALL_MAN.sub(lambda word: word[0].capitalize(), name)
    name = _PACK.sub(lambda m: f"{m[2]} ({m[1]})" if m[1] else m[2], name)  # As RxNorm has it.
    return plain(re.sub(r"\bMG\b", "mg", re.sub(r"\bML\b", "mL", name)))


def generic_name(fact: Fact) -> str:
    """For the middle of a sentence: "TraMADOL (Ultram)" is tramadol, and Eliquis stays as it is."""
    name = drug_name(fact)
    bare = re.sub(r" ?[(（][^\d)）]*[)）]", "", name)
    is_generic = any(
        known.isascii() and known.islower() and known in bare.lower()
        for concept in ingredients(name)
        for known in concept.names
    )
    lowered = re.sub(r"\b(?!mL)\w*[a-z]\w*", lambda word: word[0].lower(), bare)
    return lowered if is_generic else name


def is_in(name: str, *classes: str) -> bool:
    return any(concept.is_a(each) for concept in ingredients(name) for each in classes)


def by_drug(facts: Iterable[Fact]) -> list[Drug]:
    grouped: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        grouped[drug_key(fact.name)].append(fact)
    return [Drug(each) for each in grouped.values()]


@once
def used_here(chart: Chart) -> list[Drug]:
    """What was ordered or given in this encounter, in the order of first use."""
    facts = chart.here(Kind.MEDICINE, "order", "given", "dispensed")
    live = (f for f in facts if f.status not in (*NOT_TAKEN, Status.HELD))
    drugs = by_drug(f for f in live if not is_supply(f.name))
    withheld = {drug_key(f.name) for f in facts if f.category == "given"}
    used = [d for d in drugs if d.doses or drug_key(d.facts[0].name) not in withheld]
    return sorted(used, key=lambda drug: (drug.evidence[0].at is None, when(drug.evidence[0])))


def to_take_home(chart: Chart) -> list[Fact]:
    orders = chart.here(Kind.MEDICINE, "discharge")
    return [f for f in orders if f.status not in _WITHDRAWN]


def taken_before(chart: Chart) -> list[Fact]:
    """The medicine history that was taken in this encounter, one entry for each drug."""
    latest = (drug.facts[-1] for drug in by_drug(chart.here(Kind.MEDICINE, "home")))
    return [f for f in latest if f.status in (Status.ACTIVE, Status.UNKNOWN, Status.HELD)]


def unaccounted_for(chart: Chart, name: str) -> bool:
    """Neither ordered for discharge nor, in the instructions, said to be left off."""
    is_ordered = any(drug_key(fact.name) == drug_key(name) for fact in to_take_home(chart))
    return not is_ordered and not any(is_in(name, drug.id) for drug in _left_off(chart))


def stop_of(chart: Chart, fact: Fact, *, on_arrival: bool = False) -> Passage | None:
    """What a later note says against a running order."""
    stops = _stops_on_arrival(chart) if on_arrival else _stops(chart)
    for stop in filter(None, map(stops.get, ingredients(fact.name))):
        is_its_own = fact.category == "discharge" and fact.encounter == stop.fact.encounter
        if when(fact) < when(stop.fact) - _DAY and not is_its_own:
            return stop
    return None


@once
def _left_off(chart: Chart) -> dict[Concept, Passage]:
    return stops_in(advice_at_end(chart))


@once
def _stops(chart: Chart) -> dict[Concept, Passage]:
    return stops_in(_as_it_stands(notes_so_far(chart)))


@once
def _stops_on_arrival(chart: Chart) -> dict[Concept, Passage]:
    history = on_arrival(chart, Topic.PRESENT_ILLNESS)
    return stops_in([*_as_it_stands(earlier_notes(chart)), *history])


def _as_it_stands(notes: list[Note]) -> Iterator[Passage]:
    """A discharge record retells old decisions, so only its instructions count."""
    for note in notes:
        yield from advice_in(note) if note.fact.category == "discharge" else note.passages


def is_for_home(chart: Chart, medicine: Fact) -> bool:
    return medicine.category != "order" or not chart.stay_of(medicine)


def open_orders(chart: Chart) -> list[Fact]:
    """Those of this encounter that have not ended. One that is on hold has not."""
    return [fact for fact in chart.here(Kind.MEDICINE, "order") if not has_ended(chart, fact)]


def has_ended(chart: Chart, fact: Fact) -> bool:
    is_over = fact.until is not None and fact.until.time < chart.as_of
    return is_over or fact.status in (Status.DONE, Status.STOPPED, *NOT_TAKEN)


@once
def regimen(chart: Chart) -> list[tuple[Fact, Use]]:
    """What the patient takes outside hospital, as far as the record shows, and how sure that is."""
    return _regimen(chart, chart.of(Kind.MEDICINE, "home", "discharge", "order"))


def only_in_notes(chart: Chart) -> list[tuple[Fact, Use]]:
    """Home medicines that a note lists, that nobody has confirmed and that nothing has stopped."""
    every = regimen(chart.with_extracts)
    return [(fact, use) for fact, use in every if fact.extracted_from and use is Use.CURRENT]


def regimen_on_arrival(chart: Chart) -> list[tuple[Fact, Use]]:
    earlier = chart.before(Kind.MEDICINE, "home", "discharge", "order")
    return _regimen(chart, [*earlier, *chart.here(Kind.MEDICINE, "home")], on_arrival=True)


def _regimen(
    chart: Chart, facts: list[Fact], *, on_arrival: bool = False
) -> list[tuple[Fact, Use]]:
    starts = {f.source.id: when(f) for f in chart.of(Kind.ENCOUNTER)}

    def heard(fact: Fact) -> float:
        """A medicine begun years ago was known to be taken when its history was."""
        return max(when(fact), starts.get(fact.encounter or "", when(fact)))

    def ran_until_now(fact: Fact) -> bool:
        """An order that this visit ended was still running when the patient came."""
        is_ended_here = bool(fact.until and chart.start and fact.until.day == chart.start.day)
        return on_arrival and is_ended_here and fact.status is Status.STOPPED

    outside = [fact for fact in facts if is_for_home(chart, fact)]
    reconciled = max((heard(f) for f in outside if f.category == "discharge"), default=-inf)
    found = []
    for drug in by_drug(f for f in outside if not is_supply(f.name)):
        running = [f for f in drug.facts if not has_ended(chart, f) or ran_until_now(f)]
        latest = max(map(heard, running), default=inf)
        is_ended_since = any(heard(f) > latest and f.status in _WITHDRAWN for f in drug.facts)
        for fact in {f.name: f for f in running if heard(f) == latest}.values():
            is_dropped = fact.category != "discharge" and latest < reconciled
            use = {Status.HELD: Use.HELD, Status.ACTIVE: Use.CURRENT}.get(fact.status, Use.UNKNOWN)
            if ran_until_now(fact):
                use = Use.CURRENT
            if is_dropped or is_ended_since:
                use = Use.DOUBTFUL
            if use is not Use.HELD and stop_of(chart, fact, on_arrival=on_arrival):
                use = Use.STOPPED
            found.append((fact, use))
    return found
