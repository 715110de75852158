"""Where a stay stands now: its diagnoses, medicines and results, briefly."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from agents.teams.compute.allergies import allergy_history, allergy_of
from agents.teams.compute.diagnoses import no_diagnosis
from agents.teams.compute.drafting.spoken import dictated_as, in_place_of, led
from agents.teams.compute.medicines import prescription
from agents.teams.compute.naming import name_of
from agents.teams.compute.reports import awaited, report_lines
from agents.teams.compute.results import in_brief, points
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.reading import last_day
from agents.teams.reading.allergies import in_force, is_denied_in
from agents.teams.reading.bedside import DIAGNOSES, said
from agents.teams.reading.chart import Chart, in_order, writes
from agents.teams.reading.diagnoses import Tier, tier
from agents.teams.reading.drugs import drug_name
from agents.teams.reading.problems import Diagnosis, diagnoses_here
from agents.teams.reading.results import Series, series_here
from agents.teams.reading.speech.about import About
from agents.teams.wording import plain
from knowledge.facts import Fact, Gap, Kind, Statement, Status, Text
from knowledge.text.folding import fold

_DIAGNOSES = 10
_TESTS = 8
_DAYS = 7  # An older result no longer says how the patient is, where there are newer ones.
_REPORTS = 3
_AWAITED = 8
_SIDES = {
    "low": Text("偏低", "Low"),
    "high": Text("偏高", "High"),
    "abnormal": Text("异常", "Abnormal"),
}


@writes
def admitted_when(chart: Chart, pen: Pen) -> Output:
    if not (stay := chart.encounter) or not chart.start:
        yield pen.gap("no_admission_date", "未记录入院日期", "The admission date is not recorded")
    elif chart.is_stay:
        ward = pen.aside(plain(stay.site))
        yield pen.say(f"{chart.start}入院{ward}", f"Admitted on {chart.start}{ward}", stay)
    else:
        zh, en = "本次就诊未登记为住院", "This encounter is not recorded as an inpatient stay"
        yield pen.gap("other_kind_of_encounter", zh, en)


@writes
def working_diagnoses(chart: Chart, pen: Pen) -> Output:
    """As dictated, or else as the chart has them."""
    return dictated_as(chart, pen, *DIAGNOSES) or charted_diagnoses(chart, pen)


@in_place_of(allergy_history)
def allergies_as_taken(chart: Chart, pen: Pen) -> Output:
    """What the doctor says never hides an allergy that the chart lists."""
    if taken := said(chart, About.ALLERGIES):
        yield from dictated_as(chart, pen, About.ALLERGIES)
        words = " ".join(passage.folded for passage in taken)
        label = pen("病历另有记录", "Also on record")
        for fact in in_force(chart):
            if fold(fact.name) not in words or any(is_denied_in(p.typed, fact) for p in taken):
                yield pen.line(pen.labelled(label, allergy_of(pen, fact)), fact)


@writes
def medicines_running(chart: Chart, pen: Pen) -> Output:
    yield from order_lines(pen, "", [f for f in last_day.running(chart) if not _is_spare(f)])
    for some in handfuls([fact for fact in last_day.running(chart) if _is_spare(fact)], 12):
        names = pen.names(map(drug_name, some))
        yield pen.say(f"必要时：{names}", f"As needed: {names}", *some)
    if not last_day.running(chart):
        zh, en = "未见在执行的药物医嘱", "No medicine order is recorded as running"
        yield pen.gap("no_running_orders", zh, en)


@writes
def results_that_stand(chart: Chart, pen: Pen) -> Output:
    """Tests that are still abnormal, the latest reports, and what has not come back."""
    lately = [series for series in series_here(chart) if chart.within(_DAYS, series.last.fact.at)]
    found = [
        *abnormal_lines(pen, lately or series_here(chart)),
        *latest_reports(pen, chart.here(Kind.REPORT)),
        *still_awaited(chart, pen),
    ]
    zh = "本次就诊未见标记异常的检验、检查报告或待回报的项目；未标记不等于正常"
    en = (
        "No test of this encounter is marked abnormal, reported or awaited; "
        "unmarked does not mean normal"
    )
    return found or [pen.gap("no_results", zh, en)]


def charted_diagnoses(chart: Chart, pen: Pen) -> list[Statement | Gap]:
    every = diagnoses_now(chart)
    lines: list[Statement | Gap] = [pen.line(name_of(pen, d), d) for d in every[:_DIAGNOSES]]
    if not every:
        return [no_diagnosis(pen)]
    return [*lines, *left_out(pen, len(every[_DIAGNOSES:]), "项诊断", "diagnosis", "diagnoses")]


def diagnoses_now(chart: Chart) -> list[Diagnosis]:
    """Without a coder's tail of history and status codes."""
    every = diagnoses_here(chart)
    return [d for d in every if not isinstance(d, Fact) or tier(d) is not Tier.CIRCUMSTANCE]


def order_lines(pen: Pen, label: str, orders: Sequence[Fact]) -> Iterator[Statement]:
    for index, some in enumerate(handfuls(orders, 4)):
        listed = pen.clauses(prescription(pen, fact) for fact in some)
        lead = pen(f"{label}（续）", f"{label} (continued)") if index and label else label
        yield pen.line(pen.labelled(lead, listed), *some)


def abnormal_lines(pen: Pen, every: Sequence[Series], most: int = _TESTS) -> Output:
    """The most urgent tests whose latest value is marked, each with the value before it.

    Those that were measured only once share a sentence, unless they are critical.
    """
    marked = sorted((s for s in every if s.last.mark), key=lambda s: s.urgency, reverse=True)
    once: dict[str, list[Fact]] = defaultdict(list)
    for readings in (series.readings[-2:] for series in marked[:most]):
        mark = readings[-1].mark
        if len(readings) == 1 and mark and not mark.is_critical and mark.our_limit is None:
            once[_SIDES[mark.side][pen.language]].append(readings[0].fact)
        else:
            yield pen.line(points(pen, readings), *(reading.fact for reading in readings))
    for side, facts in once.items():
        yield from led(pen, side, list(in_brief(pen, facts, False)))
    yield from left_out(pen, len(marked[most:]), "项异常检验", "abnormal test")


def latest_reports(pen: Pen, reports: Sequence[Fact], most: int = _REPORTS) -> Output:
    latest = in_order({fact.name: fact for fact in reports if fact.text}.values())
    yield from (statement for _, statement in report_lines(pen, latest[-most:]))
    yield from left_out(pen, len(latest[:-most]), "份报告", "report")


def still_awaited(chart: Chart, pen: Pen) -> Output:
    pending = list({f.name: f for f in awaited(chart) if chart.is_here(f)}.values())
    if shown := pending[-_AWAITED:]:
        names = pen.names(plain(fact.name) for fact in shown)
        yield pen.say(f"尚待回报：{names}", f"Still awaited: {names}", *shown)
    yield from left_out(pen, len(pending[:-_AWAITED]), "项待回报的检查", "awaited test")


def _is_spare(order: Fact) -> bool:
    return order.as_needed and order.status is not Status.HELD


def left_out(pen: Pen, number: int, zh: str, singular: str, plural: str = "") -> Iterator[Gap]:
    if number:
        count = pen.count(number, zh, f"more {singular}", plural and f"more {plural}")
        yield pen.gap("left_out", f"另有{count}未列出", f"Not listed: {count}")
