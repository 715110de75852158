"""Diagnoses and problems, each as sure as the record is and no surer."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from agents.teams.compute.extracts import history_in_notes
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.quoting import dated
from agents.teams.reading.chart import Chart, when, writes
from agents.teams.reading.diagnoses import (
    Tier,
    coded,
    final_in,
    first_written,
    last_written,
    ruling_out,
    tier,
)
from agents.teams.reading.passages import Passage, doctors_notes, earlier_notes
from agents.teams.reading.visits import past_history
from agents.teams.wording import plain, run_on
from knowledge.facts import Fact, Gap, Kind, Statement, Status

_ENCOUNTERS_BACK = 3
_CORRECTED = re.compile(r"[低高].{1,2}血症|休克|[酸碱]中毒|贫血|脱水|低血糖")


@writes
def admission_diagnoses(chart: Chart, pen: Pen) -> Output:
    listed = coded(chart.here(Kind.CONDITION, "admission"))
    for fact in listed:
        excluded = pen("入院时疑诊，后已排除", "suspected on admission, since ruled out")
        yield pen.line(named(pen, fact, excluded * (fact.status is Status.REFUTED)), fact)
    written = [] if listed else first_written(chart)
    yield from (_doubted(chart, pen, p) or pen.line(p.words, p) for p in written)
    if not (listed or written):
        yield pen.gap(
            "no_admission_diagnosis",
            "诊断列表和病历中均未标明入院诊断",
            "No diagnosis is marked as the admission diagnosis, in the list or in a note",
        )


@writes
def discharge_diagnoses(chart: Chart, pen: Pen) -> Output:
    notes = doctors_notes(chart)
    final = [final_in(note) for note in reversed(notes)]
    if listed := _present(chart.here(Kind.CONDITION, "discharge")):
        yield from _lines(pen, listed)
    elif written := next(filter(None, final), []):
        yield from (pen.line(passage.words, passage) for passage in written)
    else:
        yield from _working(chart, pen)


@writes
def encounter_diagnoses(chart: Chart, pen: Pen) -> Output:
    listed = _present(chart.here(Kind.CONDITION))
    written = [] if listed else last_written(doctors_notes(chart))
    yield from _lines(pen, listed)
    yield from (pen.line(passage.words, passage) for passage in written)
    if not (listed or written):
        yield from _undiagnosed(chart, pen)


@writes
def known_problems(chart: Chart, pen: Pen) -> Output:
    """The problem list, a line for each."""
    sure, unsure = problems(chart, chart.of(Kind.CONDITION))
    yield from _lines(pen, sure, is_dated=True)
    yield from _without_status(chart, pen, unsure)
    if sure or unsure:
        return
    written = last_written(doctors_notes(chart)) or _diagnosed_earlier(chart)
    yield from _as_last_written(chart, pen, written)
    yield from history_in_notes(chart, pen, written)
    yield pen.gap(
        "no_problem_list",
        "问题列表中没有现患疾病；未记录不等于没有",
        "The problem list has no active entry, which does not mean that there is none",
    )


@writes
def earlier_problems(chart: Chart, pen: Pen) -> Output:
    """The problem list as a past history, in running prose."""
    sure, unsure = problems(chart, chart.before(Kind.CONDITION))
    for index, some in enumerate(handfuls(sure, 8)):
        names = pen.names(named(pen, fact, _date(fact)) for fact in some)
        zh, en = ("另有", "Also on the problem list") if index else ("既往有", "Known problems")
        yield pen.say(f"{zh}{names}", f"{en}: {names}", *some)
    yield from _without_status(chart, pen, unsure)
    written = [] if sure or unsure else _diagnosed_earlier(chart)
    for note, group in groupby(written, key=lambda passage: passage.fact):
        passages = list(group)
        names = dated(pen, run_on([passage.words for passage in passages]), note)
        yield pen.line(pen.labelled(pen("既往诊断", "Earlier diagnoses"), names), *passages)
    if not (sure or unsure or written or past_history(chart)):
        yield pen.gap(
            "no_past_history", "未记录既往疾病，请询问", "No past illness is recorded: ask"
        )


def problems(chart: Chart, conditions: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """Those that were active at the time, and those of which the record does not say."""
    finals = {f.encounter for f in conditions if f.category == "discharge"}
    kept = [f for f in conditions if f.category != "admission" or f.encounter not in finals]
    ordered = sorted(kept, key=lambda fact: when(chart.dating(fact)))
    ongoing = [f for f in _present(ordered) if not _is_over(chart, f)]
    ongoing = [f for f in ongoing if not any(_refines(other, f) for other in ongoing)]
    onsets = {f.name: f for f in reversed(ordered) if f.status is Status.ACTIVE and f.at}
    sure = [onsets.get(f.name, f) for f in ongoing if f.status is Status.ACTIVE]
    sure += [f for f in ongoing if f.status not in (Status.ACTIVE, Status.UNKNOWN)]
    return sure, [f for f in ongoing if f.status is Status.UNKNOWN]


def named(pen: Pen, fact: Fact, remark: str = "") -> str:
    name, site = plain(fact.name), plain(fact.site)
    doubt = pen("疑诊", "suspected") if fact.status is Status.SUSPECTED else ""
    return name + pen.aside("" if site in name else site, plain(fact.text), doubt, remark)


def _working(chart: Chart, pen: Pen) -> Output:
    listed = _present(chart.here(Kind.CONDITION, "encounter", "problem"))
    written = [] if listed else last_written(doctors_notes(chart))
    admitted = [] if listed or written else _present(chart.here(Kind.CONDITION, "admission"))
    if listed and all(tier(fact) is Tier.CIRCUMSTANCE for fact in listed):
        yield from _reasons_for_care(chart, pen)
    yield from _lines(pen, listed)
    yield from _as_last_written(chart, pen, written)
    yield from (pen.line(named(pen, f, pen("入院诊断", "on admission")), f) for f in admitted)
    if listed or written or admitted:
        yield pen.gap(
            "no_discharge_diagnosis",
            "没有诊断被标为出院诊断；所列为本次就诊最近的诊断，请核定并指明主要诊断",
            "No diagnosis is marked as final, so these are the encounter's latest: "
            "confirm them and choose the principal one",
        )
    else:
        yield from _undiagnosed(chart, pen)


def _lines(pen: Pen, facts: Sequence[Fact], *, is_dated: bool = False) -> Iterator[Statement]:
    """A line for each, but a coder's long tail of history and status codes shares lines."""
    tail = [f for f in facts if tier(f) is Tier.CIRCUMSTANCE and not f.rank and len(facts) > 8]
    for fact in (fact for fact in facts if fact not in tail):
        over = "已纠正" if _CORRECTED.search(fact.name) else "已恢复"
        resolved = pen(over, "resolved") * (fact.status is Status.RESOLVED and not fact.until)
        yield pen.line(named(pen, fact, _date(fact) if is_dated else resolved), fact)
    for some in handfuls(tail, 8):
        names = pen.names(named(pen, fact) for fact in some)
        yield pen.say(
            f"病史、状态及社会因素：{names}", f"History, status and circumstances: {names}", *some
        )


