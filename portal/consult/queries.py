"""A conversation is open to its owner, while its patient is; and to compliance, for replay."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from governance.access.rights import (
    Right,
    encounter_for,
    holds,
    is_open_to,
    patient_for,
    require,
)
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Forbidden
from knowledge.text.storing import storable
from portal.consult.models import Conversation, Turn

MOST_WORDS = 20  # Of a search.


def conversations_of(by: User, *, words: str = "") -> QuerySet[Conversation]:
    """Their own, the latest first. Only what they typed is searched, never an answer."""
    is_open = Q(patient=None) | Q(is_open_to(by, "patient"))
    found = Conversation.objects.filter(is_open, owner=by, removed_at=None)
    for word in storable(words).split()[:MOST_WORDS]:
        said = Turn.objects.filter(conversation=OuterRef("id"), text__icontains=word)
        found = found.filter(Exists(said))
    return found.select_related("patient")


def conversation_to_begin(
    patient_id: UUID | None, encounter_id: UUID | None = None, *, by: User
) -> Conversation:
    """It is stored with its first turn."""
    patient = patient_for(patient_id, Right.DRAFT, by=by) if patient_id else None
    require(by, Right.ASSIST)
    encounter = encounter_for(patient, encounter_id) if patient and encounter_id else None
    return Conversation(owner=by, patient=patient, encounter=encounter)


def conversation_for(conversation_id: UUID, *, by: User, to_change: bool = False) -> Conversation:
    found = Conversation.objects.filter(id=conversation_id).select_related("owner").first()
    if found is None:
        raise Absent
    _admit(found, by, to_change)
    return found


def turn_for(turn_id: UUID, *, by: User, to_change: bool = False) -> Turn:
    turn = whole(Turn.objects.filter(id=turn_id)).first()
    if turn is None:
        raise Absent
    _admit(turn.conversation, by, to_change)
    return turn


def whole(turns: QuerySet[Turn]) -> QuerySet[Turn]:
    return turns.select_related("conversation__owner", "run__grant", "memory")


def record_read(conversation: Conversation, *, by: User) -> None:
    audit.record_read(
        Act.CONVERSATION_READ, conversation, by=by, patient_id=conversation.patient_id
    )


def record_listed(conversations: Iterable[Conversation], *, by: User) -> None:
    if about := [each.patient_id for each in conversations if each.patient_id]:
        audit.record_list(about, by=by)


def _admit(conversation: Conversation, by: User, to_change: bool) -> None:
    is_theirs = conversation.owner_id == by.id and not conversation.removed_at
    is_replay = holds(by, Right.AUDIT) and conversation.owner.organisation_id == by.organisation_id
    if not (is_theirs or is_replay):
        raise Absent
    if conversation.patient_id:
        patient_for(conversation.patient_id, Right.REPLAY, by=by)
    if to_change and not is_theirs:
        raise Forbidden(patient_id=conversation.patient_id)
