"""What another specialty is asked, what it will want to see, and what of that is missing."""

from collections.abc import Iterator
from dataclasses import replace

from agents.teams.compute.medicines import prescription
from agents.teams.compute.naming import some_of
from agents.teams.compute.reports import report_lines
from agents.teams.compute.results import points
from agents.teams.compute.vitals import closing_vitals, signs_of
from agents.teams.definition import DICTATION, Output
from agents.teams.prose import Pen, handfuls
from agents.teams.quoting import dated, of_the_day
from agents.teams.reading import drugs, investigations
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.directions import in_use
from agents.teams.reading.investigations import Investigation
from agents.teams.reading.narrative import state_at_end
from agents.teams.reading.outcome import has_died
from agents.teams.reading.results import Series, all_series, series_of, test_name
from agents.teams.reading.specialties import Specialty, ask_of
from agents.teams.reading.tables import any_is
from agents.teams.wording import plain
from knowledge.facts import Fact, Finding, Kind, Severity, Statement

_OTHER_RESULTS = 6
_MEDICINES = 15
_FRESH_DAYS = {Kind.OBSERVATION: 90}  # Anything else is good for a year.


@writes
def question_asked(chart: Chart, pen: Pen) -> Output:
    ask = ask_of(chart)
    for passage in ask.passages:
        is_typed = passage.fact.category == DICTATION
        yield pen.line(
            passage.words if is_typed else dated(pen, passage.words, passage.fact), passage
        )
    if not ask.passages:
        yield pen.gap(
            "no_question",
            "未写明希望对方解决的问题：请在申请中写明科室和问题",
            "No question is given: type the specialty and the question with the request",
        )


@writes
def present_state(chart: Chart, pen: Pen) -> Output:
    state, signs = state_at_end(chart), closing_vitals(chart)
    yield from (of_the_day(pen, some) for some in handfuls(state))
    if signs:
        label = pen("生命体征", "Vital signs") + pen.aside(pen.day(signs[0].at))
        same_day = [fact for fact in signs if pen.day(fact.at) == pen.day(signs[0].at)]
        yield pen.line(pen.labelled(label, signs_of(pen, same_day)), *same_day)
    if not (state and signs):
        what = (
            pen("生命体征", "vital signs")
            if state
            else pen("病情记录", "note on the patient's state")
        )
        yield pen.gap("no_present_state", f"近两天没有{what}", f"The last two days have no {what}")


@writes
def facts_for_specialty(chart: Chart, pen: Pen) -> Output:
    """What the specialty asks for, normal or not, and then the other results that stand out."""
    specialty, told = ask_of(chart).specialty, set[object]()
    for wanted in (*specialty.first, *specialty.also) if specialty else ():
        facts = investigations.done(chart, wanted)
        measured = series_of(chart, (f for f in facts if f.kind is Kind.OBSERVATION))
        for series in sorted(measured, key=lambda each: each.urgency, reverse=True)[:2]:
            told.add(series.key)
            yield _trend(pen, series)
        yield from _last_report(pen, facts, is_needed=not measured)
    others = [s for s in all_series(chart) if s.last.mark and s.key not in told]
    yield from (_trend(pen, series) for series in others[:_OTHER_RESULTS])
    if not specialty:
        yield from (said for _, said in list(report_lines(pen, chart.of(Kind.REPORT)))[-3:])
    rest = (test_name(series.last.fact, pen.language) for series in others[_OTHER_RESULTS:])
    if names := some_of(pen, rest):
        yield pen.gap("more_results", f"另有异常结果未列出：{names}", f"Also abnormal: {names}")
    elif not (told or others):
        zh, en = (
            "未列出检验：没有标为异常的近期结果",
            "No test is listed: no recent one is marked abnormal",
        )
        yield pen.gap("no_results", zh, en)


