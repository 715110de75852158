"""Notes as clauses, and what it is for one of them to be contradicted."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.passages import Passage, earlier_notes, passages_of
from governance.sources import Span
from knowledge.facts import Fact, Facts, Kind, Moment, Severity, Text
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood
from knowledge.text.reading import read
from knowledge.text.sections import Topic
from knowledge.text.tokens import Token

HOUR, DAY = 3_600, 86_400
# What these sections say is of an earlier time, or of someone else.
HISTORY = (Topic.PRESENT_ILLNESS, Topic.PAST_HISTORY, Topic.BACKGROUND, Topic.HOME_MEDICINES)
UNSURE = Mood.UNCLEAR | Mood.UNRECORDED | Mood.DOUBTED | Mood.CONDITIONAL | Mood.RELATIVE
NOT_TAKEN = UNSURE | Mood.NEGATED | Mood.ALLERGEN | Mood.ENDED | Mood.PAST | Mood.REPLACED
_CLAUSE = re.compile(r"(?:[^,，;；]|(?<=\d),(?=\d{3}\b))+")


@dataclass(frozen=True, eq=False)
class Sentence(Passage):
    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        """Their spans count from the start of the sentence."""
        return read(self.typed)


@dataclass(frozen=True, eq=False)
class Clause(Passage):
    """Its words are read only when a rule asks, and then in the light of the whole sentence."""

    sentence: Sentence = field(kw_only=True)

    @property
    def offset(self) -> int:
        return self.span[0] - self.sentence.span[0]

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        tokens, ends = self.sentence.tokens, (self.offset, self.offset + len(self.typed))
        first, last = (bisect_left(tokens, end, key=lambda token: token.start) for end in ends)
        return tokens[first:last]

    @cached_property
    def lead(self) -> str:
        """Itself, and what comes shortly before it in its sentence. Folded."""
        return fold(self.fact.text[max(self.sentence.span[0], self.span[0] - 200) : self.span[1]])

    def follows(self, cue: re.Pattern[str]) -> bool:
        return cue.search(self.lead) is not None


@dataclass(frozen=True, slots=True, kw_only=True)
class Discrepancy:
    kind: str
    about: str  # Tells it from others of its kind in the same note, in no language.
    said: Passage
    witness: Passage | Fact
    shown: Text | None = None  # What the witness shows, where it cannot just be quoted.
    correction: Text
    severity: Severity = Severity.WARNING


def including(chart: Chart, note: Fact) -> tuple[Chart, Fact]:
    """The chart as it would be with this note in it, in place of any other version."""
    note = replace(note, at=note.at or Moment(chart.as_of))
    if note in chart.here(Kind.NOTE):
        return chart, note
    here = chart.encounter.encounter if chart.encounter else note.encounter or note.source.id
    note = replace(note, encounter=here)
    return _with(chart, note), note


@once
def _with(chart: Chart, note: Fact) -> Chart:
    others = (f for kind in Kind for f in chart.of(kind) if not is_from(f, note))
    return Chart(Facts([*others, note], encounter=note.encounter), chart.as_of)


def is_from(fact: Fact, note: Fact) -> bool:
    return (fact.extracted_from or fact.source).id == note.source.id


def independent(facts: list[Fact]) -> list[Fact]:
    """A fact that was read out of a note only repeats that note."""
    return [fact for fact in facts if fact.extracted_from is None]


@once
def notes_in_reach(chart: Chart) -> list[Fact]:
    """This encounter's notes, after those of the last few."""
    return [*(note.fact for note in earlier_notes(chart)), *chart.here(Kind.NOTE)]


@once
def clauses_of(_chart: Chart, note: Fact) -> list[Clause]:
    return [clause for passage in passages_of(note) for clause in split(passage)]


def split(passage: Passage) -> Iterator[Clause]:
    fact, (offset, _), labels = passage.fact, passage.span, (passage.topic, passage.heading)
    sentence = Sentence(fact, passage.span, *labels)
    for match in _CLAUSE.finditer(passage.typed):
        if any(map(str.isalnum, words := match[0].strip())):
            start = offset + match.start() + match[0].index(words)
            yield Clause(fact, (start, start + len(words)), *labels, sentence=sentence)


@once
def folded_text(_chart: Chart, note: Fact) -> str:
    return fold(note.text)


def clause_at(chart: Chart, note: Fact, span: Span) -> Clause | None:
    """The first clause that reaches into this span. A heading or a bare date is in none."""
    clauses = clauses_of(chart, note)
    at = bisect_left(clauses, span[0] + 1, key=lambda clause: clause.span[1])
    return next((clause for clause in clauses[at : at + 1] if clause.span[0] < span[1]), None)
