"""What a nurse hands over: the day of the stay, signs, lines and the nursing chart."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from agents.teams.compute.diagnoses import no_diagnosis
from agents.teams.compute.naming import name_of, some_of
from agents.teams.compute.results import points
from agents.teams.compute.vitals import one_of_each, sign_name, value_of
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.quoting import entry, of_the_day
from agents.teams.reading import nursing
from agents.teams.reading.chart import Chart, is_whole, writes
from agents.teams.reading.course import course_told, weight
from agents.teams.reading.limits import mark_of
from agents.teams.reading.lines import Line, lines_in
from agents.teams.reading.narrative import abnormality, best
from agents.teams.reading.passages import Passage, notes_here
from agents.teams.reading.problems import diagnoses_here, fact_of
from agents.teams.reading.results import OXYGEN, SIGNS, series_here, test_name, vital_of, vitals
from agents.teams.wording import amount, plain
from knowledge.facts import Fact, Finding, Kind, Quantity, Severity, Status

_DIAGNOSES, _NOTES, _NURSING_NOTES, _RESULTS, _SENTENCES = 6, 3, 8, 5, 5


@writes
def day_of_stay(chart: Chart, pen: Pen) -> Output:
    stay = chart.encounter
    if stay and stay.at:
        parts = (f for f in chart.here(Kind.ENCOUNTER) if not is_whole(f) and not f.until)
        place = next((part for part in parts if part.site), stay)
        day = chart.days_since(stay.at) + 1
        words = pen.commas(plain(place.site), pen(f"入院第{day}天", f"day {day} of the stay"))
        yield pen.line(words, stay, place)
    operations = [f for f in chart.here(Kind.PROCEDURE, "surgery") if f.status is Status.DONE]
    for fact in operations[-1:]:
        if fact.at and (days := chart.days_since(fact.at)) >= 0:
            name = plain(fact.name)
            yield pen.say(f"{name}，术后第{days}天", f"Day {days} after {name}", fact)
    if not chart.is_open:
        zh = "本次就诊已结束或未读到，以下为其结束时的情况"
        en = "This encounter has ended, or was not read: what follows is as it stood at its end"
        yield pen.gap("not_on_the_ward", zh, en)


@writes
def chief_diagnoses(chart: Chart, pen: Pen) -> Output:
    every = diagnoses_here(chart)
    if shown := every[:_DIAGNOSES]:
        names = pen.clauses(name_of(pen, diagnosis) for diagnosis in shown)
        yield pen.line(pen.labelled(pen("诊断", "Diagnoses"), names), *shown)
    else:
        yield no_diagnosis(pen)
    if names := some_of(pen, (name_of(pen, each) for each in every[_DIAGNOSES:]), 6):
        yield pen.gap("more_diagnoses", f"其他诊断：{names}", f"Other diagnoses: {names}")


@writes
def latest_events(chart: Chart, pen: Pen) -> Output:
    """On day thirty, the reason for admission is not what a nurse needs to know."""
    told = [note for note in course_told(chart) if note[0].fact.category != "consultation"]
    return (of_the_day(pen, best(note, 2, weight)) for note in told[-_NOTES:])


@writes
def vitals_over_the_shift(chart: Chart, pen: Pen) -> Output:
    """Each sign now, after its value a shift or more before."""
    taken = [f for f in vitals(chart) if chart.is_here(f) and nursing.is_recent(chart, f, days=2)]
    latest = [f for f in one_of_each(taken) if vital_of(f) in (*SIGNS, *OXYGEN, "pain_score")]
    latest = [fact for fact in latest if nursing.is_recent(chart, fact)]
    for fact in latest:
        shown = nursing.change_of(chart, [f for f in taken if vital_of(f) == vital_of(fact)])
        values = pen("→", " → ").join(value_of(pen, f) + _when(chart, pen, f) for f in shown)
        yield pen.line(f"{sign_name(pen, vital_of(fact) or '')} {values}", *shown)
    absent = [sign for sign in SIGNS if sign not in map(vital_of, latest)]
    if names := pen.names(sign_name(pen, sign) for sign in absent):
        yield pen.gap("no_vitals", f"24小时内未记录：{names}", f"Not recorded in 24 hours: {names}")


@writes
def results_of_the_day(chart: Chart, pen: Pen) -> Output:
    fresh = [s for s in series_here(chart) if s.last.mark and nursing.is_recent(chart, s.last.fact)]
    fresh = [series for series in fresh if series.last.fact.category == "laboratory"]
    fresh.sort(key=lambda series: series.urgency, reverse=True)
    for series in fresh[:_RESULTS]:
        yield pen.line(points(pen, series.readings[-2:]), *(r.fact for r in series.readings[-2:]))
    if names := some_of(pen, (test_name(s.last.fact, pen.language) for s in fresh[_RESULTS:])):
        yield pen.gap("more_results", f"另有异常结果未列出：{names}", f"Also abnormal: {names}")


@writes
def lines_and_tubes(chart: Chart, pen: Pen) -> Output:
    yield from (pen.line(_line(pen, line), line.since) for line in lines_in(chart))
    yield pen.gap(
        "lines_at_the_bedside",
        "只列出记录中已置入且未见拔除的管路，请床旁核对",
        "Only lines with a recorded insertion and no recorded removal are listed: check at the bed",
    )


@writes
def nursing_records(chart: Chart, pen: Pen) -> Output:
    volumes, scales = nursing.volumes(chart), nursing.scales(chart)
    for some in handfuls(volumes, 5):
        totals = pen.clauses(_total(chart, pen, facts) for facts in some)
        cited = (fact for facts in some for fact in facts)
        yield pen.line(
            pen.labelled(pen("24小时内出入量", "Volumes in the last 24 hours"), totals), *cited
        )
    for scores in handfuls(scales, 5):
        yield pen.line(pen.clauses(_score(chart, pen, fact) for fact in scores), *scores)
    notes = [note for note in notes_here(chart) if note.fact.category == "nursing"]
    notes = [note for note in notes if nursing.is_recent(chart, note.fact) and note.passages]
    for note in notes[-_NURSING_NOTES:]:
        shown = best(note.passages, _SENTENCES, abnormality)
        yield entry(pen, shown, pen("节录", "extract") * (len(shown) < len(note.passages)))
    if left := len(notes[:-_NURSING_NOTES]):
        zh = f"24小时内另有{left}条较早的护理记录未摘录"
        en = f"Not quoted: {pen.count(left, '', 'earlier nursing note')} of the last 24 hours"
        yield pen.gap("more_nursing_notes", zh, en)
    lacking = [
        pen("出入量", "intake and output") * (not volumes),
        pen("护理评分", "nursing scales") * (not scales),
        pen("护理记录", "a nursing note") * (not notes),
    ]
    if names := pen.names(filter(None, lacking)):
        yield pen.gap(
            "no_nursing_records", f"近期未记录：{names}", f"Not recently recorded: {names}"
        )


@writes
def nursing_risks(chart: Chart, pen: Pen) -> Iterator[Finding]:
    if not chart.is_open:
        return
    for line in (line for line in lines_in(chart) if line.is_due_for_review):
        words = _line(pen, line)
        zh, en = f"请评估是否仍需留置：{words}", f"Review whether it is still needed: {words}"
        finding = pen.finding("line_due_for_review", Severity.WARNING, zh, en, line.since)
        yield replace(finding, subject=f"{line.device.id}:{line.since.source.id}")
    for fact in nursing.scales(chart):
        if risk := nursing.risk_shown_by(fact):
            score = _score(chart, pen, fact)
            zh, en = f"{risk.zh}高风险：{score}", f"High risk of {risk.en}: {score}"
            finding = pen.finding("nursing_risk", Severity.WARNING, zh, en, fact)
            yield replace(finding, subject=f"{risk.en}:{fact.encounter}")


def _line(pen: Pen, line: Line) -> str:
    name, fact = line.device.name[pen.language], fact_of(line.since)
    day = pen(f"第{line.day}天", f"day {line.day}") if line.day else pen("天数不详", "days unknown")
    if isinstance(line.since, Passage):
        at_least = pen("至少", "at least ") * bool(line.day)
        seen = pen.labelled(pen.day(fact.at), line.since.words)
        return pen.commas(name, at_least + day) + pen.aside(seen)
    return pen.commas(name, day) + pen.aside(plain(fact.name), plain(fact.site), pen.day(fact.at))


def _when(chart: Chart, pen: Pen, fact: Fact) -> str:
    mark = mark_of(chart, fact)
    arrow = {"high": "↑", "low": "↓"}.get(mark.side, "") if mark else ""
    return arrow + pen.aside(str(fact.at)[5:] if fact.at else pen.day(None))


def _total(chart: Chart, pen: Pen, facts: list[Fact]) -> str:
    total = sum((fact.quantity.value for fact in facts if fact.quantity), Decimal())
    volume = amount(Quantity(total, "mL"), pen.language)
    entries = pen.aside(pen(f"{len(facts)}次合计", f"sum of {len(facts)} entries"))
    return f"{plain(facts[0].name)} {volume}{entries if facts[1:] else _when(chart, pen, facts[0])}"


def _score(chart: Chart, pen: Pen, fact: Fact) -> str:
    return f"{test_name(fact, pen.language)} {value_of(pen, fact)}{_when(chart, pen, fact)}"
