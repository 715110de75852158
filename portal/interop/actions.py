"""What information staff do with links and with the messages that wait."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Invalid, Refusal, write
from knowledge.text.storing import storable
from portal.interop import parking
from portal.interop.mentions import patients_in
from portal.interop.models import Line, Parked, Polled


@write
def ask_now(link: Polled, *, is_from_start: bool = False, by: User) -> None:
    """Reading all again changes nothing that is already charted."""
    require(by, Right.MANAGE)
    if link.organisation_id != by.organisation_id:
        raise Absent
    anew = {"place": {}, "turn": F("turn") + 1, "held_until": None} if is_from_start else {}
    Line.objects.filter(id=link.line.id).update(due_at=Now(), **anew)
    audit.record(Act.LINK_POLLED, link, by=by, from_start=is_from_start)


@write
def open_message(parked_id: UUID, *, by: User) -> Parked:
    """The one place where information staff see patient data. It shows in each patient's trail."""
    parked = _waiting_one(parked_id, by)
    named = patients_in(f"{parked.body} {parked.mended}", by.organisation)
    if closed := next((patient for patient in named if patient.is_restricted), None):
        message = _(
            "This message may be about a restricted chart, so it stays closed. Have it put right"
            " in the system that sent it, or replay or discard it from the list."
        )
        raise Refusal(message, code="restricted", patient_id=closed.id)
    link = parked.line.slug
    audit.record_each(Act.MESSAGE_READ, parked, [each.id for each in named], by=by, link=link)
    if not named:
        audit.record(Act.MESSAGE_READ, parked, by=by, link=link)
    return parked


def replay(parked_id: UUID, *, text: str, by: User) -> str:
    """Why it still cannot be used, or nothing. A correction is kept either way."""
    return parking.try_again(_mend(parked_id, text, by=by))


@write
def replay_soon(parked_ids: Collection[UUID], *, by: User) -> int:
    """By a worker, as they came. Those that someone has corrected are replayed one by one."""
    chosen = _waiting(by).filter(id__in=parked_ids, mended="")
    count = chosen.update(retry_at=Now(), decided_by=by)
    audit.record(Act.MESSAGE_REPLAYED, by=by, count=count)
    return count


@write
def discard(parked_ids: Collection[UUID], *, by: User) -> int:
    chosen = list(_waiting(by).filter(id__in=parked_ids).values_list("id", flat=True))
    gone = {"state": Parked.State.DISCARDED, "retry_at": None, "decided_by": by}
    audit.record(Act.MESSAGE_DISCARDED, by=by, messages=list(map(str, chosen)))
    return parking.waiting().filter(id__in=chosen).update(**gone)


@write
def _mend(parked_id: UUID, text: str, *, by: User) -> Parked:
    parked = _waiting_one(parked_id, by)
    if not (text := storable(text)).strip():
        raise Invalid(_("The message is empty. To drop it, discard it."), code="empty")
    parked.mended = "" if text.splitlines() == parked.body.splitlines() else text
    parked.decided_by = by
    parked.retry_at = None if parked.mended else parked.retry_at
    parked.save(update_fields=["mended", "decided_by", "retry_at"])
    audit.record(Act.MESSAGE_REPLAYED, parked, by=by, is_corrected=bool(parked.mended))
    return parked


def _waiting(by: User) -> QuerySet[Parked]:
    require(by, Right.MANAGE)
    return parking.waiting().filter(line__organisation=by.organisation_id)


def _waiting_one(parked_id: UUID, by: User) -> Parked:
    if parked := _waiting(by).filter(id=parked_id).select_related("line").first():
        return parked
    if Parked.objects.filter(id=parked_id, line__organisation=by.organisation_id).exists():
        raise Refusal(_("This message no longer waits."), code="not_waiting")
    raise Absent
