"""The course of a stay: its dated events in order, in the notes' own words where it can be."""

import re
from collections import defaultdict
from collections.abc import Iterator

from agents.teams.compute.cultures import isolates
from agents.teams.compute.encounter import death
from agents.teams.compute.procedures import procedures_done, routine_procedures
from agents.teams.compute.reports import report_lines
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.quoting import of_the_day, quoted
from agents.teams.reading import narrative
from agents.teams.reading.chart import Chart, is_whole, when, writes
from agents.teams.reading.course import course_told
from agents.teams.reading.drugs import (
    Drug,
    drug_name,
    generic_name,
    ingredients,
    is_in,
    used_here,
)
from agents.teams.reading.passages import Passage, doctors_notes
from agents.teams.reading.routes import is_local
from agents.teams.wording import common, mid_sentence, plain, retold, run_on
from knowledge.facts import Fact, Kind, Statement, Status, Text
from knowledge.text.mentions import mentions
from knowledge.text.sections import Topic

Event = tuple[Fact, Statement]

# The treatments that shape a stay, as against those that come with any bed.
KEY_TREATMENTS = {
    "thrombolytics": Text("溶栓", "Thrombolysis"),
    "vasopressors": Text("支持循环", "Circulatory support"),
    "anti_infectives": Text("抗感染", "Anti-infective treatment"),
    "antineoplastics": Text("抗肿瘤", "Anticancer treatment"),
    "anticoagulants": Text("抗凝", "Anticoagulation"),
    "antiplatelets": Text("抗血小板", "Antiplatelet treatment"),
    "antiarrhythmics": Text("抗心律失常", "Antiarrhythmic treatment"),
    "diuretics": Text("利尿", "Diuretic treatment"),
    "corticosteroids": Text("治疗", "Steroid treatment"),
    "immunosuppressants": Text("抑制免疫", "Immunosuppression"),
}
_BED = re.compile(r",? ?(?:\d+ ?号?床|\b(?:bed|room) ?#?\w?\d\w*)", re.IGNORECASE)
_BLOOD = re.compile(
    r"red (?:blood )?cells|^platelets|frozen plasma|cryoprecipitate|红细胞|冰冻血浆|单采血小板",
    re.I,
)
# No treatment of the patient's illness: a dialysis circuit, routine prophylaxis.
_ROUTINE = re.compile(r"priming|crrt|prophylaxis|^heparin sc$", re.IGNORECASE)


@writes
def stay_course(chart: Chart, pen: Pen) -> Output:
    if written := narrative.summarised(chart, Topic.COURSE):
        yield from quoted(chart, pen, written)
        yield from (statement for _, statement in procedures_done(chart, pen))
        return
    told = course_told(chart)
    said = [passage for note in told for passage in note]
    events = [
        *parts_of_stay(chart, pen),
        *procedures_done(chart, pen, said),
        *isolates(chart, pen),
        *(_note(pen, passages) for passages in told),
        *([] if told else report_lines(pen, chart.here(Kind.REPORT))),
        *_treatments(chart, pen, said),
    ]
    events.sort(key=lambda event: _place(event[0]))
    yield from _admission(chart, pen)
    yield from (statement for _, statement in events)
    if not told:
        yield from (said for said in death(chart, pen) if isinstance(said, Statement))
    yield from _left_out(chart, pen, len(told))


def _place(fact: Fact) -> tuple[bool, str, bool, float]:
    """By day, with the day's drugs after what explains them."""
    return not fact.at, fact.at.day if fact.at else "", fact.kind is Kind.MEDICINE, when(fact)


def _note(pen: Pen, passages: list[Passage]) -> Event:
    """An operation, advice and a plan are each called so. The rest needs only its date."""
    first, note = passages[0], passages[0].fact
    day, words = pen.day(note.at), retold(run_on([p.words for p in passages]))
    if note.at and first.topic is Topic.OPERATION:
        zh, en = f"{day}行{words}", f"On {day} {pen.they} underwent {mid_sentence(words)}"
    elif note.at and note.category == "consultation":
        title = plain(note.name)
        zh, en = f"{day}{title.removesuffix('记录')}：{words}", f"{title} on {day}: {words}"
    elif note.at and all(passage.topic is Topic.PLAN for passage in passages):
        zh, en = f"{day}诊疗计划：{words}", f"The plan on {day}: {mid_sentence(words)}"
    elif note.at and all(passage.topic is Topic.ASSESSMENT for passage in passages):
        zh, en = f"{day}，{words}", f"The assessment and plan on {day}: {mid_sentence(words)}"
    else:
        return note, of_the_day(pen, passages)
    return note, pen.say(zh, en, *passages)


