"""A training example: the request that the product would send, and the reply that it should get."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import orjson
from django.utils.translation import gettext as _

from agents.answering import Context
from agents.answering.asking import Question
from agents.answering.trail import METHOD, Story
from agents.runs.models import Sentence
from agents.runs.parts import SENTENCE, Part
from agents.runs.prompts import Brief
from agents.runs.replies import Claim
from agents.teams.definition import Field
from governance.audit.refusals import Invalid
from knowledge.facts import Language
from portal.feedback.examples.deidentifying import Veil, Words
from portal.feedback.quality.corrections import Output, read


def conversations(output: Output, corrections: Mapping[str, str], words: Words) -> dict[str, Any]:
    """One for each corrected paragraph that a model writes."""
    run = output.sample.run
    assistant = run.assistant(output.sample.skill)
    answers = dict(_answers(output, corrections))
    said = (claim.text for claims in answers.values() for claim in claims)
    veil = Veil.over(run, words, run.as_of.astimezone(run.organisation.zone).date())
    new = veil([*(fact.text for fact in output.facts), run.request, *said])
    facts, made = [_reworded(fact, new[fact.text]) for fact in output.facts], []
    for field, claims in answers.items():
        brief = Brief.of(
            assistant,
            _whole(field, facts, claims, run.language),
            facts,
            run.language,
            new[run.request],
        )
        if assistant.method == METHOD:  # Less its conversation, of which nothing is exported.
            cited = {handle for claim in claims for handle in claim.handles}
            shown = [fact for fact in facts if not fact.field or fact.number in cited]
            brief = Question.after(replace(brief, facts=shown), Story(), Context())
        reply = [{"cites": [f"F{n}" for n in c.handles], "text": new[c.text]} for c in claims]
        messages = [{"role": m.role, "content": m.content} for m in brief.prompt().messages]
        answer = {"role": "assistant", "content": orjson.dumps({"sentences": reply}).decode()}
        made.append([*messages, answer])
    return {"conversations": made}


def _answers(output: Output, corrections: Mapping[str, str]) -> Iterator[tuple[Field, list[Claim]]]:
    patient_id = output.sample.run.grant.patient_id
    written = [f for f in output.sample.skill.assistant.fields if f.task and f.name in corrections]
    if not written:
        message = _("Code alone writes the corrected paragraphs, so a model has nothing to learn.")
        raise Invalid(message, code="not_a_models", patient_id=patient_id)
    for field in written:
        claims = read(corrections[field.name])
        if not all(claim.handles for claim in claims):
            message = _(
                "Each corrected sentence must cite a fact, or it teaches a model to invent."
            )
            raise Invalid(message, code="uncited", patient_id=patient_id)
        yield field, claims


def _whole(
    field: Field, facts: Sequence[Sentence], claims: Sequence[Claim], language: Language
) -> Part:
    """The paragraph as one call's work, with room for the answer."""
    own = [fact.text for fact in facts if fact.field == field.name]
    room = max(len("".join(own)), sum(len(claim.text) for claim in claims), SENTENCE[language])
    most = max(field.max_sentences, len(claims))
    return Part(field=field.name, first=0, last=len(own), sentences=most, characters=room)


def _reworded(fact: Sentence, text: str) -> Sentence:
    changed = copy(fact)
    changed.text = text
    return changed
