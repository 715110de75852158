"""The daily progress note: the doctor's line, and the last 24 hours against the 24 before."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from agents.teams.compute.drafting.spoken import or_gap, spoken
from agents.teams.compute.drafting.standing import (
    diagnoses_now,
    latest_reports,
    left_out,
    order_lines,
    still_awaited,
)
from agents.teams.compute.naming import name_of
from agents.teams.compute.results import in_brief, points
from agents.teams.compute.vitals import one_of_each, sign_of, signs_of, value_of
from agents.teams.definition import Output
from agents.teams.prose import Pen
from agents.teams.quoting import entry
from agents.teams.reading import drugs, last_day
from agents.teams.reading.bedside import DIAGNOSES, PLANS, REASONS, SIGNS, said, said_besides
from agents.teams.reading.chart import Chart, when, writes
from agents.teams.reading.course import weight
from agents.teams.reading.last_day import is_in_day, of_last_day
from agents.teams.reading.limits import mark_of
from agents.teams.reading.narrative import best
from agents.teams.reading.passages import notes_here
from agents.teams.reading.results import is_a_volume, series_here, vital_of, vitals
from agents.teams.reading.speech.about import About
from agents.teams.reading.surgery import performed
from agents.teams.wording import common, plain
from knowledge.facts import Fact, Kind, Statement, Status, Text

_TESTS, _UNMARKED, _NOTES, _SENTENCES = 10, 8, 3, 3
_ROUTINE_SIGNS = ("height", "pain_score", "body_mass_index")


@writes
def since_the_last_note(chart: Chart, pen: Pen) -> Output:
    dictated = said_besides(chart, *SIGNS, About.RESULTS, *DIAGNOSES, *REASONS, *PLANS)
    yield from _day_of_stay(chart, pen)
    wanted = Text("患者今日的症状", "how the patient is today")
    yield from or_gap(pen, spoken(chart, pen, dictated, About.HISTORY), "no_interval", wanted)
    yield from _from_others(chart, pen)


@writes
def vitals_of_the_day(chart: Chart, pen: Pen) -> Output:
    today, before = (of_last_day(chart, vitals(chart), back=back) for back in (0, 1))
    latest = [fact for fact in one_of_each(today) if vital_of(fact) not in _ROUTINE_SIGNS]
    if not latest:
        zh, en = "近24小时未记录生命体征", "No vital signs are recorded for the last 24 hours"
        yield pen.gap("no_vitals", zh, en)
        return
    signs = signs_of(pen, latest)
    yield pen.line(signs + pen.aside(str(max(str(fact.at) for fact in latest))), *latest)
    if worst := [each for last in latest for each in _extreme(chart, pen, last, today, before)]:
        listed = pen.clauses(words for words, _ in worst)
        cited = (fact for _, facts in worst for fact in facts)
        yield pen.say(f"近24小时{listed}", f"In the last 24 hours: {listed}", *cited)
    volumes = [f for f in of_last_day(chart, chart.of(Kind.OBSERVATION)) if is_a_volume(f)]
    charted = Counter(fact.name for fact in volumes)
    # Single readings are never added up: some may be missing.
    yield from (
        pen.line(f"{plain(f.name)} {value_of(pen, f)}", f) for f in volumes if charted[f.name] == 1
    )


@writes
def results_since_yesterday(chart: Chart, pen: Pen) -> Output:
    """What is or just was abnormal comes with the value before it."""
    new = [series for series in series_here(chart) if is_in_day(chart, series.last.fact.at)]
    new.sort(key=lambda series: series.urgency, reverse=True)
    moving = [s.readings[-2:] for s in new if any(r.mark for r in s.readings[-2:])]
    others = [s.last.fact for s in new if not any(r.mark for r in s.readings[-2:])]
    found = [
        *(pen.line(points(pen, two), *(r.fact for r in two)) for two in moving[:_TESTS]),
        *in_brief(pen, others[:_UNMARKED], bool(moving)),
        *latest_reports(pen, of_last_day(chart, chart.of(Kind.REPORT))),
    ]
    zh, en = "近24小时没有新的检验或检查结果", "No result has come in the last 24 hours"
    yield from found or [pen.gap("no_new_results", zh, en)]
    yield from left_out(pen, len(moving[_TESTS:] + others[_UNMARKED:]), "项新检验", "new test")
    yield from still_awaited(chart, pen)


@writes
def treatment_of_the_day(chart: Chart, pen: Pen) -> Output:
    every, still = last_day.orders(chart), {fact.name for fact in last_day.running(chart)}
    begun = list({fact.name: fact for fact in of_last_day(chart, every)}.values())
    ended = [f for f in every if is_in_day(chart, f.until) and drugs.has_ended(chart, f)]
    ended = [f for f in ended if f.name not in still and not is_in_day(chart, f.at)]
    found = [*order_lines(pen, pen("新开", "Newly ordered"), begun), *_courses(chart, pen)]
    if names := pen.names(map(drugs.drug_name, ended)):
        found.append(pen.say(f"已停：{names}", f"Ended: {names}", *ended))
    zh, en = "近24小时未见药物医嘱变动", "No medicine order has changed in the last 24 hours"
    return found or [pen.gap("no_order_changes", zh, en)]


@writes
def assessment_of_the_day(chart: Chart, pen: Pen) -> Output:
    views = spoken(chart, pen, said(chart, *DIAGNOSES, *REASONS), About.ASSESSMENT)
    return or_gap(pen, views, "no_assessment", Text("对目前病情的判断", "your assessment"))


@writes
def diagnoses_as_background(chart: Chart, pen: Pen) -> Output:
    if every := diagnoses_now(chart)[:6]:
        names = pen.names(name_of(pen, diagnosis) for diagnosis in every)
        yield pen.say(f"目前诊断：{names}", f"Working diagnoses: {names}", *every)


def _day_of_stay(chart: Chart, pen: Pen) -> Iterator[Statement]:
    """The day of admission is the first in hospital; that after an operation the first after it."""
    if operation := next((fact for fact in performed(chart) if fact.at), None):
        name, days = common(plain(operation.name)), operation.at and chart.days_since(operation.at)
        zh = f"{name.removesuffix('术')}术后" + (f"第{days}天" if days else "当日")
        yield pen.say(zh, f"Day {days} after {name}" if days else f"The day of {name}", operation)
    elif chart.encounter and chart.start and chart.is_stay:
        day = chart.days_since(chart.start) + 1
        yield pen.say(f"住院第{day}天", f"Hospital day {day}", chart.encounter)


def _from_others(chart: Chart, pen: Pen) -> Iterator[Statement]:
    """What nurses, consultants and the doctor on call wrote, under their own titles."""
    theirs = ("nursing", "consultation", "rescue")
    notes = [n for n in notes_here(chart) if n.fact.category in theirs]
    for note in [note for note in notes if is_in_day(chart, note.fact.at)][-_NOTES:]:
        if told := [p for p in note.passages if not p.is_repeat and weight(p) > 1]:
            yield entry(pen, best(told, _SENTENCES, weight))


def _extreme(
    chart: Chart, pen: Pen, last: Fact, today: list[Fact], before: list[Fact]
) -> Iterator[tuple[str, list[Fact]]]:
    """A sign that was out of range on either day, at its worst on each, and on each side."""
    days = [[f for f in facts if vital_of(f) == vital_of(last)] for facts in (today, before)]
    marks = (mark for facts in days for fact in facts if (mark := mark_of(chart, fact)))
    for is_low in dict.fromkeys(mark.side == "low" for mark in marks):
        worst = [(min if is_low else max)(facts, key=_height) for facts in days if facts]
        if worst != [last]:
            zh, en = ("最低", "lowest") if is_low else ("最高", "highest")
            was = "".join(value_of(pen, fact) for fact in worst[1:])
            earlier = was and pen.aside(pen(f"前24小时{was}", f"{was} in the 24 before"))
            yield pen(zh, f"{en} ") + sign_of(pen, worst[0]) + earlier, worst


def _height(fact: Fact) -> Decimal:
    amounts = (fact.quantity, *(part.quantity for part in fact.parts))
    return max((each.value for each in amounts if each), default=Decimal())


def _courses(chart: Chart, pen: Pen) -> Iterator[Statement]:
    """Antibiotics run on unless somebody counts the days."""
    for order in last_day.being_given(chart):
        if not drugs.is_in(order.name, "anti_infectives") or order.status is not Status.ACTIVE:
            continue
        first = _start_of_course(chart, order)
        if first.at and not is_in_day(chart, first.at):
            name, day = drugs.drug_name(order), chart.days_since(first.at) + 1
            yield pen.say(f"{name}已用至第{day}天", f"{name} is on day {day}", first, order)


def _start_of_course(chart: Chart, order: Fact) -> Fact:
    """A change of dose is a new order and the same course. A break of over two days ends it."""
    key, first = drugs.drug_key(order.name), order
    earlier = (f for f in chart.here(Kind.MEDICINE, "order", "given") if when(f) < when(order))
    for fact in reversed([f for f in earlier if drugs.drug_key(f.name) == key]):
        end = fact.until or fact.at
        if fact.at and end and first.at and fact.status not in drugs.NOT_TAKEN:
            first = fact if first.at.time - end.time <= 2 * last_day.DAY else first
    return first
