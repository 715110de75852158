"""Age, sex and the states that put a patient outside a score's population."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from agents.teams.reading.chart import Chart
from agents.teams.reading.inputs.finders import finds
from agents.teams.reading.inputs.words import Stance, Word, listed
from agents.teams.reading.passages import Passage, doctors_notes
from agents.teams.reading.prescribing.kidney import DIALYSIS_DAYS, kidneys_of, sex_of
from agents.teams.reading.prescribing.pregnancy import CHILDBEARING, pregnancy_of
from knowledge.calculators.inputs import NO, YES
from knowledge.calculators.knowing import Basis, Given
from knowledge.facts import Kind, Quantity
from knowledge.terms.families import shown_by
from knowledge.terms.table import concepts, concepts_in
from knowledge.text.sections import Topic

_OPENINGS = (Topic.OPENING, Topic.OTHER, Topic.COMPLAINT, Topic.PRESENT_ILLNESS)
_WHO = r"^(?:患者|病人)?[:,， ]*(?:(?!.{0,2}[父母子女妻夫兄弟姐妹孙])[一-鿿]{2,3}[,， ])?"
_AGED = r"^(?:(?:the patient|patient|this|s?he|mrs?\.? \w+|ms\.? \w+) is )?(?:an? )?(\d{1,3})"
_OLD = r"[ -]?(?:years?[ -]old|y/?o)\b"
_AGE = re.compile(
    rf"(?:{_WHO}(?:[男女]性?[,， ]*)?|年龄: ?)(\d{{1,3}}) ?岁(?![时起前])|{_AGED}{_OLD}"
)
_SEX = re.compile(
    rf"{_WHO}(?:\d{{1,3}}岁[,， ]*)?[男女]性?(?=[,， \d]|患者|$)|性别: ?[男女]"
    rf"|{_AGED}{_OLD} (?:\w+ )?(?:(?:wo|gentle)?man|(?:fe)?male|lady)\b"
)
_FEMALE = re.compile(r"(?:女性?|woman|female|lady)$")


@finds("age")
def age(chart: Chart) -> Iterator[Given]:
    if chart.patient and (since_birth := chart.age_at(None)) is not None:
        yield Given(Quantity(Decimal(since_birth.years), "years"), cited=(chart.patient,))
    else:
        for match, passage in _introduced(chart, _AGE):
            yield Given(Quantity(Decimal(match[match.lastindex or 0]), "years"), cited=(passage,))


@finds("sex")
def sex(chart: Chart) -> Iterator[Given]:
    if chart.patient and (recorded := sex_of(chart)):
        yield Given(recorded, cited=(chart.patient,))
    elif not chart.patient or chart.patient.category != "other":
        for match, passage in _introduced(chart, _SEX):
            yield Given("female" if _FEMALE.search(match[0]) else "male", cited=(passage,))


@finds("pregnant")
def pregnant(chart: Chart) -> Iterator[Given]:
    """Silence is unknown, in anybody who could be."""
    since_birth = chart.age_at(None)
    if word := pregnancy_of(chart):
        yield Given(YES if word.is_pregnant else NO, cited=(word.fact,))
    elif chart.patient and since_birth is not None and since_birth.years not in CHILDBEARING:
        yield Given(NO, cited=(chart.patient,))
    elif coded := [w for w in _had(chart, "pregnancy") if _is_of_this_encounter(chart, w)]:
        yield Given(YES, cited=(coded[-1].cited,))
    elif removed := _had(chart, "hysterectomy"):
        yield Given(NO, cited=(removed[-1].cited,))
    else:
        yield from (replace(each, value=NO) for each in sex(chart) if each.value == "male")


@finds("on_dialysis")
def on_dialysis(chart: Chart) -> Iterator[Given]:
    coded = (
        word.cited
        for word in _had(chart, "dialysis")
        if not concepts_in("procedure", word.fact.name)  # A name is judged by `kidneys_of`.
        if _is_of_this_encounter(chart, word) or chart.within(DIALYSIS_DAYS, word.at)
    )
    shown = kidneys_of(chart).dialysis or next(coded, None)
    yield Given(YES, cited=(shown,)) if shown else Given(NO, basis=Basis.UNLISTED)


@finds("creatinine_unsteady")
def creatinine_unsteady(chart: Chart) -> Iterator[Given]:
    kidneys = kidneys_of(chart)
    if kidneys.creatinine and kidneys.earlier:
        yield Given(YES, cited=(kidneys.earlier, kidneys.creatinine))
    elif kidneys.creatinine:
        yield Given(NO, cited=(kidneys.creatinine,))


def _had(chart: Chart, concept_id: str) -> list[Word]:
    words = listed(chart).get(concepts()[concept_id], ())
    return [word for word in words if word.stance in (Stance.HAS, Stance.HAD)]


def _is_of_this_encounter(chart: Chart, word: Word) -> bool:
    """A diagnosis that stands, and is one by its code."""
    is_coded = any(
        each.concept == word.concept for each in shown_by(word.fact.codes, Kind.CONDITION)
    )
    is_standing = word.stance is Stance.HAS and word.fact.kind is Kind.CONDITION
    return is_coded and is_standing and chart.is_here(word.fact)


def _introduced(chart: Chart, cue: re.Pattern[str]) -> list[tuple[re.Match[str], Passage]]:
    """How the first of this encounter's notes to do so presents the patient."""
    openings = (p for note in doctors_notes(chart) for p in note.on(*_OPENINGS)[:6])
    said = ((cue.search(passage.folded), passage) for passage in openings)
    return [(match, passage) for match, passage in said if match][:1]
