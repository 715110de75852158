"""Messages that cannot be used wait here. None is lost, and none waits twice."""

import logging
from collections.abc import Collection
from datetime import timedelta
from hashlib import sha256

from django.db import OperationalError, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _

from knowledge.text.storing import storable
from portal.chart.entries import Unreadable
from portal.interop.feeding import feeding, mended_by
from portal.interop.models import Link, LinkFault, Parked
from portal.interop.queries import link_on

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=5)
PATIENCE = timedelta(days=3)  # After which one that came early is left to a person.
_DEALT_WITH = Q(decided_by__isnull=False) & (
    Q(state=Parked.State.DISCARDED) | (Q(state=Parked.State.SETTLED) & ~Q(mended=""))
)


def park(
    link: Link, body: str, why: object, *, key: str = "", label: str = "", is_early: bool = False
) -> Parked:
    """Anyone in the admin sees `label`. Without a `key`, a message is known by its body."""
    body = storable(body)
    known_by = {"line": link.line, "key": _hashed(key or body)}
    # Polls overlap and senders repeat, so what a person has dealt with comes again.
    for decided in Parked.objects.filter(_DEALT_WITH, **known_by):
        if link.gist_of(decided.body) == link.gist_of(body):
            return decided
    latest = {
        "body": body,
        "why": storable(str(why)),
        "label": storable(label)[:200],
        "retry_at": timezone.now() + FIRST_RETRY if is_early else None,
    }
    with transaction.atomic():
        parked, is_new = Parked.objects.select_for_update().get_or_create(
            state=Parked.State.WAITING, defaults=latest, **known_by
        )
        if not is_new:  # A correction of an older copy must not be replayed over this one.
            is_same = link.gist_of(parked.body) == link.gist_of(body)
            if not (is_same and parked.mended):
                Parked.objects.filter(id=parked.id).update(mended="", **latest)
    return parked


def settle(link: Link, keys: Collection[str]) -> None:
    """These have come again, and gone through."""
    ours = waiting().filter(line=link.line)
    if len(keys) == 1 or (keys and ours.exists()):
        passed = ours.filter(key__in=[_hashed(key) for key in keys])
        passed.update(state=Parked.State.SETTLED, retry_at=None)


def waiting() -> QuerySet[Parked]:
    return Parked.objects.filter(state=Parked.State.WAITING)


def try_again(parked: Parked) -> str:
    """Why it still cannot be used, or nothing. No lock is held: a repeat changes nothing."""
    why = _replayed(parked)
    outcome = {"why": why} if why else {"state": Parked.State.SETTLED, "retry_at": None}
    waiting().filter(id=parked.id, body=parked.body).update(**outcome)
    return why


def retry_early(at_most: int = 500) -> None:
    """Oldest first, and each time after half as long again as it has waited."""
    early = waiting().filter(retry_at__lte=Now()).select_related("line").order_by("arrived_at")
    for parked in early[:at_most]:
        waited = (now := timezone.now()) - parked.arrived_at
        later = now + max(waited / 2, FIRST_RETRY) if waited < PATIENCE else None
        if waiting().filter(id=parked.id, retry_at=parked.retry_at).update(retry_at=later):
            try_again(parked)


def _replayed(parked: Parked) -> str:
    if not (link := link_on(parked.line)):
        return _("Its link is not in force.")
    try:
        with feeding(link), mended_by(parked.decided_by if parked.mended else None):
            link.replay(parked.mended or parked.body)
    except (Unreadable, LinkFault) as fault:
        return storable(str(fault))
    except OperationalError:
        raise
    except Exception:
        logger.exception("The message %s could not be replayed.", parked.id)
        return _("An error in Countersign stopped it. The worker's log has its place.")
    return ""


def _hashed(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()
