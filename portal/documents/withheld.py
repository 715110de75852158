"""Reasoning that was vetoed or never reviewed enters no document, and no reason lifts that."""

from collections.abc import Mapping, Sequence, Set
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rapidfuzz import fuzz, process

from agents.runs.clearance import is_cleared, withheld_among
from agents.runs.models import Run, Sentence, Step
from governance import statements
from governance.accounts.models import User
from governance.audit.refusals import Refusal
from knowledge.text.sentences import sentence_spans
from portal.documents.models import Document, Line
from portal.documents.provenance import gist

CODE = "withheld"
LIKENESS = 90  # Percent. Below it, the clinician has rewritten the sentence and answers for it.
LATELY = timedelta(days=7)  # For a report on another patient, or on none.


def require_cleared(run: Run) -> None:
    if not is_cleared(run):
        message = _("This report was vetoed or has not been reviewed, so it cannot be adopted.")
        raise Refusal(message, code=CODE, patient_id=run.grant.patient_id)


def refuse_withheld(
    texts: Mapping[str, str], saved: Sequence[Line], document: Document, *, by: User
) -> None:
    """Words that were saved before stay, as do those that a review has cleared elsewhere."""
    steps = statements.rows(_reasoning, document.patient_id, by.id, timezone.now() - LATELY)
    if not steps:
        return
    reasoned = Sentence.objects.filter(step__in=[step_id for (step_id,) in steps])
    every = set(reasoned.select_related("step").defer("step__output"))
    if not (withheld := withheld_among(every)):
        return
    allowed = {gist(each.text) for each in every - withheld} | {gist(line.text) for line in saved}
    barred = {gist(each.text) for each in withheld} - allowed
    for text in texts.values():
        if pasted := _pasted(text, barred, allowed):
            message = _(
                "“%s” comes from reasoning that was vetoed, not reviewed or failed its check. "
                "Remove it, and write what you yourself conclude."
            )
            raise Refusal(message % pasted[:80], code=CODE, patient_id=document.patient_id)


def _reasoning(patient_id: UUID, person: int, since: datetime) -> QuerySet[Step, Any]:
    steps = Step.objects.filter(kind=Step.Kind.REASON).order_by().values_list("id")
    theirs = steps.filter(run__grant__operator=person, run__created_at__gt=since)
    return steps.filter(run__grant__patient=patient_id).union(theirs)


def _pasted(text: str, barred: Set[str], allowed: Set[str]) -> str:
    """A sentence that is nearly one of those or, if one was broken up or run on, the whole text."""
    rest = ""
    for start, end in sentence_spans(text):
        if (words := gist(text[start:end])) in allowed:
            continue
        rest += words
        likeness = _likeness(words, barred)
        if likeness >= LIKENESS and likeness > _likeness(words, allowed):
            return text[start:end]
    only_barred = (words for words in barred if not any(words in each for each in allowed))
    return text if any(words in rest for words in only_barred) else ""


def _likeness(words: str, among: Set[str]) -> float:
    found = process.extractOne(words, list(among), scorer=fuzz.ratio)
    return found[1] if found else 0
