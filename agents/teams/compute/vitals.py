"""Vital signs, as one line."""

from collections.abc import Iterable, Sequence

from agents.teams.definition import Output
from agents.teams.prose import Pen
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.narrative import LAST_DAYS
from agents.teams.reading.results import OXYGEN, SIGNS, VITALS, test_name, test_of, vital_of, vitals
from agents.teams.reading.trends import drifting_signs
from agents.teams.wording import amount, plain, rounded
from knowledge.facts import Fact, Part, Statement
from knowledge.terms.table import concepts


def first_vitals(chart: Chart, pen: Pen, *, is_labelled: bool = True) -> Output:
    early = [f for f in vitals(chart) if chart.is_here(f) and chart.is_early(f.at)]
    if any(vital_of(fact) != "pain_score" for fact in early):
        label = pen("生命体征", "Vital signs") if is_labelled else pen("入院时", "On arrival")
        yield from _lines(pen, one_of_each(reversed(early)), label)
    if not any(vital_of(fact) in SIGNS for fact in early):
        yield pen.gap(
            "no_vitals", "未记录就诊时的生命体征", "No vital signs on arrival are recorded"
        )


def last_vitals(chart: Chart, pen: Pen) -> Output:
    if late := closing_vitals(chart):
        yield from _lines(pen, late, pen("末次生命体征", "Last vital signs"))
    else:
        yield pen.gap(
            "no_last_vitals",
            "未记录最后两天的生命体征",
            "No vital signs are recorded for the last two days",
        )


@writes
def latest_vitals(chart: Chart, pen: Pen) -> Output:
    """The last set, with pressure and weight from before it if it has none."""
    chart = chart.with_extracts
    latest = one_of_each(vitals(chart))
    day = pen.day(vitals(chart)[-1].at) if latest else ""
    shown = [
        f for f in latest if pen.day(f.at) == day or vital_of(f) in ("blood_pressure", "weight")
    ]
    yield from _lines(pen, shown, pen("生命体征", "Vital signs"))
    yield from (pen.line(drift_of(pen, facts), *facts) for facts in drifting_signs(chart))
    if not latest:
        yield pen.gap("no_vitals", "近期未记录生命体征", "No recent vital signs are recorded")


def closing_vitals(chart: Chart) -> list[Fact]:
    """Those taken on arrival say nothing of a discharge two days later."""
    late = [f for f in vitals(chart) if chart.is_here(f) and chart.within(LAST_DAYS, f.at)]
    late = [f for f in late if chart.within(1, f.at) or not chart.is_early(f.at)]
    return [f for f in one_of_each(late) if vital_of(f) not in ("height", "pain_score")]


def one_of_each(facts: Iterable[Fact]) -> list[Fact]:
    """The last of each sign, in the customary order."""
    latest = {vital_of(fact): fact for fact in facts}
    return [latest[sign] for sign in VITALS if sign in latest]


def value_of(pen: Pen, measured: Fact | Part) -> str:
    parts = measured.parts if isinstance(measured, Fact) else ()
    pressures = {c.id: part.quantity for part in parts if (c := test_of(part))}
    top, bottom = (pressures.get(f"{side}_blood_pressure") for side in ("systolic", "diastolic"))
    if top and bottom:
        return f"{rounded(top):f}/{amount(bottom, pen.language)}"
    if measured.quantity:
        return amount(measured.quantity, pen.language)
    filled = (part for part in parts if part.quantity or part.text)
    named = (f"{test_name(part, pen.language)} {value_of(pen, part)}" for part in filled)
    return plain(measured.text) or pen.commas(*named)


def sign_name(pen: Pen, sign: str) -> str:
    return (OXYGEN.get(sign) or concepts()[sign].name)[pen.language]


def sign_of(pen: Pen, fact: Fact) -> str:
    sign = vital_of(fact) or ""
    is_known = sign not in OXYGEN and fact.name in concepts()[sign].names
    is_own = pen.language == "zh" and is_known and not fact.name.isascii()
    return f"{fact.name if is_own else sign_name(pen, sign)} {value_of(pen, fact)}"


def signs_of(pen: Pen, facts: Sequence[Fact]) -> str:
    """Oxygen that was not charted with the saturation beside it says when it was."""
    taken = {fact.at for fact in facts if vital_of(fact) == "oxygen_saturation"}
    apart = [f for f in facts if vital_of(f) in OXYGEN and f.at and f.at not in taken]
    return pen.commas(*(sign_of(pen, f) + pen.aside(str(f.at)) * (f in apart) for f in facts))


def drift_of(pen: Pen, facts: list[Fact]) -> str:
    lead = pen("血压逐次升高", "blood pressure has risen at each visit")
    if vital_of(facts[0]) == "weight":
        lead = pen("体重下降", "weight has fallen")
    values = (value_of(pen, fact) + pen.aside(pen.day(fact.at)) for fact in facts)
    return pen.labelled(lead, pen("→", " → ").join(values))


def _lines(pen: Pen, facts: list[Fact], label: str) -> Iterable[Statement]:
    for day in sorted({pen.day(fact.at) for fact in facts}, reverse=True):
        taken = [fact for fact in facts if pen.day(fact.at) == day]
        yield pen.line(pen.labelled(label + pen.aside(day), signs_of(pen, taken)), *taken)