@writes
def missing_for_specialty(chart: Chart, pen: Pen) -> Output:
    if not (specialty := ask_of(chart).specialty):
        yield pen.gap(
            "no_specialty",
            "未指明科室，或该科室不在对照表中，无法核对所需资料是否齐全",
            "No specialty is named, or it is not in the table, so what it needs was not checked",
        )
        return
    name, wanted = specialty.name, (*specialty.first, *specialty.also)
    for order in filter(None, (investigations.awaited(chart, each) for each in wanted)):
        what = plain(order.name) + pen.aside(pen.day(order.at))
        yield pen.say(f"{what}：已开，结果未回", f"{what}: ordered, with no result yet", order)
    if missing := pen.names(each.name[pen.language] for each in wanted if _lacks(chart, each)):
        zh = f"{name.zh}通常需要，记录中未见近期结果：{missing}"
        en = f"Usually wanted by {name.en}, with no recent result on record: {missing}"
        yield pen.gap("specialty_needs", zh, en)
    else:
        zh = f"对照表为{name.zh}所列的检查均有记录；具体问题可能另有所需"
        en = f"All that the table lists for {name.en} is on record; the question may call for more"
        yield pen.gap("specialty_needs_met", zh, en)


@writes
def consultation_prerequisites(chart: Chart, pen: Pen) -> Iterator[Finding]:
    """A consultant who arrives before the first tests can only order them."""
    ask = ask_of(chart)
    if not ask.specialty or has_died(chart):
        return
    cited, name = ask.passages[:1] or chart.of(Kind.NOTE, DICTATION), ask.specialty.name
    for wanted in (each for each in ask.specialty.first if _lacks(chart, each)):
        zh = f"{name.zh}通常需要{wanted.name.zh}才能给出意见，记录中未见近期结果或申请"
        en = f"No recent result or order for {wanted.name.en}, which {name.en} usually needs first"
        finding = pen.finding("consultation_prerequisite", Severity.WARNING, zh, en, *cited)
        yield replace(finding, subject=f"{ask.specialty.id}:{wanted.id}", proof=wanted.proof)


@writes
def medicines_for_specialty(chart: Chart, pen: Pen) -> Output:
    """Everything that runs, those that the specialty asks about first; and those lately ended."""
    specialty, running = ask_of(chart).specialty, in_use(chart)
    running = sorted(running, key=lambda fact: not _matters(specialty, fact))
    for some in handfuls(running[:_MEDICINES], 4):
        yield pen.line(pen.clauses(prescription(pen, fact) for fact in some), *some)
    keys = {drugs.drug_key(fact.name) for fact in running}
    used = (
        d.evidence[-1]
        for d in drugs.used_here(chart)
        if drugs.drug_key(d.facts[0].name) not in keys
    )
    if ended := [fact for fact in used if _matters(specialty, fact)][-6:]:
        names = pen.names(drugs.drug_name(f) + pen.aside(pen.day(f.until or f.at)) for f in ended)
        yield pen.say(
            f"本次曾用（末次日期）：{names}", f"Used earlier, with the last date: {names}", *ended
        )
    if names := some_of(pen, map(drugs.drug_name, running[_MEDICINES:]), 30):
        yield pen.gap("more_medicines", f"另有在用药物：{names}", f"Also current: {names}")
    if not running:
        zh = "没有标为在用的药物；未记录不等于未用药"
        en = "No medicine is recorded as current, which does not mean that none is taken"
        yield pen.gap("no_current_medicines", zh, en)


def _matters(specialty: Specialty | None, medicine: Fact) -> bool:
    return specialty is not None and any_is(drugs.ingredients(medicine.name), specialty.drugs)


def _lacks(chart: Chart, wanted: Investigation) -> bool:
    facts = investigations.done(chart, wanted)
    is_fresh = (chart.is_here(f) or chart.within(_FRESH_DAYS.get(f.kind, 365), f.at) for f in facts)
    return not any(is_fresh) and not investigations.awaited(chart, wanted)


def _trend(pen: Pen, series: Series) -> Statement:
    """First, worst and the last two; of a test that was never abnormal, the last alone."""
    shown = {*series.outline, *series.readings[-2:]} if series.worst else {series.last}
    readings = [reading for reading in series.readings if reading in shown]
    return pen.line(points(pen, readings), *(reading.fact for reading in readings))


def _last_report(pen: Pen, facts: list[Fact], *, is_needed: bool) -> Iterator[Statement]:
    written = [fact for fact in facts if fact.kind is Kind.REPORT and fact.text][-1:]
    yield from (statement for _, statement in report_lines(pen, written))
    for fact in facts[-1:] if is_needed and not written else ():
        what = plain(fact.name) + pen.aside(pen.day(fact.at))
        yield pen.say(
            f"{what}：已做，未见报告内容", f"{what}: done, but the record has no report", fact
        )
