"""What is new, stopped or changed since the last round or visit."""

from dataclasses import replace

from agents.teams.compute.allergies import allergy_of
from agents.teams.compute.diagnoses import named
from agents.teams.compute.medicine_risks import ESSENTIAL
from agents.teams.compute.medicines import prescription
from agents.teams.compute.reports import report_lines
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.quoting import entry, origin
from agents.teams.reading import cues, drugs
from agents.teams.reading.chart import Chart, in_order, is_whole, writes
from agents.teams.reading.interval import (
    baseline,
    is_since,
    orders,
    short_courses,
    since,
    switches,
)
from agents.teams.reading.outcome import has_died
from agents.teams.reading.passages import notes_so_far
from agents.teams.wording import plain
from knowledge.facts import Kind, Proof, Severity, Shown, Status
from knowledge.text.folding import fold

_SHOWN = 15
_SENTENCES_A_NOTE = 3
_NOTES = 4


@writes
def interval_start(chart: Chart, pen: Pen) -> Output:
    base = baseline(chart)
    if not base:
        yield pen.gap(
            "no_baseline",
            "没有更早的就诊记录，无从比较",
            "No earlier encounter is recorded, so there is nothing to compare with",
        )
    elif base.fact:
        what = pen.labelled(pen("比较起点", "Compared with"), plain(base.fact.name))
        yield pen.line(what + pen.aside(str(base.at)), base.fact)
    else:
        yield pen.gap(
            "no_round",
            f"未见此前的查房或病程记录，现列出{base.at}以来24小时的变化",
            f"No earlier round is recorded, so this covers the 24 hours from {base.at}",
        )


@writes
def interval_diagnoses(chart: Chart, pen: Pen) -> Output:
    conditions = chart.of(Kind.CONDITION)
    known = {fold(f.name) for f in conditions if not is_since(chart, f)}
    fresh = (f for f in since(chart, conditions) if f.status is not Status.REFUTED)
    new = list({fold(f.name): f for f in fresh if fold(f.name) not in known}.values())
    over = [f for f in conditions if f.until and is_since(chart, f, f.until)]
    over = [f for f in over if f.until and f.until.time <= chart.as_of]
    allergies = [
        f for f in since(chart, chart.of(Kind.ALLERGY, "allergen")) if not f.extracted_from
    ]
    for label, facts in ((pen("新增", "New"), new), (pen("已结束", "Ended"), over)):
        for some in handfuls(facts):
            yield pen.line(pen.labelled(label, pen.names(named(pen, f) for f in some)), *some)
    for fact in allergies:
        yield pen.line(pen.labelled(pen("新记录过敏", "New allergy"), allergy_of(pen, fact)), fact)
    if not (new or over or allergies):
        yield pen.gap("no_new_diagnoses", "未记录诊断的变化", "No change of diagnosis is recorded")


@writes
def interval_medicines(chart: Chart, pen: Pen) -> Output:
    found, brief = switches(chart) if baseline(chart) else [], short_courses(chart)
    for switch in found:
        before, after = (
            pen.names(prescription(pen, f) for f in s) for s in (switch.before, switch.after)
        )
        if before and after:
            label, words = pen("调整", "Changed"), f"{before}{pen('→', ' → ')}{after}"
        elif after:
            label, words = pen("新开", "Started"), after + pen.aside(pen.day(switch.after[0].at))
        else:
            label, words = (
                pen("已停", "Stopped"),
                before + pen.aside(pen.day(switch.before[-1].until)),
            )
        yield pen.line(pen.labelled(label, words), *switch.before, *switch.after)
    for some in handfuls(brief[-_SHOWN:]):
        names = pen.names(drugs.drug_name(fact) for fact in some)
        yield pen.say(
            f"期间的临时或短期医嘱：{names}", f"Single doses and short courses: {names}", *some
        )
    if left := len(brief[:-_SHOWN]):
        yield pen.gap(
            "more_courses", f"另有{left}种短期用药未列出", f"Not listed: {left} more short courses"
        )
    if undated := pen.names(drugs.drug_name(f) for f in orders(chart)[:_SHOWN] if not f.at):
        yield pen.gap(
            "undated_orders",
            f"医嘱没有日期，无法比较：{undated}",
            f"Undated, so not compared: {undated}",
        )
    if not (found or brief):
        yield pen.gap(
            "no_new_orders", "医嘱中未见用药变化", "The orders show no change of medicine"
        )


@writes
def interval_events(chart: Chart, pen: Pen) -> Output:
    """Other encounters, procedures, reports, and what the notes since say was decided."""
    visits = [f for f in chart.of(Kind.ENCOUNTER) if not (is_whole(f) and chart.is_here(f))]
    done = [f for f in chart.of(Kind.PROCEDURE) if f.status in (Status.DONE, Status.ACTIVE)]
    events = in_order({f.name: f for f in since(chart, [*visits, *done])}.values())
    lines = [
        pen.line(pen.clauses(origin(pen, fact) for fact in some), *some)
        for some in handfuls(events[-_SHOWN:], 5)
    ]
    lines += [line for _, line in report_lines(pen, since(chart, chart.of(Kind.REPORT)))][-_SHOWN:]
    notes = [n for n in notes_so_far(chart) if is_since(chart, n.fact)]
    for note in notes[-_NOTES:]:
        fresh = [p for p in note.passages if not p.is_repeat and not p.has(cues.ROUTINE)]
        telling = [p for p in fresh if any(map(p.has, (cues.CHANGE, cues.EVENT, cues.RESPONSE)))]
        if shown := (telling or fresh)[:_SENTENCES_A_NOTE]:
            lines.append(entry(pen, shown, pen("节录", "extract") * (len(shown) < len(fresh))))
    yield from lines
    if left := len(events[:-_SHOWN]) + len(notes[:-_NOTES]):
        yield pen.gap(
            "more_events", f"另有{left}项较早的记录未列出", f"Earlier entries not listed: {left}"
        )
    if not lines:
        yield pen.gap(
            "no_events",
            "期间没有操作、报告或病历记录",
            "No procedure, report or note is recorded since",
        )


@writes
def interval_stop_alerts(chart: Chart, pen: Pen) -> Output:
    """A drug that does harm by its absence has ended, with none of its class running."""
    if not baseline(chart) or has_died(chart) or (chart.is_stay and not chart.is_open):
        return
    running = [f for f in orders(chart) if not drugs.has_ended(chart, f)]
    for fact in (switch.before[-1] for switch in switches(chart) if not switch.after):
        kinds = [kind for kind in ESSENTIAL if drugs.is_in(fact.name, kind)]
        is_explained = fact.status is Status.DONE or drugs.stop_of(chart, fact)
        if kinds and not is_explained and not any(drugs.is_in(f.name, *kinds) for f in running):
            name = drugs.drug_name(fact)
            zh = f"{name}已停，未见同类药物接替，病历也未写明停药"
            en = (
                f"{name} has stopped, with none of its class in its place and no note that stops it"
            )
            finding = pen.finding("essential_medicine_stopped", Severity.WARNING, zh, en, fact)
            yield replace(finding, proof=Proof(Shown.ORDERED, drugs.generic_name(fact)))
