from dataclasses import dataclass

from django.db.models import Q

from agents.answering.reflecting import LESSONS
from governance.access.rights import is_open_to
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.audit import actions as audit
from portal.consult.audience import closed_among
from portal.consult.models import Conversation, Memory


@dataclass(frozen=True, slots=True)
class Listed:
    memory: Memory
    is_withheld: bool  # Its patient, or a document that it may quote, is closed to its owner now.

    @property
    def text(self) -> str:
        """A lesson is one of a fixed few, so it can be read in either language."""
        same = (each for each in LESSONS.values() if self.memory.text in (each.zh, each.en))
        return next((each[active_language()] for each in same), self.memory.text)


def reaching(conversation: Conversation, *, by: User) -> list[Memory]:
    """The one way from memory into a run. The caller has checked the conversation's patient."""
    reach = Q(patient=None, conversation=None) | Q(conversation=conversation.id)
    if conversation.patient_id:
        reach |= Q(patient=conversation.patient_id)
    memories = list(Memory.objects.filter(reach, owner=by).select_related("turn"))
    closed = closed_among((passage for each in memories for passage in each.passages), by=by)
    return [memory for memory in memories if closed.isdisjoint(memory.passages)]


def memories_of(by: User) -> list[Listed]:
    """All of them, so that even a withheld one can be forgotten. The read is recorded."""
    is_open = is_open_to(by, "patient")
    theirs = Memory.objects.filter(owner=by).select_related("patient", "conversation", "turn")
    memories = list(theirs.defer("vector").annotate(is_open=is_open))
    closed = closed_among((passage for each in memories for passage in each.passages), by=by)
    listed = [
        Listed(m, bool(m.patient_id and not m.is_open) or not closed.isdisjoint(m.passages))
        for m in memories
    ]
    if shown := [p for each in listed if (p := each.memory.patient_id) and not each.is_withheld]:
        audit.record_list(shown, by=by)
    return listed
