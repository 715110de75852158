"""The front page's diagnoses: the final coded list, or else those that a closing note writes."""

from dataclasses import dataclass
from functools import cached_property

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.diagnoses import coded, final_in, listed_in
from agents.teams.reading.passages import Passage, doctors_notes
from agents.teams.reading.problems import diseases_in
from agents.teams.wording import plain
from governance.sources import Source
from knowledge.facts import Fact, Kind, Status
from knowledge.terms.icd10 import IN_TEXT, Icd10, is_icd10
from knowledge.terms.table import Concept
from knowledge.text.folding import narrow
from knowledge.text.sections import Topic


@dataclass(frozen=True, eq=False)
class Entry:
    where: Fact | Passage
    name: str
    typed: str = ""  # Its ICD-10 code, as it was entered.
    is_principal: bool = False

    @property
    def source(self) -> Source:
        return self.where.source

    @property
    def label(self) -> str:
        if isinstance(self.where, Passage):
            return self.where.words
        return f"{self.name} {self.typed}".strip()

    @cached_property
    def code(self) -> Icd10 | None:
        return Icd10.read(self.typed)

    @property
    def diseases(self) -> tuple[Concept, ...]:
        """By its words alone, since its code may be wrong."""
        return diseases_in(self.name)

    @property
    def is_coded_otherwise(self) -> bool:
        return not self.typed and isinstance(self.where, Fact) and bool(self.where.codes)


@once
def front_page(chart: Chart) -> list[Entry]:
    """The principal diagnosis first. One that was ruled out is not on the page."""
    final = _listed(chart, "discharge")
    return final or written_at_end(chart) or _listed(chart, "encounter")


@once
def written_at_end(chart: Chart) -> list[Entry]:
    """The first is the principal one, as a front page and a discharge record both have it."""
    notes = list(reversed(doctors_notes(chart)))
    pages = (n for n in notes if n.fact.category == "front_page")
    lists = [
        *(listed_in(note, Topic.DISCHARGE_DIAGNOSIS, Topic.DIAGNOSIS) for note in pages),
        *map(final_in, notes),
    ]
    written = next(filter(None, lists), [])
    return [_written(passage, not index) for index, passage in enumerate(written)]


def _written(passage: Passage, is_principal: bool) -> Entry:
    code = IN_TEXT.search(narrow(passage.words))
    name = passage.words[: code.start()] + passage.words[code.end() :] if code else passage.words
    name = name.replace("()", "").replace("（）", "").strip(" ,，:：")
    return Entry(passage, name, code[0] if code else "", is_principal)


def _listed(chart: Chart, category: str) -> list[Entry]:
    facts = [f for f in coded(chart.here(Kind.CONDITION, category)) if not f.extracted_from]
    facts = [fact for fact in facts if fact.status is not Status.REFUTED]
    return [
        Entry(
            fact,
            plain(fact.name),
            next((code.code for code in fact.codes if is_icd10(code.system)), ""),
            fact.rank == 1 or len(facts) == 1,
        )
        for fact in facts
    ]
