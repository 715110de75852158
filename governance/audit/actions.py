import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from redis import RedisError

from governance import statements
from governance.accounts.models import Organisation, User
from governance.audit import context
from governance.audit.models import Act, Event
from governance.audit.vouchers import VOUCHED, voucher_for

REREAD_SECONDS = 60
INSERT = f"""
    INSERT INTO audit_event ({", ".join(VOUCHED)}, voucher)
    VALUES ({", ".join(f"%({column})s" for column in VOUCHED)}, %(voucher)s) RETURNING id
"""


def record(
    act: Act, target: Model | None = None, *, by: User | Organisation, **about: Any
) -> Event:
    """Add an event, in the caller's transaction."""
    added = event(act, target, by=by, **about)
    own = {"detail": json.dumps(added.detail), "voucher": voucher_for(added)}
    [(added.id,)] = statements.execute(INSERT, vars(added) | own)
    added._state.adding, added._state.db = False, DEFAULT_DB_ALIAS
    context.current().has_refused |= act == Act.REFUSED
    return added


def record_each(
    act: Act,
    target: Model | None,
    patient_ids: Collection[UUID],
    *,
    by: User | Organisation,
    **detail: Any,
) -> None:
    """Add an event for each of these patients, in one statement."""
    if patient_ids:
        statements.insert(*(event(act, target, by=by, patient_id=p, **detail) for p in patient_ids))
        context.current().has_refused |= act == Act.REFUSED


def event(
    act: Act,
    target: Model | None = None,
    *,
    by: User | Organisation,
    patient_id: UUID | None = None,
    **detail: Any,
) -> Event:
    """Not yet stored. An organisation acts where no person does."""
    work, person = context.current(), by if isinstance(by, User) else None
    basis = ""
    if person and patient_id and act not in (Act.REFUSED, Act.RUN_ENDED):  # They open nothing.
        basis = context.basis_for(patient_id, by=person)
    return statements.unsaved(
        Event,
        id=None,
        at=datetime.now(UTC),
        voucher=b"",
        organisation_id=by.organisation_id if isinstance(by, User) else by.id,
        actor_id=person.id if person else None,
        account=person.username if person else "",
        act=act.value,
        patient_id=patient_id,
        target_type=target._meta.label_lower if target else "",
        target_id=str(target.pk) if target else "",
        deployment=_deployment(target, detail),
        basis=basis,
        purpose=work.purpose,
        channel=work.channel.value,
        address=work.address,
        detail=detail,
    )


def record_list(patient_ids: Iterable[UUID], *, by: User) -> None:
    """Record a list or a search, with the patients that it showed."""
    shown = list(dict.fromkeys(map(str, patient_ids)))
    record(Act.PATIENTS_LISTED, by=by, count=len(shown), patients=shown)


def record_read(act: Act, target: Model, *, by: User, patient_id: UUID | None) -> None:
    """Record a read that a page or a client repeats, such as of a live draft, once a minute."""
    key = f"read:{by.pk}:{context.current().address}:{act}:{target.pk}"
    with suppress(RedisError):
        if cache.get(key):
            return
    record(act, target, by=by, patient_id=patient_id)
    with suppress(RedisError):
        cache.set(key, True, REREAD_SECONDS)


def _deployment(target: Model | None, detail: dict[str, Any]) -> str:
    """The slug, which all its versions share. A detail names one version, as in "local v2"."""
    is_target = target and target._meta.label_lower == "gateway.deployment"
    return str(target if is_target else detail.get("deployment", "")).partition(" ")[0]
