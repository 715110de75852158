"""What a report advises should be done later, by when, and whether the chart shows that it was."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.critical.words import findings_of
from agents.teams.reading.passages import Passage, distinct, read_notes
from agents.teams.reading.results import NO_RESULT
from agents.teams.reading.studies import Study, study_in
from agents.teams.reading.waits import COUNT, length_of
from knowledge.facts import Fact, Kind, Status
from knowledge.text.folding import fold
from knowledge.text.sections import Topic

_ADVISES = re.compile(
    r"建议|推荐|[请需须宜应][^,，;]{0,12}(?:复查|随[访诊]|进一步)|(?:定期|短期|年度)(?:复查|随[访诊])"
    r"|后(?:再次?)?复查[^,，]*$|\brecommend|\badvis(?:e|ed|able)\b"
    r"|\bsuggest(?:ed\b(?! by)| (?:a )?(?:follow|rep|fur))"
    r"|\bconsider\b|\bshould (?:be|have|undergo)\b|\bwarrant|\bis (?:indicated|needed|required)"
    r"|\b(?:follow[- ]?up|repeat)\b[^,;]{0,30}\b(?:in|at|within|after) "
    rf"(?:{COUNT})"
)
_HINT = re.compile(
    r"建议|推荐|复查|随[访诊]|进一步|recommend|advis|suggest|consider|should|warrant|follow|repeat"
    r"|indicated|needed|required"
)
_ACTION = re.compile(
    r"复查|随[访诊]|进一步|就诊|门诊|会诊|增强"
    r"|follow[- ]?up|repeat|further|refer|consult|surveillance"
)
_NOT_NEEDED = re.compile(
    r"无[需须]|不[需必用]|不建议"
    r"|\bno (?:\w+[ -]){0,5}(?:recommend|need|requir|indicat|warrant|necess)"
    r"|\bnot (?:\w+ )?(?:recommend|need|requir|indicat|warrant|necess)"
)
_CONDITIONAL = re.compile(
    r"必要时|[如若]有?[^,，]{1,12}[,，]|酌情|\bif\b|\boptional|\bas (?:\w+ )?(?:needed|indicated)"
)
_INTERVAL = re.compile(
    rf"(?<![\d./-])(?:({COUNT}) ?(?:个?月)?(?:-|~|至|到|to|or) ?)?({COUNT})[ -]?个?"
    r"(小时|天|日|周|星期|月(?!\d)|年(?!\d)|hour|day|week|month|year)(?!s?[ -](?:old|ago)|前)"
    r"|(每年|年度|annual|yearly)"
)
_CLAUSE = re.compile(r"[^,，;]+")
_BARE = 14  # Characters. Advice that starts this early is about the sentence before.


@dataclass(frozen=True, slots=True)
class Advice:
    passages: list[Passage]  # The finding, and the advice last.
    study: Study
    earliest: datetime | None  # Sooner than this, a repeat cannot show what it is meant to.
    due: datetime | None
    is_conditional: bool
    met_by: Fact | None = None

    @property
    def report(self) -> Fact:
        return self.passages[-1].fact


@once
def advice_of(chart: Chart) -> list[Advice]:
    """Oldest first. With no reports in the chart, from the reports that the notes quote."""
    reports = [f for f in chart.of(Kind.REPORT) if f.text and f.status not in NO_RESULT]
    texts = [findings_of(report) for report in reports if _may_advise(report)]
    said = {passage.gist for text in texts for passage in text}
    if not any(report.category == "imaging" for report in reports):
        notes = read_notes(filter(_may_advise, chart.of(Kind.NOTE)))
        quoted = distinct(passage for note in notes for passage in note.on(Topic.RESULTS))
        texts.append([passage for passage in quoted if passage.gist not in said])
    found = (advice for text in texts for advice in _advice_in(text))
    return [replace(advice, met_by=_met_by(chart, advice)) for advice in found]


def _may_advise(fact: Fact) -> bool:
    return _HINT.search(fold(fact.text)) is not None


def _advice_in(sentences: list[Passage]) -> Iterator[Advice]:
    seen = set()
    for index, sentence in reversed(list(enumerate(sentences))):
        wanted = _CLAUSE.sub(_blank_if_not_needed, sentence.folded)
        if not (cue := _ADVISES.search(wanted)):
            continue
        start = _clause_start(wanted, cue.start())
        asked = wanted[start:]
        is_bare = start < _BARE and index > 0 and sentences[index - 1].fact is sentence.fact
        is_bare = is_bare and not (start and study_in(sentence.folded[:start]).sites)
        passages = sentences[index - is_bare : index + 1]
        if not (study_in(asked).kind or _ACTION.search(asked)):
            continue  # "Correlate clinically."
        study = _study_asked(asked, passages)
        earliest, due = _window(asked, sentence.fact)
        if (study, due) not in seen:  # The conclusion repeats the findings.
            seen.add((study, due))
            is_conditional = _CONDITIONAL.search(sentence.folded) is not None and not (
                due and _is_firm_first(asked)
            )
            yield Advice(passages, study, earliest, due, is_conditional)


def _blank_if_not_needed(clause: re.Match[str]) -> str:
    """That a cyst needs nothing does not withdraw the advice on a nodule."""
    return " " * len(clause[0]) if _NOT_NEEDED.search(clause[0]) else clause[0]


def _clause_start(text: str, cue: int) -> int:
    """English puts the verb last: "CT in 6 months is recommended"."""
    return max(text.rfind(mark, 0, cue) for mark in ",，;:") + 1


def _is_firm_first(asked: str) -> bool:
    """In 建议3个月后复查，必要时活检 only the biopsy is conditional."""
    interval, condition = _INTERVAL.search(asked), _CONDITIONAL.search(asked)
    return bool(
        interval and condition and re.search("[,，;]", asked[interval.end() : condition.end()])
    )


def _study_asked(asked: str, passages: list[Passage]) -> Study:
    """What the advice leaves unsaid is as in the finding, or else as in the study reported."""
    named = study_in(re.split(r"必要时|,? if\b", asked)[0] or asked)
    report, finding = passages[-1].fact, study_in(" ".join(p.folded for p in passages))
    done = study_in(report.name) if report.kind is Kind.REPORT else finding
    if named.kind:
        return replace(named, sites=named.sites or finding.sites or done.sites)
    is_repeat = named.has_contrast or not re.search(r"进一步|further", asked)
    return Study(done.kind * is_repeat, done.sites or finding.sites, named.has_contrast)


def _window(asked: str, report: Fact) -> tuple[datetime | None, datetime | None]:
    interval = _INTERVAL.search(asked)
    if not interval or not report.at:
        return None, None
    start = report.at.time
    first, last, unit = (None, "1", "year") if interval[4] else interval.groups()[:3]
    if not (longest := length_of(last, unit)):
        return None, None
    if re.search(r"内|within", asked):
        return None, start + longest
    shortest = length_of(first or last, unit) or longest
    return start + (start + shortest - start) / 2, start + longest


def _met_by(chart: Chart, advice: Advice) -> Fact | None:
    for fact, study in _candidates(chart):
        is_booked = fact.status in (Status.PENDING, Status.HELD)
        is_later = when(fact) > when(advice.report) or (is_booked and not fact.at)
        is_in_time = is_booked or not advice.earliest or when(fact) >= advice.earliest.timestamp()
        if is_later and is_in_time and study.answers(advice.study):
            return fact
    return None


@once
def _candidates(chart: Chart) -> list[tuple[Fact, Study]]:
    work = [*chart.of(Kind.REPORT), *chart.of(Kind.PROCEDURE)]
    live = (fact for fact in work if fact.status is not Status.CANCELLED)
    found = [(fact, study_in(f"{fact.name} {fact.site}")) for fact in live]
    visits = [*chart.of(Kind.ENCOUNTER), *chart.of(Kind.NOTE, "consultation", "referral")]
    return found + [(fact, Study("visit", study_in(fact.name).sites)) for fact in visits]
