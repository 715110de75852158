"""The orders in force, each as the line that a pharmacist would read, and what code makes of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby

from agents.teams.reading import drugs
from agents.teams.reading.chart import Chart, once
from agents.teams.reading.directions import names_a_frequency
from agents.teams.reading.drugs import Use, drug_key
from agents.teams.reading.outcome import death_here
from agents.teams.reading.passages import Passage, notes_so_far
from agents.teams.reading.plug_ins import medicines_elsewhere
from agents.teams.wording import amount, plain, squeezed
from knowledge.drugs.names import Names, read_order
from knowledge.drugs.orders import Order
from knowledge.drugs.review.amounts import packets_a_day
from knowledge.facts import Fact, Kind, Status
from knowledge.terms.table import concepts_in
from knowledge.text.folding import fold

_DECOCTION = re.compile(
    r"饮片|中药|草药|配方颗粒|汤(?:加[减味]|剂)?(?:$|[ (])|decoction|herbal formula"
)
_WEIGHED = re.compile(
    r"(?P<names>(?:[一-鿿]{1,8}、){1,8}[一-鿿]{1,8}(?=各)|[一-鿿]{2,8}|[a-z][a-z' -]{2,40}?)各? ?"
    r"(?:\([一-鿿]{1,6}\))? ?(?P<amount>\d{1,3}(?:\.\d{1,3})? ?(?:g(?![a-z/])|[克片枚条只]))"
    r"(?: ?\([^()]{1,20}\))?"
)
_RATE = re.compile(r"/ ?(?:h|min)|\b(?:over|in|for) \d|skin test", re.IGNORECASE)
_FEWEST_HERBS = 3  # In a note, for it to hold a formula.


@dataclass(frozen=True, slots=True)
class Entry:
    fact: Fact
    order: Order
    is_prescribed: bool  # In this encounter. Otherwise the patient was taking it already.
    is_of_a_formula: bool = False
    note: Fact | None = None  # Where the herb is written, if its order names only the formula.

    @property
    def is_herbal(self) -> bool:
        is_listed = any("herbal_medicines" in drug.keys for drug in self.order.ingredients)
        is_formula = self.is_of_a_formula or is_decoction(self.fact.name)
        return self.order.is_herb or is_listed or is_formula

    @property
    def cited(self) -> tuple[Fact, ...]:
        return (self.fact, self.note) if self.note else (self.fact,)


@once
def orders_of(chart: Chart, names: Names | None = None) -> list[Entry]:
    """Those prescribed here come first. A formula is an entry for each of its herbs."""
    index = names or Names.shipped()
    return [
        entry
        for fact, is_prescribed in _in_force(chart)
        for entry in _entries(chart, fact, is_prescribed, index)
    ]


def line_of(fact: Fact) -> str:
    """Name, dose, route and frequency, each said once."""
    dose = amount(fact.quantity, "en") if fact.quantity and fact.quantity.unit else ""
    written = plain(fact.text)
    if dose and written.isascii() and not (names_a_frequency(written) or _RATE.search(written)):
        written = ""  # "0.5mg Tablet" is what the pharmacy issued, and would pass for the dose.
    said = squeezed(written)
    parts = (drugs.drug_name(fact), dose, fact.route, fact.frequency, "prn" * fact.as_needed)
    unsaid = (part for part in parts if squeezed(part) not in said)
    return " ".join((*unsaid, written)).strip()


def is_decoction(name: str) -> bool:
    return _DECOCTION.search(fold(name)) is not None


@once
def _in_force(chart: Chart) -> list[tuple[Fact, bool]]:
    if death_here(chart):
        return []
    leaving = [f for f in drugs.to_take_home(chart) if f.status is not Status.HELD]
    going = {drug_key(fact.name) for fact in leaving}
    has_left = bool(leaving) and chart.is_stay and not chart.is_open
    ordered = [] if has_left else chart.here(Kind.MEDICINE, "order")
    here = [f for f in ordered if runs(chart, f) and drug_key(f.name) not in going]
    prescribed = [f for f in (*leaving, *here) if f.name and not drugs.is_supply(f.name)]
    own = {fact.source for fact in prescribed}
    others = [f for f in (*_usual(chart), *medicines_elsewhere(chart)) if f.source not in own]
    return [*((fact, True) for fact in prescribed), *((fact, False) for fact in others)]


def runs(chart: Chart, order: Fact) -> bool:
    """An order that is not yet active is the one that most needs a review."""
    if order.status in (Status.CANCELLED, Status.HELD):
        return False
    if order.until:
        is_cut_short = order.status is Status.STOPPED and chart.is_open
        return order.until.time > chart.as_of and not is_cut_short
    return order.status is not Status.STOPPED and not (
        chart.is_stay and order.status is Status.DONE
    )


def _usual(chart: Chart) -> Iterator[Fact]:
    """On a ward, only what is ordered is given. But families go on bringing herbs."""
    listed = [*drugs.regimen(chart), *drugs.only_in_notes(chart)]
    for fact, use in listed:
        is_herbal = is_decoction(fact.name) or concepts_in("herb", fact.name)
        if use in (Use.CURRENT, Use.UNKNOWN) and fact.name and (is_herbal or not chart.is_stay):
            yield fact


def _entries(chart: Chart, fact: Fact, is_prescribed: bool, names: Names) -> list[Entry]:
    """A formula's weights are those of one packet, which is a day's unless it says more."""
    herbs, note = _herbs_in(f"{fact.name} {fact.text}"), None
    if len(herbs) < 2 or _known(herbs, names) < 2:
        written = _formula_in_notes(chart, fact, names) if is_decoction(fact.name) else []
        if not written:
            return [Entry(fact, read_order(line_of(fact), names), is_prescribed)]
        herbs, note = [h for p in written for h in _herbs_in(p.typed)], written[0].fact
    packets = packets_a_day(fact.text)
    lines = (f"{herb} 每日{packets}剂" if packets > 1 else herb for herb in herbs)
    orders = (replace(read_order(line, names), times_a_day=Decimal(packets)) for line in lines)
    return [Entry(fact, order, is_prescribed, True, note) for order in orders]


def _herbs_in(text: str) -> list[str]:
    return [
        f"{name.strip()} {found['amount']}"
        for found in _WEIGHED.finditer(fold(text))
        for name in found["names"].split("、")
    ]


def _formula_in_notes(chart: Chart, order: Fact, names: Names) -> list[Passage]:
    """The last of its day and encounter, unless that day has another such order."""
    day = order.at.day if order.at else None
    rivals = (f for f in chart.of(Kind.MEDICINE, order.category) if is_decoction(f.name))
    if sum(bool(f.at and f.at.day == day) for f in rivals) != 1:
        return []
    for note in reversed(notes_so_far(chart)):
        if note.fact.encounter == order.encounter and note.fact.at and note.fact.at.day == day:
            weighed = groupby(note.passages, lambda passage: bool(_herbs_in(passage.typed)))
            stretches = (list(some) for is_weighed, some in weighed if is_weighed)
            found = [p for some in stretches if _is_a_formula(some, names) for p in some]
            if found:
                return found
    return []


def _is_a_formula(passages: list[Passage], names: Names) -> bool:
    """A line of herbs that nobody knows belongs to the formula that it continues."""
    return _known([h for p in passages for h in _herbs_in(p.typed)], names) >= _FEWEST_HERBS


def _known(herbs: list[str], names: Names) -> int:
    return sum(read_order(herb, names).is_herb for herb in herbs)
