"""A note that denies a known allergy, names one that the list denies, or gives the allergen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from agents.teams.reading import cues
from agents.teams.reading.allergies import allergens, clashes, denials, in_force
from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.discrepancies.clauses import (
    HISTORY,
    NOT_TAKEN,
    Discrepancy,
    clauses_of,
    independent,
)
from agents.teams.reading.drugs import drug_key, ingredients
from agents.teams.reading.passages import Passage
from agents.teams.wording import plain
from knowledge.facts import Fact, Kind, Severity, Status, Text
from knowledge.text.allergies.notes import allergy_statements
from knowledge.text.allergies.statements import AllergyStatement
from knowledge.text.grammar import Role
from knowledge.text.sections import Topic
from knowledge.text.sentences import sentence_spans

_GIVING = cues.any_of(
    r"予 [加改续换]用 改为 继续 口服 静[滴脉注] 带药",
    r"start\w* continu\w+ give\w* begin prescrib\w+ switch\w*_to add resume po iv",
)
_OTHERWISE = re.compile(r"其[他它余]|余[无未否]|other|apart|except", re.IGNORECASE)
_KNOWINGLY = cues.any_of(
    r"过敏 皮试 脱敏 耐受 禁 避免 勿 停 不[用予宜]",
    r"allerg\w+ tolerat\w+ desensiti\w+ challenge test_dose avoid\w* instead stop\w* not",
)


@dataclass(frozen=True, slots=True)
class _Known:
    allergy: Fact
    witness: Passage | Fact  # The note's own sentence, where a note is all that says so.


def allergy_discrepancies(chart: Chart, note: Fact) -> Iterator[Discrepancy]:
    """An allergy that came to light after the note was written does not contradict it."""
    known = [each for each in _known(chart) if when(each.allergy) <= when(note) or not note.at]
    for said, fact in _stated(chart)[note.source.id]:
        if fact.category in ("none_known", "no_drug_allergy"):
            yield from _denied(said, fact, known)
        elif fact.category == "allergen" and fact.status is Status.ACTIVE:
            yield from _unlisted(chart, said, fact)
    yield from _given(chart, note, known) if known else ()


def _denied(said: Passage, denial: Fact, known: list[_Known]) -> Iterator[Discrepancy]:
    is_total = denial.category == "none_known"
    against = [each for each in known if is_total or ingredients(each.allergy.name)]
    for each in [each for each in against if not _is_beside(said, each.witness)][:1]:
        name = plain(each.allergy.name)
        correction = Text(f"核实后写明{name}过敏", f"confirm it and record the allergy to {name}")
        yield _against(each, said, "allergy_denied", correction)


def _unlisted(chart: Chart, said: Passage, allergy: Fact) -> Iterator[Discrepancy]:
    if drug_key(allergy.name) in {drug_key(f.name) for f in independent(allergens(chart))}:
        return
    name, is_drug = plain(allergy.name), bool(ingredients(allergy.name))
    for denial in [f for f in independent(denials(chart)) if is_drug or f.category == "none_known"][
        -1:
    ]:
        yield Discrepancy(
            kind="allergy_unlisted",
            about=drug_key(allergy.name),
            said=said,
            witness=denial,
            shown=Text("过敏登记为无已知过敏", "the allergy list says that none is known"),
            correction=Text(
                f"核实后把{name}加入过敏登记，或改正记录",
                f"confirm it and add {name} to the list, or correct the note",
            ),
        )


def _given(chart: Chart, note: Fact, known: list[_Known]) -> Iterator[Discrepancy]:
    by_fact = {each.allergy: each for each in known}
    for clause in clauses_of(chart, note):
        is_listed = clause.topic in (Topic.PLAN, Topic.DISCHARGE_MEDICINES)
        if clause.topic in (*HISTORY, Topic.ALLERGIES, Topic.COURSE, Topic.OTHER):
            continue
        if not (is_listed or clause.follows(_GIVING)) or clause.sentence.has(_KNOWINGLY):
            continue
        for drug in (t for t in clause.tokens if t.role is Role.DRUG and not t.mood & NOT_TAKEN):
            for clash in [c for c in clashes(drug.text, by_fact) if c.is_close][:1]:
                correction = Text(
                    "换用其他药物，或写明仍可使用的理由",
                    "choose another drug, or say why this one is safe",
                )
                found = _against(by_fact[clash.allergy], clause, "allergen_in_note", correction)
                yield replace(found, about=drug.key, severity=Severity.CRITICAL)


def _against(known: _Known, said: Passage, kind: str, correction: Text) -> Discrepancy:
    name = plain(known.allergy.name)
    listed = Text(f"过敏登记中有{name}", f"the allergy list has {name}")
    if known.allergy.extracted_from:
        listed = Text(f"另一份记录写有{name}过敏", f"another note gives an allergy to {name}")
    return Discrepancy(
        kind=kind,
        about="",
        said=said,
        witness=known.witness,
        shown=listed if isinstance(known.witness, Fact) else None,
        correction=correction,
    )


def _is_beside(denial: Passage, witness: Passage | Fact) -> bool:
    """ "No drug allergy apart from penicillin" is one statement."""
    return isinstance(witness, Passage) and witness.source == denial.source


@once
def _known(chart: Chart) -> list[_Known]:
    """The list's entries first. What a clinician has refuted there, no note brings back."""
    stated = _stated(chart)
    found = [
        _Known(fact, fact)
        for fact in in_force(chart)
        if not (fact.extracted_from and fact.extracted_from.id in stated)
    ]
    taken = {drug_key(fact.name) for fact in independent(allergens(chart))}
    for said, fact in (each for some in stated.values() for each in some):
        is_allergy = fact.category == "allergen" and fact.status is Status.ACTIVE
        if is_allergy and drug_key(fact.name) not in taken:
            taken.add(drug_key(fact.name))
            found.append(_Known(fact, said))
    return found


def _statements(text: str) -> list[AllergyStatement]:
    """The reader drops "none known" from a note that names an allergen. Here that is the point."""
    found = allergy_statements(text)
    if any(each.category == "allergen" for each in found):
        for start, end in sentence_spans(text):
            alone = (
                [] if _OTHERWISE.search(text, start, end) else allergy_statements(text[start:end])
            )
            found += (replace(e, span=(start, end)) for e in alone if e.category == "none_known")
    return found


@once
def _stated(chart: Chart) -> dict[str, list[tuple[Passage, Fact]]]:
    """What each note says of allergies, as facts of its own time."""
    return {
        note.source.id: [
            (
                Passage(note, each.span),
                replace(
                    note,
                    kind=Kind.ALLERGY,
                    name=each.name,
                    category=each.category,
                    status=each.status,
                ),
            )
            for each in _statements(note.text)
        ]
        for note in chart.here(Kind.NOTE)
    }
