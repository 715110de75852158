"""Build, smoking, drinking and what runs in the family."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from agents.teams.reading.cardiovascular.signs import Sign, answer, ever, still
from agents.teams.reading.chart import Chart, once
from agents.teams.reading.inputs.finders import finds
from agents.teams.reading.inputs.scores import given_for
from agents.teams.reading.passages import Passage, notes_so_far
from agents.teams.reading.tables import any_is
from knowledge.calculators import patient
from knowledge.calculators.inputs import NO, YES, Measure
from knowledge.calculators.knowing import Given, known
from knowledge.facts import Fact, Kind, Quantity
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood
from knowledge.text.mentions import mentions

OBESE = 30
_RECORDED_BMI = Measure(
    id="body_mass_index", title=patient.BMI.title, unit=patient.BMI.unit, plausible=(8, 100)
)
_RELATIVE = re.compile(r"家族|[父母兄弟姐妹]|famil|father|mother|brother|sister|parent|\bfhx?\b")
_ABSTAINS = re.compile(
    r"^(?:目前|现在?)?[不无否未]|从[不未]|[已经]戒|^戒|\b(?:never|none|non|former|ex)\b|^not?\b"
    r"|\bnon-?(?:smok|drink)|\bnot (?:smok|drink)|(?<!to )\b(?:quit|stopped)\b"
)
_UNTOLD = re.compile(r"不详|unknown|refused|^有.*史|^has ")


@finds("bmi")
def bmi(chart: Chart) -> Iterator[Given]:
    """From the latest weight, unless a later index is recorded."""
    yield from given_for(_RECORDED_BMI, chart)
    measures = (patient.WEIGHT, patient.HEIGHT)
    weight, height = (known(m, {m.id: given_for(m, chart)}, chart.as_of) for m in measures)
    if weight.given and height.given and weight.is_exact and height.is_exact:
        index = Decimal(weight.possible[0]) * 10_000 / Decimal(height.possible[0]) ** 2
        value = Quantity(patient.BMI.rounded(index), patient.BMI.unit)
        yield Given(value, weight.given.at, (*weight.given.cited, *height.given.cited))


@finds("obese")
def obese(chart: Chart) -> Iterator[Given]:
    index = known(patient.BMI.within(days=365), {"bmi": given_for(patient.BMI, chart)}, chart.as_of)
    if index.given and index.is_exact:
        is_obese = Decimal(index.possible[0]) >= OBESE
        yield Given(YES if is_obese else NO, index.given.at, index.given.cited)
    else:
        yield from answer(chart, still(chart, Sign("obesity")))


@finds("smoker")
def smoker(chart: Chart) -> Iterator[Given]:
    """One who has stopped does not count, though HEART would count the first three months."""
    words = r"tobacco (?:use disorder|abuse)|nicotine dependence|smokes tobacco|烟草依赖"
    yield from answer(chart, still(chart, Sign(words=words)))
    for fact in _habit(chart, "吸烟|smoking"):
        yield Given(NO if _ABSTAINS.search(fold(fact.text)) else YES, fact.at, (fact,))


@finds("alcohol_excess")
def alcohol_excess(chart: Chart) -> Iterator[Given]:
    """That somebody drinks does not say how much."""
    words = r"alcohol (?:abuse|withdrawal)|unhealthy alcohol|酗酒"
    heavy = still(chart, Sign("alcohol_dependence", words, unless="remission|已戒"))
    yield from answer(chart, heavy)
    for fact in () if heavy else _habit(chart, "饮酒情况|alcohol use$"):
        yield Given(NO if _ABSTAINS.search(fold(fact.text)) else "", fact.at, (fact,))


def _in_the_family(chart: Chart, concepts: str, words: str) -> Iterator[Given]:
    yield from answer(chart, ever(chart, Sign(words=words, only="家族史|family history")))
    told = [
        (not each.negated, passage)
        for passage in _of_relatives(chart)
        for each in mentions(passage.typed)
        if Mood.RELATIVE in each.mood and any_is([each.concept], frozenset(concepts.split()))
    ]
    if told:
        has_it, passage = max(reversed(told), key=lambda each: each[0])
        yield Given(YES if has_it else NO, passage.fact.at, (passage,))


finds("family_coronary_disease")(
    partial(
        _in_the_family,
        concepts="coronary_artery_disease myocardial_infarction acute_coronary_syndrome angina",
        words="冠心病|心肌梗|缺血性心|isch\\w+ heart|coronary|infarct",
    )
)
finds("family_clots")(
    partial(_in_the_family, concepts="venous_thromboembolism thrombosis", words="栓|thromb|embol")
)


@once
def _of_relatives(chart: Chart) -> list[Passage]:
    notes = notes_so_far(chart)
    return [passage for note in notes for passage in note.passages if passage.has(_RELATIVE)]


def _habit(chart: Chart, name: str) -> list[Fact]:
    asked = (f for f in chart.of(Kind.OBSERVATION, "social", "survey") if f.text)
    ours = (fact for fact in asked if re.search(name, fold(fact.name)))
    return [fact for fact in ours if not _UNTOLD.search(fold(fact.text))][-1:]
