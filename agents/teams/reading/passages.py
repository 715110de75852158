"""Notes as quotable sentences, each knowing its section and whether it was copied forward."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from agents.teams.definition import DICTATION
from agents.teams.reading import cues
from agents.teams.reading.chart import Chart, once
from agents.teams.reading.lists import Piece, pieces, with_subheadings
from agents.teams.wording import plain
from governance.sources import Source, Span
from knowledge.facts import Fact, Kind
from knowledge.text.folding import fold
from knowledge.text.sections import Section, Topic, sections
from knowledge.text.sentences import language_of

DIAGNOSES = (
    Topic.ADMISSION_DIAGNOSIS,
    Topic.DIAGNOSIS,
    Topic.OPERATIVE_DIAGNOSIS,
    Topic.DISCHARGE_DIAGNOSIS,
)
_ENCOUNTERS_BACK = 4
_LONGEST_DIAGNOSIS = 90
_INSIGNIFICANT = re.compile(r"[\s,，、;。!]|\.(?!\d)")
_ONLY_A_DATE_OR_LABEL = re.compile(r"[\d\s:./年月日时分-]*|.*:")

_Place = tuple[Span, Topic, str, str]  # A passage without its note.


@dataclass(frozen=True, eq=False)
class Passage:
    fact: Fact
    span: Span
    topic: Topic = Topic.OPENING
    heading: str = ""
    marker: str = ""
    is_repeat: bool = False  # An earlier note of the same encounter has the same words.

    @property
    def source(self) -> Source:
        return replace(self.fact.source, span=self.span)

    @property
    def typed(self) -> str:
        return self.fact.text[self.span[0] : self.span[1]]

    @property
    def words(self) -> str:
        label, _, rest = self.typed.rpartition("\n")  # Only a subheading spans lines.
        colon = "：" if language_of(self.typed) == "zh" else ": "
        lead = label and plain(label).rstrip(":：") + colon
        return lead + plain(rest.lstrip(" -•*·")).rstrip("；;，,")

    @cached_property
    def folded(self) -> str:
        return fold(self.typed).rstrip("。.")

    @cached_property
    def gist(self) -> str:
        """The same for two sentences that differ only in spacing, case and punctuation."""
        return _INSIGNIFICANT.sub("", self.folded)

    @property
    def opens_line(self) -> bool:
        """Or follows a heading."""
        before = self.fact.text[max(0, self.span[0] - 12) : self.span[0]]
        return before.rstrip(" ")[-1:] in ("\n", ":", "：")

    def has(self, cue: re.Pattern[str]) -> bool:
        return cue.search(self.folded) is not None


@dataclass(frozen=True, slots=True)
class Note:
    fact: Fact
    passages: list[Passage]

    def on(self, *topics: Topic) -> list[Passage]:
        return [passage for passage in self.passages if passage.topic in topics]


@once
def notes_here(chart: Chart) -> list[Note]:
    """The notes of this encounter, oldest first. A dictation is read apart, in `dictation.py`."""
    return read_notes(f for f in chart.here(Kind.NOTE) if f.category != DICTATION)


@once
def doctors_notes(chart: Chart) -> list[Note]:
    return [note for note in notes_here(chart) if note.fact.category != "nursing"]


@once
def earlier_notes(chart: Chart) -> list[Note]:
    """The doctors' notes of the last few encounters before this one, oldest first."""
    earlier = [f for f in chart.before(Kind.NOTE) if f.category != "nursing"]
    recent = list(dict.fromkeys(f.encounter for f in reversed(earlier)))[:_ENCOUNTERS_BACK]
    notes = (read_notes(f for f in earlier if f.encounter == each) for each in reversed(recent))
    return [note for some in notes for note in some]


def notes_so_far(chart: Chart) -> list[Note]:
    """The doctors', of the last few encounters and of this one, oldest first."""
    return [*earlier_notes(chart), *doctors_notes(chart)]


def last_notes(chart: Chart) -> list[Note]:
    """The notes of the latest earlier encounter that has any."""
    notes = earlier_notes(chart)
    return [note for note in notes if note.fact.encounter == notes[-1].fact.encounter]


def read_notes(facts: Iterable[Fact]) -> list[Note]:
    said: set[str] = set()
    notes = []
    for fact in facts:
        passages = passages_of(fact)
        marked = [replace(p, is_repeat=True) if p.gist in said else p for p in passages]
        notes.append(Note(fact, marked))
        if fact.category != "nursing":
            said.update(passage.gist for passage in passages)
    return notes


def passages_of(note: Fact) -> list[Passage]:
    return [Passage(note, *place) for place in _outline(note.text, note.name)]


def sentences_of(fact: Fact) -> list[Passage]:
    """The text of a report, which has no sections of a note's kind."""
    found = (Passage(fact, piece.span) for piece in pieces(fact.text, (0, len(fact.text))))
    return [passage for passage in found if passage.words]


def distinct(passages: Iterable[Passage]) -> list[Passage]:
    first: dict[str, Passage] = {}
    for passage in passages:
        first.setdefault(passage.gist, passage)
    return list(first.values())


@lru_cache(maxsize=512)  # Each of a team's members, and each record check, reads the same notes.
def _outline(text: str, title: str) -> tuple[_Place, ...]:
    return tuple(place for section in sections(text) for place in _places(text, title, section))


def _places(text: str, title: str, section: Section) -> Iterator[_Place]:
    topic, found = section.topic, pieces(text, section.span)
    if topic in (Topic.EXAMINATION, Topic.RESULTS):
        found = with_subheadings(text, found)
    for index, piece in enumerate(found):
        typed = fold(text[piece.span[0] : piece.span[1]])
        if index and topic in (*DIAGNOSES, Topic.OTHER) and _is_prose(piece, typed):
            topic = Topic.OPENING  # A list of diagnoses, or a line of identity, has no end mark.
        is_empty = _ONLY_A_DATE_OR_LABEL.fullmatch(typed) or not any(map(str.isalnum, typed))
        if not is_empty and typed != fold(title):
            yield piece.span, topic, section.heading, piece.marker


def _is_prose(piece: Piece, typed: str) -> bool:
    is_long = len(typed.encode()) > _LONGEST_DIAGNOSIS
    return not piece.marker and (is_long or cues.PROSE.search(typed) is not None)
