"""Intake: code's reading of the complaint is stored at once, and then it may wait for answers."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Model

from agents.answering.opening import note_failures
from agents.catalog.functions import functions
from agents.diagnosis import opinions, safety, steps
from agents.diagnosis.prompts import brief_for_phrases
from agents.diagnosis.questions import on_symptom, questions_on
from agents.diagnosis.values import TakenIn
from agents.runs import sentences
from agents.runs.gathering import facts_of, rules_of
from agents.runs.leases import Lease, NeedsInput
from agents.runs.methods import Reader, Seen
from agents.runs.models import Sentence, Step
from agents.runs.questions import Question
from agents.teams.compute.diagnosis.complaint import ESSENTIAL, Complaint, complaint_of
from agents.teams.definition import Assistant
from agents.teams.drafts import BACKGROUND, Draft, draft
from agents.teams.prose import Pen
from agents.teams.reading.chart import chart_of
from agents.tools.registry import BUILT_IN
from knowledge.facts import Fact, Facts, Gap, Language, Severity

OPENING = 300  # Characters of the story that make a query.
MOST_NAMED = 4  # Symptoms in one.


def take_in(step: Step, lease: Lease, read: Reader) -> Sequence[Model]:
    """After an answer it reads everything again, and what it wrote before is void."""
    run, assistant = lease.run, step.skill.assistant
    seen = read(assistant.scope, run.told)
    facts = facts_in(seen)
    complaint = complaint_of(chart_of(facts, seen.as_of))
    able = assistant if complaint.chart.patient else _without_chart(assistant)
    written = draft(able, facts, run.language, seen.as_of)
    written.gaps[BACKGROUND] += [each for each in seen.reading.answers if isinstance(each, Gap)]
    output, lines = _taken_in(complaint, written, run.language), facts_of(written)
    output.abandoned = set(step.sentences.values_list("id", flat=True)) if step.rounds else set()
    for line in lines:
        line.step_id, line.number = step.id, line.number + len(output.abandoned)
    for rule in output.rules.values():
        rule.sentences = [number + len(output.abandoned) for number in rule.sentences]
    note_failures(seen, step)
    step.output, step.rounds = output.dump(), step.rounds + 1
    is_attended = step.kind == Step.Kind.GATHER and not run.grant.is_batch
    if output.is_urgent or not output.lacks_essentials or run.asked_at or not is_attended:
        return sentences.rows(lines)
    lease.save(step, sentences.rows(lines))  # To be read while the questions are worded.
    output.questions = _questions(complaint, lines, step, lease)
    step.output = output.dump()
    lease.save(step)
    raise NeedsInput


def facts_in(seen: Seen) -> Facts:
    return Facts((a for a in seen.reading.answers if isinstance(a, Fact)), encounter=seen.encounter)


def _without_chart(assistant: Assistant) -> Assistant:
    """Less the functions that would only say how empty the chart is."""
    scope = [
        r for r in assistant.scope if r.tool in BUILT_IN and not BUILT_IN[r.tool].needs_patient
    ]

    def able(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if not functions()[name].lacks(scope, BUILT_IN))

    fields = tuple(replace(field, compute=able(field.compute)) for field in assistant.fields)
    return replace(assistant, fields=fields, compute=able(assistant.compute))


def _taken_in(complaint: Complaint, written: Draft, language: Language) -> TakenIn:
    causes = [c for _, each in complaint.presentations for c in complaint.causes_of(each)]
    names = dict.fromkeys(symptom.name[language] for symptom in complaint.present)
    queries = (
        " ".join(passage.words for passage in complaint.passages)[:OPENING],
        " ".join(list(names)[:MOST_NAMED]),
        *(cause.name[language] for cause in causes[:1]),
    )
    is_critical = any(finding.severity is Severity.CRITICAL for finding in written.findings)
    return TakenIn(
        gaps=written.gaps,
        findings=written.findings,
        rules=rules_of(written),
        sex=complaint.sex,
        years=complaint.years,
        is_urgent=bool(complaint.flags) or is_critical,
        lacks_essentials=not set(ESSENTIAL).isdisjoint(complaint.unknown),
        causes=list(dict.fromkeys(cause.id for cause in causes)),
        queries=list(dict.fromkeys(filter(None, queries))),
    )


def _questions(
    complaint: Complaint, lines: Sequence[Sentence], step: Step, lease: Lease
) -> list[Question]:
    """A model names more symptoms only where there is a complaint, and code has none for it."""
    assistant, language = step.skill.assistant, lease.run.language
    pen, field = Pen(language), steps.asked_of(assistant)
    questions = list(questions_on(complaint, pen))
    if complaint.presentations or "complaint" in complaint.unknown or not field:
        return questions
    brief, told = brief_for_phrases(assistant, field, language, lines), [s.text for s in lines]
    sound = [
        name
        for name in steps.phrases_from(step, lease, brief, trusts_a_stand_in=False)
        if name and not opinions.is_told(name, told) and safety.is_harmless(name, told, lease.run)
    ]
    more = enumerate(dict.fromkeys(sound), 1)
    return [*questions, *(on_symptom(f"more_{number}", name, pen) for number, name in more)]
