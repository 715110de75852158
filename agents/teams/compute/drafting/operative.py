"""The operative note, and the first note after surgery, which may draw on it."""

import re
from collections.abc import Callable

from agents.teams.compute.drafting.preoperative import anaesthetic_in, operation_of
from agents.teams.compute.drafting.spoken import dictated_as, or_gap, spoken
from agents.teams.compute.drafting.standing import diagnoses_now, order_lines
from agents.teams.compute.naming import name_of
from agents.teams.definition import Output
from agents.teams.prose import Pen
from agents.teams.reading import last_day
from agents.teams.reading.bedside import DIAGNOSES, PLANS, SURGERY, said, said_besides
from agents.teams.reading.chart import Chart, when, writes
from agents.teams.reading.dictation import Dictated
from agents.teams.reading.narrative import best
from agents.teams.reading.problems import fact_of
from agents.teams.reading.readiness import pathology_requests
from agents.teams.reading.speech.about import About
from agents.teams.reading.surgery import booked, in_operative_note, performed
from agents.teams.wording import plain
from knowledge.facts import Text

Account = Callable[..., list[Dictated]]

_HEADER = (About.TIMES, *DIAGNOSES, About.OPERATION, About.ANAESTHESIA)
_BLOOD_LOSS = re.compile(r"[出失]血量?[^,，]{0,4}[\d少极]|无明显出血|blood loss|\bebl\b")
_COUNTS = re.compile(r"清点|\bcounts?\b")
_DEED = re.compile(
    r"切除|吻合|植入|置入|修补|引流|resect|excis|remov|anastomos|implant|repair|drain"
)
_IN_BRIEF, _DIAGNOSES = 4, 5


@writes
def operation_time(chart: Chart, pen: Pen) -> Output:
    found = spoken(chart, pen, said(chart, About.TIMES), About.TIMES)
    for done in [] if found else [fact for fact in performed(chart) if fact.at][:1]:
        until = pen(f"至{done.until}", f" to {done.until}") if done.until else ""
        found.append(pen.line(f"{done.at}{until}", done))
    found = found or spoken(chart, pen, in_operative_note(chart, About.TIMES))
    return or_gap(pen, found, "no_operation_time", Text("手术日期和时间", "the date and time"))


@writes
def diagnoses_before_surgery(chart: Chart, pen: Pen) -> Output:
    """Not those that were made afterwards."""
    began = when(performed(chart)[0]) if performed(chart) else float("inf")
    known = [each for each in diagnoses_now(chart) if when(fact_of(each)) <= began]
    found = dictated_as(chart, pen, About.FIRST_DIAGNOSIS)
    found = found or [pen.line(name_of(pen, each), each) for each in known[:_DIAGNOSES]]
    return or_gap(pen, found, "no_diagnosis", Text("术前诊断", "the diagnosis before surgery"))


@writes
def diagnosis_at_surgery(chart: Chart, pen: Pen) -> Output:
    """Never the preoperative one: whether it held is what the operation showed."""
    found = dictated_as(chart, pen, About.DIAGNOSIS)
    found = found or spoken(chart, pen, in_operative_note(chart, About.DIAGNOSIS))
    wanted = Text("术中诊断", "the diagnosis that the operation showed")
    return or_gap(pen, found, "no_operative_diagnosis", wanted)


@writes
def operation_done(chart: Chart, pen: Pen) -> Output:
    found = dictated_as(chart, pen, About.OPERATION)
    found = found or [pen.line(operation_of(pen, fact), fact) for fact in performed(chart)]
    found = found or spoken(chart, pen, in_operative_note(chart, About.OPERATION))
    yield from or_gap(pen, found, "no_operation", Text("实际施行的手术", "the operation as done"))
    if not found and (names := pen.names(operation_of(pen, fact) for fact in booked(chart))):
        zh, en = f"已安排但未见完成记录：{names}", f"Planned, but not recorded as done: {names}"
        yield pen.gap("only_planned", zh, en)


@writes
def operating_team(chart: Chart, pen: Pen) -> Output:
    found = spoken(chart, pen, said(chart, About.PEOPLE))
    named = [fact for fact in performed(chart) if fact.author][:1]
    found = found or [pen.line(plain(fact.author), fact) for fact in named]
    return or_gap(pen, found, "no_team", Text("手术者及助手", "the surgeon and the assistants"))


@writes
def anaesthesia_used(chart: Chart, pen: Pen) -> Output:
    accounts: tuple[Account, ...] = (said, in_operative_note)
    for account in accounts:
        found = spoken(chart, pen, account(chart, About.ANAESTHESIA), About.ANAESTHESIA)
        if found := found or anaesthetic_in(pen, account(chart, About.OPERATION, About.STEPS)):
            break
    return or_gap(pen, found, "no_anaesthesia", Text("麻醉方式", "the kind of anaesthesia"))


@writes
def operative_steps(chart: Chart, pen: Pen) -> Output:
    """From the dictation alone. No template knows what was done in this patient."""
    steps = said_besides(chart, *_HEADER, About.PEOPLE, About.TALLY)
    wanted = Text("体位、切口、探查所见和手术步骤", "the position, incision, findings and steps")
    return or_gap(pen, spoken(chart, pen, steps, About.STEPS), "no_steps", wanted)


@writes
def operative_events(chart: Chart, pen: Pen) -> Output:
    events, whole = dictated_as(chart, pen, About.TALLY), said_besides(chart)
    wanted = Text(
        "出血量、植入物、标本及意外情况", "blood loss, implants, specimens and complications"
    )
    yield from or_gap(pen, events, "no_operative_events", wanted)
    for request in pathology_requests(chart) if events else ():
        name = plain(request.name)
        yield pen.say(f"已开立{name}", f"Requested: {name}", request)
    if events and not any(passage.has(_BLOOD_LOSS) for passage in whole):
        yield pen.gap("no_blood_loss", "未口述出血量", "The blood loss was not dictated")
    if events and not any(passage.has(_COUNTS) for passage in whole):
        zh, en = "未口述器械和敷料的清点结果", "The swab and instrument counts were not dictated"
        yield pen.gap("no_counts", zh, en)


@writes
def operation_in_brief(chart: Chart, pen: Pen) -> Output:
    """Of the operative note, the findings and the decisive steps."""
    dictated = said_besides(chart, *(set(_HEADER) - {About.FIRST_DIAGNOSIS}), *PLANS)
    written = in_operative_note(chart, *SURGERY)
    if any(passage.about in SURGERY for passage in dictated):
        written = []
    brief = best(written, _IN_BRIEF, lambda p: (p.about is not About.STEPS) + p.has(_DEED))
    found = [*spoken(chart, pen, brief), *spoken(chart, pen, dictated, About.STEPS)]
    return or_gap(pen, found, "no_steps", Text("手术简要经过", "the operation in brief"))


@writes
def care_after_surgery(chart: Chart, pen: Pen) -> Output:
    began = when(performed(chart)[0]) if performed(chart) else float("inf")
    since = [fact for fact in last_day.being_given(chart) if when(fact) >= began]
    care = dictated_as(chart, pen, *(about for about in PLANS if about is not About.WATCH))
    found = [*care, *order_lines(pen, pen("术后医嘱", "Ordered since surgery"), since)]
    return or_gap(pen, found, "no_plan", Text("术后处理措施", "the care after surgery"))


@writes
def watch_after_surgery(chart: Chart, pen: Pen) -> Output:
    wanted = Text("术后需要特别观察的事项", "what must be watched after this operation")
    return or_gap(pen, dictated_as(chart, pen, About.WATCH), "no_precautions", wanted)
