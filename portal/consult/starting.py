"""Giving a turn its run: one of its own, or one that answers the same question for others."""

from collections.abc import Sequence

from django.db import transaction

from agents.answering import Context
from agents.catalog.queries import Lineup, lineup_of_assistant, lineup_of_team
from agents.runs.actions import request_run
from agents.runs.passages import pass_on
from governance.accounts.models import User
from governance.audit.refusals import Refusal
from knowledge.triage import red_flags
from portal.consult import cache
from portal.consult.memory.case import case_for
from portal.consult.memory.history import History
from portal.consult.models import Memory, Mode, Turn

LONGEST_SHARED = 500  # Characters. Anything longer is a case rather than a question.


def start(turn: Turn, history: History, memories: Sequence[Memory], *, by: User) -> None:
    """A refusal becomes the turn's reply, so that its red flags are shown whatever happens."""
    try:
        with transaction.atomic():
            _start(turn, history, memories, by)
    except Refusal as refusal:
        refusal.recorded = False  # It has just been undone.
        refusal.record(by)
        turn.run, turn.reply, turn.refusal = None, str(refusal), refusal.code
    turn.is_pending = turn.run is not None
    if turn.run and turn.run.is_finished:  # It is shared, and another turn may have its gist.
        settled = turn.run.turns.filter(is_pending=False).order_by()
        if other := next(iter(settled[:1]), None):
            turn.is_pending, turn.gist = False, other.gist


def lineup_for(mode: str, *, by: User) -> Lineup:
    return (lineup_of_team if mode == Mode.COMPLAINT else lineup_of_assistant)(mode, by=by)


def _start(turn: Turn, history: History, memories: Sequence[Memory], by: User) -> None:
    conversation, lineup = turn.conversation, lineup_for(turn.mode, by=by)
    notes = tuple(memory.text for memory in memories)
    context = Context(turns=history.turns, summary=history.summary, memories=notes).dump()
    is_personal = bool(conversation.patient_id or context) or turn.is_work_up
    if not is_personal and len(turn.text) <= LONGEST_SHARED:
        turn.cache_key = cache.key_for(turn, lineup, by=by)
    wants_another = turn.attempt_of and turn.attempt_of.has_answer
    turn.run = cache.find(turn.cache_key, by=by) if turn.cache_key and not wants_another else None
    turn.is_shared, turn.recalled = turn.run is not None, len(memories)
    if turn.run is None:
        turn.run = request_run(
            lineup,
            patient_id=conversation.patient_id,
            encounter_id=conversation.encounter_id,
            request=case_for(turn) if turn.is_work_up else turn.text,
            context=context,
            language=turn.language,
            by=by,
        )
        if turn.carried:
            turn.flag(red_flags(turn.told))
        quoted = history.passages.union(*(memory.passages for memory in memories))
        pass_on(quoted, turn.run)
