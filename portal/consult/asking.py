"""One more turn in a conversation."""

from collections.abc import Sequence
from uuid import NAMESPACE_OID, UUID, uuid4, uuid5

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.answering import Route, route
from agents.runs.actions import LONGEST_REQUEST, Incomplete
from agents.runs.repeats import KeyReused
from governance import locks
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write
from knowledge.facts import Language
from knowledge.text.sentences import language_of
from knowledge.text.storing import storable
from portal.consult import settling
from portal.consult.memory.actions import keep_note, note_in
from portal.consult.memory.history import History, history_of
from portal.consult.memory.recall import recall
from portal.consult.models import Conversation, Memory, Mode, Turn
from portal.consult.queries import conversation_for, conversation_to_begin
from portal.consult.starting import start

TITLE = 60


def ask(
    text: str,
    *,
    mode: str = Mode.QUESTION,
    conversation_id: UUID | None = None,
    patient_id: UUID | None = None,
    encounter_id: UUID | None = None,
    language: Language | None = None,
    key: str = "",
    attempt_of: Turn | None = None,
    by: User,
) -> Turn:
    """Returns at once, with the red flags. By default the answer is in the question's language.

    A conversation goes on only if `patient_id` is its own. The same `key` gets the same turn.
    """
    conversation = _conversation(conversation_id, patient_id, encounter_id, by=by)
    text = _checked(text, patient_id)
    history, is_told = History(), mode != Mode.COMPLAINT  # A work-up takes only its case.
    if conversation_id and is_told:
        settling.sweep(conversation=conversation)
        history = history_of(conversation, but=attempt_of, by=by)
    routed, note = route(text, [turn.question for turn in history.turns]), note_in(text)
    # Before the transaction, since it may wait for a model.
    is_recalled = is_told and _needs_run(routed, note)
    memories = recall(routed.question, conversation, by=by) if is_recalled else []
    turn = Turn(
        id=uuid5(NAMESPACE_OID, f"{by.pk} {key}") if key else uuid4(),
        conversation=conversation,
        mode=Mode(mode),
        text=text,
        language=language or _language(text),
        attempt_of=attempt_of,
    )
    turn.flag(routed.triage)
    return settling.settled(_add(turn, routed, note, history, memories, is_keyed=bool(key), by=by))


def _conversation(
    id_: UUID | None, patient_id: UUID | None, encounter_id: UUID | None, *, by: User
) -> Conversation:
    new = conversation_to_begin(patient_id, encounter_id, by=by)  # Going on takes the same rights.
    if id_ is None:
        return new
    conversation = conversation_for(id_, by=by, to_change=True)
    if conversation.patient_id != patient_id:
        raise Absent(patient_id=patient_id)
    return conversation


def _checked(text: str, patient_id: UUID | None) -> str:
    if not 0 < len(text := storable(text).strip()) <= LONGEST_REQUEST:
        message = _("A message may hold from 1 to %d characters.") % LONGEST_REQUEST
        raise Incomplete(message, code="length", patient_id=patient_id)
    return text


def _needs_run(routed: Route, note: str) -> bool:
    return routed.triage.urgent or not (routed.reply or note)


def _language(text: str) -> Language:
    """A drug's name or two abbreviations say nothing of it."""
    written = language_of(text)
    return active_language() if written == "en" and len(text.split()) < 3 else written


@write
def _add(
    turn: Turn,
    routed: Route,
    note: str,
    history: History,
    memories: Sequence[Memory],
    *,
    is_keyed: bool,
    by: User,
) -> Turn:
    if is_keyed and (earlier := _earlier(turn)):
        return earlier
    _place(turn, is_a_subject=_needs_run(routed, note))
    if _needs_run(routed, note):
        start(turn, history, memories, by=by)
    elif routed.reply and not note:
        turn.reply = routed.reply[turn.language]
    turn.save(force_insert=True)
    if note and not (turn.attempt_of and turn.attempt_of.run):
        _keep(note, turn)
    conversation = turn.conversation
    detail = {"turn": turn.number, "purpose": turn.mode, "cached": turn.is_shared}
    audit.record(Act.ASKED, conversation, by=by, patient_id=conversation.patient_id, **detail)
    return turn


def _earlier(turn: Turn) -> Turn | None:
    """Waits for a twin that is being added at this moment."""
    locks.wait_for(f"turn {turn.id}")
    earlier = Turn.objects.filter(id=turn.id).select_related("conversation").first()
    if earlier and _asked(earlier) != _asked(turn):
        raise KeyReused(_("This key was used for a different request."), code="key_reused")
    return earlier


def _asked(turn: Turn) -> tuple[object, ...]:
    return turn.text, turn.mode, turn.conversation.patient_id, turn.conversation.removed_at


def _place(turn: Turn, *, is_a_subject: bool) -> None:
    """A greeting or a note is a title only until something is asked."""
    conversation = turn.conversation
    conversation.asked_at = timezone.now()
    if not conversation.title or (
        is_a_subject and not conversation.turns.exclude(run=None).exists()
    ):
        conversation.title = Truncator(" ".join(turn.text.split())).chars(TITLE, truncate="…")
    if conversation._state.adding:
        conversation.save(force_insert=True)
        turn.number = 1
    else:
        conversation.save(update_fields=["asked_at", "title"])  # Which makes any other turn wait.
        turn.number = conversation.turns.count() + 1


def _keep(note: str, turn: Turn) -> None:
    try:
        keep_note(note, turn)
    except Refusal as refusal:
        turn.reply, turn.refusal = str(refusal), refusal.code
        turn.save(update_fields=["reply", "refusal"])