def _admission(chart: Chart, pen: Pen) -> Iterator[Statement]:
    if (stay := chart.encounter) and stay.at and stay.reason and chart.is_stay:
        reason, day = plain(stay.reason), stay.at.day
        en = f"{pen.they} was admitted on {day} for {common(reason)}"
        yield pen.say(f"患者于{day}因“{reason}”入院", en, stay)


def parts_of_stay(chart: Chart, pen: Pen) -> Iterator[Event]:
    for part in chart.here(Kind.ENCOUNTER):
        if is_whole(part) or part.status in (Status.CANCELLED, Status.PENDING):
            continue
        place = _BED.sub("", plain(part.site or part.name)) or pen("病区", "ward")
        if part.category == "emergency":
            place = pen("急诊", "emergency department")
        dates = pen.during(part.at, part.until)
        en = f"{pen.they} was treated in the {place} {dates}"
        yield part, pen.say(f"{dates}在{place}诊治", en, part)


def _treatments(chart: Chart, pen: Pen, told: list[Passage]) -> Iterator[Event]:
    """By class, leaving out the drugs that the quoted notes already name."""
    named = {m.concept for passage in told for m in mentions(passage.typed) if not m.negated}
    groups: dict[tuple[Text, bool], list[Drug]] = defaultdict(list)
    for drug in used_here(chart):
        first = drug.evidence[0]
        if (kind := treatment_of(drug)) and not named.intersection(ingredients(first.name)):
            groups[kind, bool(drug.doses)].append(drug)
    for (kind, is_given), drugs in groups.items():
        for index, some in enumerate(handfuls(drugs, 4)):
            names = pen.names(_dated(pen, drug) for drug in some)
            cited = (fact for drug in some for fact in (drug.evidence[0], drug.evidence[-1]))
            zh, en = (
                f"予{names}{kind.zh}",
                f"{kind.en} {'went on' if index else 'was'} with {names}",
            )
            if not is_given:
                verb = "were" if len(some) > 1 else "was"
                zh, en = f"医嘱{zh}", f"{names} {verb} ordered for {kind.en.lower()}"
            yield some[0].evidence[0], pen.say(zh, en, *cited)


def treatment_of(drug: Drug) -> Text | None:
    first = drug.evidence[0]
    if _BLOOD.search(first.name):
        return Text("输注", "Transfusion")
    routed = [fact for fact in drug.facts if fact.route] or [first]
    is_aside = all(is_local(f) or _ROUTINE.search(f"{f.name} {f.route}") for f in routed)
    if is_aside or (first.as_needed and not drug.doses):
        return None
    return next((title for kind, title in KEY_TREATMENTS.items() if is_in(first.name, kind)), None)


def _dated(pen: Pen, drug: Drug) -> str:
    first, last = drug.evidence[0], drug.evidence[-1]
    dates = pen.period(first.at, last.until or last.at)
    if first.at and not drug.doses and last.status is Status.ACTIVE and not last.until:
        dates = pen(f"{first.at.day}起", f"from {first.at.day}")
    name = drug_name(first).lower() if _BLOOD.search(first.name) else generic_name(first)
    return name + pen.aside(dates)


def _left_out(chart: Chart, pen: Pen, quoted_notes: int) -> Output:
    notes, routine = len(doctors_notes(chart)), len(routine_procedures(chart))
    if not quoted_notes:
        yield pen.gap(
            "no_course_notes",
            "没有叙述经过的病程记录，只能列出医嘱、操作和报告；诊疗思路及疗效请补写",
            "No note tells the course, so it holds only orders, procedures and reports: "
            "add the reasoning and the response to treatment",
        )
    else:
        yield pen.gap(
            "course_is_a_selection",
            f"诊疗经过摘自{notes}份病历中的{quoted_notes}份，未收入重复及例行内容",
            f"The course quotes {quoted_notes} of {pen.count(notes, '', 'note')}, "
            "and leaves out what is repeated or routine",
        )
    if routine:
        yield pen.gap(
            "routine_procedures",
            f"另有{routine}项例行操作（外周置管、留取标本等）未列出",
            f"Not listed: {pen.count(routine, '', 'routine procedure')}, such as cannulas",
        )
