"""Evidence: intake's queries go to each kind of source at once, and the results are merged."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from django.db.models import Model

from agents.answering.opening import note_failures
from agents.diagnosis import steps
from agents.diagnosis.differential import tells_of
from agents.diagnosis.prompts import brief_for_phrases
from agents.diagnosis.values import Role
from agents.diagnosis.work import Work
from agents.runs import sentences
from agents.runs.engine import at_once
from agents.runs.gathering import draft_of, facts_of, passages_read, rules_of
from agents.runs.leases import Lease
from agents.runs.methods import Reader, Seen
from agents.runs.models import Step
from agents.runs.outputs import Output
from agents.teams.definition import Read
from agents.tools.gateway import Reading
from agents.tools.registry import Answer
from knowledge.facts import Fact, Finding, Gap, Kind
from knowledge.terms.table import Concept, concepts
from knowledge.text.mentions import mentions

PASSAGES = 5  # Unless the skill's settings say otherwise.
FUSION = 60  # The constant of reciprocal rank fusion (Cormack 2009, doi:10.1145/1571941.1572114).


def search(step: Step, lease: Lease, read: Reader) -> Sequence[Model]:
    run, assistant, work = lease.run, step.skill.assistant, Work(lease.run)
    searches = _searches(work.taken_in.queries, assistant.scope, read, lease)
    if not (_passages(searches) or work.written(Role.INTAKE, "symptoms")):
        searches += _searches(_reworded(work, step, lease), assistant.scope, read, lease)
    most = int(assistant.settings.get("passages", PASSAGES))
    answers = merged(searches, most, _subjects(work))
    written = draft_of(assistant, answers, encounter=None, language=run.language, as_of=run.as_of)
    for seen in searches:
        note_failures(seen, step)
    output = Output(gaps=written.gaps, findings=written.findings, rules=rules_of(written))
    step.output, step.rounds, lines = output.dump(), 1, facts_of(written)
    for line in lines:
        line.step_id = step.id
    return [*passages_read(Reading(answers, False), step), *sentences.rows(lines)]


def merged(searches: Sequence[Seen], most: int, subjects: Sequence[Concept] = ()) -> list[Answer]:
    """The passages that several searches rank high, and the conflicts that touch them.

    Of equals, the one from the earlier search comes first: a guideline before a paper. A long story
    is near to something in any library, so a passage must name one of the `subjects`, if any.
    """
    scores: dict[Fact, float] = defaultdict(float)
    for seen in searches:
        for rank, passage in enumerate(_passages([seen]), 1):
            scores[passage] += 1 / (FUSION + rank)
    ranked = sorted(scores, key=lambda passage: -scores[passage])
    bearing = (p for p in ranked if tells_of(f"{p.name}\n{p.site}\n{p.text}", subjects))
    best = list(islice(bearing if subjects else ranked, most))
    kept = {passage.source for passage in best}
    answers = dict.fromkeys(answer for seen in searches for answer in seen.reading.answers)
    conflicts = [a for a in answers if isinstance(a, Finding) and kept.intersection(a.sources)]
    gaps = [a for a in answers if isinstance(a, Gap) and a.code != "not_covered"]
    return [*best, *conflicts, *gaps]


def _subjects(work: Work) -> list[Concept]:
    """All that the findings name and do not deny, and the causes that must not be missed.

    None where code knew no symptom, since it then cannot tell what the case is about.
    """
    if not work.written(Role.INTAKE, "symptoms"):
        return []
    told = (m.concept for each in work.findings for m in mentions(each.text) if not m.negated)
    return [*set(told), *(concepts()[id_] for id_ in work.taken_in.causes)]


def _searches(
    queries: Sequence[str], scope: Sequence[Read], read: Reader, lease: Lease
) -> list[Seen]:
    def ask(source: Read) -> list[Seen]:
        asked = [source.question] if source.question else queries
        return [read([replace(source, question=query)], "") for query in asked]

    return list(chain.from_iterable(at_once(ask, scope, lease)))


def _passages(searches: Sequence[Seen]) -> list[Fact]:
    answers = (answer for seen in searches for answer in seen.reading.answers)
    return [each for each in answers if isinstance(each, Fact) and each.kind is Kind.PASSAGE]


def _reworded(work: Work, step: Step, lease: Lease) -> list[str]:
    """Code knew no symptom, and the words as told found nothing. Queries are never shown."""
    assistant = step.skill.assistant
    if not (work.findings and (field := steps.asked_of(assistant))):
        return []
    brief = brief_for_phrases(assistant, field, lease.run.language, work.findings)
    return [each[:200] for each in steps.phrases_from(step, lease, brief) if each]
