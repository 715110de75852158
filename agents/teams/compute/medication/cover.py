"""What the cultures say of the antimicrobials in use."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agents.teams.compute.cultures import VERDICTS
from agents.teams.compute.medication.antimicrobials import none_in_use
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.reading.allergies import clashes, in_force
from agents.teams.reading.antimicrobials import (
    Course,
    Tested,
    courses_of,
    cultures_of,
    specimen_of,
    susceptibilities_of,
)
from agents.teams.reading.chart import Chart, when, writes
from agents.teams.reading.results import is_isolate
from agents.teams.wording import plain, quiet
from knowledge.facts import Finding, Gap, Severity, Statement, Status, Text
from knowledge.terms.table import Concept

# Kept for resistant organisms, so worth a look for something narrower. The product's own choice.
BROAD = (
    *("carbapenems", "glycopeptides", "piperacillin_tazobactam", "cefoperazone_sulbactam"),
    *("cefepime", "ceftazidime_avibactam", "linezolid", "daptomycin", "tigecycline"),
    *("polymyxin_b", "colistin"),
)
_STERILE = re.compile(r"blood|csf|spinal|血|脑脊液", re.IGNORECASE)
_CULTURES = 8


@writes
def antimicrobial_cultures(chart: Chart, pen: Pen) -> Output:
    cultures, courses = cultures_of(chart), courses_of(chart)
    latest = list({(f.name, f.site, f.text, f.status): f for f in cultures}.values())
    for fact in latest[-_CULTURES:]:
        state = {
            Status.PENDING: pen("尚未回报", "no result yet"),
            Status.PRELIMINARY: pen("初步报告", "preliminary"),
        }.get(fact.status, "")
        label = quiet(plain(fact.name)) + pen.aside(
            plain(fact.site).lower(), pen.day(fact.at), state
        )
        label = pen("培养检出", "Culture grew ") * is_isolate(fact) + label
        yield pen.line(pen.labelled(label, quiet(plain(fact.text))), fact)
    if left := len(latest[:-_CULTURES]):
        yield pen.gap(
            "earlier_cultures",
            f"另有{left}项较早的培养未列出",
            f"Earlier cultures not listed: {left}",
        )
    begun = min((when(course.facts[0]) for course in courses), default=None)
    if not cultures:
        yield pen.gap(
            "no_cultures", "本次就诊没有培养记录", "No culture is on record for this encounter"
        )
    elif begun is not None and when(cultures[0]) > begun:
        yield pen.gap(
            "cultured_late",
            "培养的记录时间均晚于首次用药，阴性结果可能受其影响",
            "Every culture is dated after the first antimicrobial, which can stop it growing",
        )


@writes
def antimicrobial_match(chart: Chart, pen: Pen) -> Output:
    """Each organism against what runs now. An untested drug is a gap, and never inferred."""
    running = [course for course in courses_of(chart) if course.running]
    isolates: dict[tuple[str, Text], list[Tested]] = {}
    for tested in susceptibilities_of(chart):
        isolates.setdefault((specimen_of(tested.fact), tested.organism), []).append(tested)
    if not running:
        yield none_in_use(pen)
    elif not isolates:
        yield pen.gap(
            "no_susceptibilities",
            "没有可读的药敏结果，无法核对现用药物是否覆盖",
            "There is no susceptibility result that code can read, so cover is unknown",
        )
    for results in isolates.values() if running else ():
        yield from _against(pen, results, running)
        yield from _alternatives(chart, pen, results, running)


def _isolate(pen: Pen, tested: Tested) -> str:
    remarks = pen.aside(specimen_of(tested.fact), pen.day(tested.fact.at))
    return tested.organism[pen.language] + remarks


def _against(
    pen: Pen, results: list[Tested], running: list[Course]
) -> Iterator[Statement | Gap | Finding]:
    pairs = [(t, c) for c in running for t in results if c.drug and _speaks_of(t, c.drug)]
    is_covered = any(tested.verdict == "S" for tested, _ in pairs)
    for tested, course in pairs:
        who, verdict, order = _isolate(pen, tested), VERDICTS[tested.verdict], course.running[-1]
        zh, en = (
            f"{who}对现用的{course.name}{verdict.zh}",
            f"{who} is {verdict.en} {course.name}, which is in use",
        )
        yield pen.say(zh, en, tested.fact, order.fact)
        if tested.verdict != "S" and not is_covered:
            is_grave = tested.verdict == "R" and _STERILE.search(specimen_of(tested.fact))
            finding = pen.finding(
                "antimicrobial_mismatch",
                Severity.CRITICAL if is_grave else Severity.WARNING,
                f"{zh}，且未报告对其他现用药物敏感",
                f"{en}, and it is not reported susceptible to any other drug in use",
                *(tested.fact, order.fact),
            )
            yield replace(finding, subject=f"{tested.fact.source.id} {order.fact.source.id}")
    matched = [course for _, course in pairs]
    if not is_covered and (names := pen.names(c.name for c in running if c not in matched)):
        who = _isolate(pen, results[0])
        yield pen.gap(
            "not_tested",
            f"{who}的药敏未包括{names}，是否覆盖不详",
            f"Cover is unknown: {who} was not tested against {names}",
        )


def _speaks_of(tested: Tested, drug: Concept) -> bool:
    """Resistance to piperacillin says nothing of piperacillin with tazobactam."""
    return drug == tested.drug or (tested.drug.id.endswith("s") and drug.is_a(tested.drug.id))


def _alternatives(
    chart: Chart, pen: Pen, results: list[Tested], running: list[Course]
) -> Iterator[Statement]:
    """What else the report calls susceptible, where a change may be in question."""
    used = {course.drug for course in running}
    is_covered = any(tested.verdict == "S" and tested.drug in used for tested in results)
    if is_covered and not any(drug and _is_broad(drug) for drug in used):
        return
    others = [t for t in results if t.verdict == "S" and t.drug not in used]
    for some in handfuls([t for t in others if not (is_covered and _is_broad(t.drug))], 8):
        against = {t: [c.allergy for c in clashes(t.drug.name.en, in_force(chart))] for t in some}
        caution = pen.aside(pen("注意过敏史", "mind the allergy"))
        names = pen.names(t.drug.name[pen.language] + caution * bool(against[t]) for t in some)
        who, allergies = _isolate(pen, some[0]), (a for each in against.values() for a in each)
        zh, en = f"{who}对{names}敏感", f"{who} is susceptible to {names}"
        yield pen.say(zh, en, *(tested.fact for tested in some), *allergies)


def _is_broad(drug: Concept) -> bool:
    return any(map(drug.is_a, BROAD))