def _as_last_written(chart: Chart, pen: Pen, written: list[Passage]) -> Iterator[Statement]:
    return (_doubted(chart, pen, p) or pen.line(dated(pen, p.words, p.fact), p) for p in written)


def _doubted(chart: Chart, pen: Pen, suspicion: Passage) -> Statement | None:
    """A suspected diagnosis, with the later words that speak against it."""
    if not (verdict := ruling_out(chart, suspicion)):
        return None
    later = pen.labelled(pen.day(verdict.fact.at), verdict.words)
    remark = pen.aside(pen(f"曾疑诊；{later}", f"suspected at first; {later}"))
    return pen.line(re.sub("[?？]", "", suspicion.words) + remark, suspicion, verdict)


def _diagnosed_earlier(chart: Chart) -> list[Passage]:
    """The last list that a note gives. A discharge record's replaces the working lists."""
    visits = groupby(reversed(earlier_notes(chart)), key=lambda note: note.fact.encounter)
    return next(filter(None, (last_written([*notes][::-1]) for _, notes in visits)), [])


def _without_status(chart: Chart, pen: Pen, facts: list[Fact]) -> Output:
    """By the date on which each was last diagnosed, and only as far back as a reader would go."""
    by_day: dict[str, list[tuple[Fact, Fact]]] = defaultdict(list)
    for fact in facts:
        dating = chart.dating(fact)
        by_day[dating.at.day if dating.at else ""].append((fact, dating))
    days = sorted(by_day, key=lambda day: day or "9", reverse=True)
    for day in days[:_ENCOUNTERS_BACK]:
        label = pen(
            f"{day or '曾'}诊断，目前状态未记录",
            f"Diagnosed {day or 'earlier'}, present status not recorded",
        )
        for some in handfuls(by_day[day], 10):
            names = pen.names(named(pen, fact) for fact, _ in some)
            yield pen.line(pen.labelled(label, names), *(each for pair in some for each in pair))
    if older := sum(len(by_day[day]) for day in days[_ENCOUNTERS_BACK:]):
        count = pen.count(older, "项", "older diagnosis", "older diagnoses")
        yield pen.gap(
            "older_diagnoses",
            f"另有{count}更早且状态不明的诊断未列出",
            f"Not listed: {count} with no status",
        )


def _present(conditions: list[Fact]) -> list[Fact]:
    return [fact for fact in coded(conditions) if fact.status is not Status.REFUTED]


def _is_over(chart: Chart, fact: Fact) -> bool:
    """What has resolved since the encounter had not resolved at it."""
    return fact.until.time <= chart.as_of if fact.until else fact.status is Status.RESOLVED


def _date(fact: Fact) -> str:
    return fact.at.day if fact.at else ""


def _refines(fact: Fact, other: Fact) -> bool:
    """高血压病2级 says all that 高血压 does; 高血压肾损害 is another disease."""
    if fact.name == other.name or not fact.name.startswith(other.name):
        return False
    codes = {code.code for code in fact.codes} & {code.code for code in other.codes}
    return bool(codes) and fact.status is other.status


def _undiagnosed(chart: Chart, pen: Pen) -> Output:
    yield from _reasons_for_care(chart, pen)
    yield no_diagnosis(pen)


def no_diagnosis(pen: Pen) -> Gap:
    return pen.gap(
        "no_diagnosis", "本次就诊未记录诊断", "No diagnosis is recorded for this encounter"
    )


def _reasons_for_care(chart: Chart, pen: Pen) -> Output:
    """Why the patient was booked or treated is the nearest thing to a diagnosis, and says so."""
    treated = [
        *chart.here(Kind.ENCOUNTER),
        *chart.here(Kind.PROCEDURE),
        *chart.here(Kind.MEDICINE, "order"),
    ]
    reasons = {
        plain(f.reason): f for f in reversed(treated) if f.status in (Status.DONE, Status.ACTIVE)
    }
    remark = pen.aside(pen("登记的就诊或治疗原因", "recorded as the reason for care"))
    yield from (pen.line(name + remark, fact) for name, fact in reversed(reasons.items()) if name)
