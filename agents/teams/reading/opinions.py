"""Each specialty's last word in an encounter, and the drugs on which those words disagree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from agents.teams.reading import cues
from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.directions import in_use
from agents.teams.reading.drugs import ingredients
from agents.teams.reading.passages import Note, Passage, doctors_notes
from agents.teams.reading.specialties import specialty_in
from agents.teams.reading.stops import verdicts
from agents.teams.reading.tables import are_akin
from agents.teams.reading.visits import PLANS
from knowledge.facts import Fact, Status
from knowledge.terms.table import Concept
from knowledge.text.sections import Topic

_WARD = (
    "progress",
    "round",
    "postoperative",
    "transfer",
    "first_progress",
    "outpatient",
    "admission",
)
_SIGNED = re.compile(r"会诊科室[:：].{2,12}|\b(?:consulting )?service: .{2,30}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Opinion:
    note: Note
    passages: list[Passage]

    @property
    def stances(self) -> dict[Concept, tuple[bool, Passage]]:
        """For each drug, whether it is to be off."""
        return {drug: (is_off, p) for p in self.passages for drug, is_off in verdicts(p)}


@once
def last_opinions(chart: Chart) -> list[Opinion]:
    """The consultants', oldest first, and then the patient's own team's."""
    notes = doctors_notes(chart)
    consulted = {_speaker(n.fact): n for n in notes if n.fact.category == "consultation"}
    own = (_opinion(note) for note in reversed(notes) if note.fact.category in _WARD)
    opinions = [_opinion(n) for n in sorted(consulted.values(), key=lambda n: when(n.fact))]
    ours = next((opinion for opinion in own if opinion.passages), None)
    return [opinion for opinion in [*opinions, ours] if opinion and opinion.passages]


def conflicts(chart: Chart) -> Iterator[tuple[Concept, Passage, Passage]]:
    """A drug, the words against it and the words for it. Only consultants' are compared."""
    consultants = [o for o in last_opinions(chart) if o.note.fact.category == "consultation"]
    for one, other in permutations(consultants, 2):
        for drug, (is_off, against) in one.stances.items():
            pro = (p for d, (off, p) in other.stances.items() if not off and are_akin([d], [drug]))
            if is_off and (words := next(pro, None)):
                yield drug, against, words


def unheeded(chart: Chart) -> Iterator[tuple[Fact, Passage]]:
    """Running orders for a drug that a consultant's last word was to stop."""
    consultants = (o for o in last_opinions(chart) if o.note.fact.category == "consultation")
    stops = [(drug, p) for o in consultants for drug, (is_off, p) in o.stances.items() if is_off]
    for order in (fact for fact in in_use(chart) if fact.status is not Status.HELD):
        for drug, passage in stops:
            is_it = any(each.is_a(drug.id) for each in ingredients(order.name))
            if is_it and when(order) < when(passage.fact):
                yield order, passage


def _speaker(note: Fact) -> object:
    signed = _SIGNED.search(note.text)
    return (
        specialty_in(note.name)
        or specialty_in(signed[0] if signed else note.author)
        or (
            note.name,
            note.author,
        )
    )


def _opinion(note: Note) -> Opinion:
    judged = note.on(Topic.ASSESSMENT, *PLANS)
    loose = (p for p in note.on(Topic.OPENING, Topic.EXAMINATION, Topic.INTERVAL))
    decided = [p for p in loose if p.has(cues.INTENTION) or p.has(cues.OPINION)]
    return Opinion(note, judged or decided)
