"""The follow-up that a doctor wrote down ("2周后复诊", "recheck INR in 3 days"), with its date."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.investigations import VISIT, Investigation, done, investigation
from agents.teams.reading.narrative import advice_at_end, advice_in
from agents.teams.reading.passages import Passage, distinct, last_notes
from agents.teams.reading.visits import as_visit, opening_notes, plan_in
from agents.teams.reading.waits import COUNT, length_of
from knowledge.facts import Kind, Moment, Status, Text
from knowledge.terms.table import named_in

_WAIT = re.compile(
    rf"(?:(?P<operation>术后)|出院后|\b(?:in|within|after) )?(?<![\d.])"
    rf"(?:(?:{COUNT}) ?(?:[-~至到]|to) ?)?"
    rf"(?P<n>{COUNT}) ?个?(?P<unit>天|日|周|星期|月|年|day|week|month|year)s?"
    r"(?P<after>[后内]| after)?"
)
_VISIT = re.compile(
    r"复诊|门诊|随[访诊]|产检|\b(?:clinic|follow-? ?up|f/u|rtc|return|appointment|visit|see|pcp)\b"
)
_ERRAND = re.compile(r"复查|复测|拆线|拔[除管]|取出|\b(?:re-?check|repeat|check|remov\w+)\b")
_IN_CASE = re.compile(
    r"^(?:如|若|一旦)|及时|立即|随时|不适|急诊|\b(?:if|unless|prn|ed|er|emergency)\b"
)
_PART = re.compile(r"(?:[^，,;]|, (?![^,;]*\b(?:if|then|but)\b))+")


@dataclass(frozen=True, slots=True)
class Appointment:
    passage: Passage
    due: datetime | None  # None where no wait is given, or nothing to count it from.
    checks: tuple[Investigation, ...]  # Empty where the words name none that is known.
    is_kept: bool = False


@once
def appointments(chart: Chart) -> list[Appointment]:
    """One that is alone in its sentence, or undated, keeps the words that say what it is for."""
    found: list[Appointment] = []
    for passage in plan_to_follow(chart):
        own = list(_in(chart, passage))
        is_whole = len(own) == 1 or not any(each.due for each in own)
        found += [replace(each, passage=passage) for each in own[:1]] if is_whole else own
    return found


@once
def plan_to_follow(chart: Chart) -> list[Passage]:
    """A stay's instructions. At a visit its plan or, until there is one, the last doctor's."""
    if chart.is_stay:
        return advice_at_end(chart)
    own = [passage for note in opening_notes(chart) for passage in plan_in(note)]
    earlier = (advice_in(note) or plan_in(as_visit(note)) for note in reversed(last_notes(chart)))
    return distinct(own) or next(filter(None, earlier), [])


def _in(chart: Chart, passage: Passage) -> Iterator[Appointment]:
    if re.match(r"如|若|一旦|if\b", passage.folded):
        return
    for part in _parts(passage):
        checks = _checks(part)
        is_errand = part.has(_VISIT) or part.has(_ERRAND)
        wait = next(filter(_is_a_wait, _WAIT.finditer(part.folded)), None)
        if part.has(_IN_CASE) or not (is_errand or (wait and checks and part.folded.isascii())):
            continue
        start = _counted_from(chart, part, wait)
        if not (start and wait and (length := length_of(wait["n"], wait["unit"]))):
            yield Appointment(part, None, checks)
            continue
        due = start.time + length
        halfway = start.time + (due - start.time) / 2
        are_done = (any(f.at and f.at.time >= halfway for f in done(chart, c)) for c in checks)
        yield Appointment(part, due, checks, is_kept=bool(checks) and all(are_done))


def _parts(passage: Passage) -> Iterator[Passage]:
    """Clause by clause. An English clause with two waits is parted at its comma or "and"."""
    offset, text = passage.span[0], passage.folded
    for clause in _PART.finditer(text):
        waits = list(filter(_is_a_wait, _WAIT.finditer(text, *clause.span())))
        joints = (re.compile(",| and ").search(text, w.end(), clause.end()) for w in waits[:-1])
        start = clause.start()
        for end, after in [*(j.span() for j in joints if j), (clause.end(), clause.end())]:
            start += len(text[start:end]) - len(text[start:end].lstrip().removeprefix("and "))
            if start < end:
                yield replace(passage, span=(offset + start, offset + end))
            start = after


def _is_a_wait(match: re.Match[str]) -> bool:
    """Unlike "for 3 months" or "3月5日"."""
    return bool(match["after"] or re.match(r"术后|出院后|in |within |after ", match[0]))


def _counted_from(chart: Chart, part: Passage, wait: re.Match[str] | None) -> Moment | None:
    if wait and (
        wait["operation"] or re.search(r"after (?:the )?(?:surgery|op)|post-?op", part.folded)
    ):
        surgery = chart.of(Kind.PROCEDURE, "surgery")
        records = [f for f in surgery if f.status is Status.DONE] or chart.of(
            Kind.NOTE, "operative"
        )
        ours = [fact for fact in records if fact.encounter == part.fact.encounter]
        return ours[-1].at if ours else None
    stay = chart.stay_of(part.fact)
    return (stay and stay.until) or part.fact.at


def _checks(part: Passage) -> tuple[Investigation, ...]:
    """The tests that it names, or else a visit. "胸部CT" is not any CT, so it keeps its site."""
    named = named_in(part.typed)
    sites = [concept for concept, _ in named if concept.kind == "site"]
    checks = []
    for concept in dict.fromkeys(concept for concept, _ in named):
        if concept.kind == "test" or concept.is_a("imaging") or concept.is_a("endoscopy"):
            check = investigation(concept.id)
            if sites and concept.is_a("imaging"):
                site = sites[0]
                name = Text(site.name.zh + check.name.zh, f"{check.name.en} of the {site.name.en}")
                words = "|".join(re.escape(each.lstrip("=").lower()) for each in site.names)
                check = replace(
                    check, id=f"{site.id}_{check.id}", name=name, site=words, order=name.en
                )
            checks.append(check)
    return tuple(checks) or ((investigation(VISIT),) if part.has(_VISIT) else ())
