"""Adds waiting events to the chain. Every worker may try at once, and none holds a lock."""

import logging
from datetime import timedelta

from django.db import IntegrityError
from django.db.models import Min
from django.db.models.functions import Now

from governance import statements
from governance.audit import keys
from governance.audit.chain import checkpoints
from governance.audit.chain.contents import BATCH, contents_of
from governance.audit.models import Event, Link, Pending

logger = logging.getLogger(__name__)

# One statement, so a sealer that is killed or paused leaves nothing half done and holds nobody up.
# The position is the fence: of two that built on the same link, the second breaks the primary key.
# The commit must be on disk before a checkpoint names it, whatever the server's own setting.
APPEND = """
    WITH drained AS (DELETE FROM audit_pending WHERE event_id = ANY(%(events)s::bigint[]))
    INSERT INTO audit_link (position, event_id, seal)
    SELECT %(after)s + number, event_id, seal
    FROM unnest(%(events)s::bigint[], %(seals)s::bytea[])
        WITH ORDINALITY AS new (event_id, seal, number)
    WHERE (SELECT set_config('synchronous_commit', 'on', true)) = 'on'
    RETURNING position
"""


def seal() -> int:
    """Seal what waits, note where the chain now ends, and say how many this call sealed."""
    sealed, is_drained = 0, False
    while True:
        position, last = _end()  # Before the waiting events, or one might be sealed twice.
        _note(position, last)  # Also for a sealer that died before it could.
        pending = Pending.objects.order_by("event_id").values_list("event_id", flat=True)
        if is_drained or not (waiting := list(pending[:BATCH])):
            return sealed
        if position and not keys.is_known(last):
            logger.error("Another machine seals with a key that COUNTERSIGN_AUDIT_KEYS lacks here.")
        won = _append(waiting, position, last)
        sealed += won
        is_drained = won < BATCH


def witness() -> None:
    """Note where the chain ends, on a machine that may have no worker to seal it."""
    _note(*_end())


def backlog() -> tuple[int, timedelta]:
    """How many events wait, and for how long the first of them has."""
    first = Pending.objects.order_by("event_id").values("event_id")[:BATCH]
    waited = Event.objects.filter(id__in=first).aggregate(longest=Now() - Min("at"))["longest"]
    return Pending.objects.count(), waited or timedelta()


def _end() -> tuple[int, bytes]:
    link = Link.objects.order_by("position").last()
    return (link.position, bytes(link.seal)) if link else (0, b"")


def _note(position: int, last: bytes) -> None:
    """A full disk must stop neither the sealing nor the sweeper's other work."""
    try:
        checkpoints.keep(position, last)
    except OSError as error:
        logger.error("The audit checkpoint could not be written: %s", error.strerror)


def _append(event_ids: list[int], after: int, previous: bytes) -> int:
    contents, seals = contents_of(event_ids), []
    for position, event_id in enumerate(event_ids, after + 1):
        previous = keys.sign(contents[event_id].message(position, event_id, previous))
        seals.append(previous)
    try:
        statements.execute(APPEND, {"events": event_ids, "seals": seals, "after": after})
    except IntegrityError:
        return 0
    return len(seals)
