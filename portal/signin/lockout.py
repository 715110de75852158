"""Guessing stops after a few failures. The count is in PostgreSQL, under the name that was typed.

A name with no account is counted and locked like any other, so a lock tells nothing.
"""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from math import ceil
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from governance.accounts.models import Organisation
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Refusal
from governance.locks import wait_for
from portal.signin.models import Tally
from portal.signin.names import folded, person_named

T = TypeVar("T")

REMEMBERED = timedelta(days=1)
MOST_DOUBLINGS = 4


class Failure(Refusal):
    """A sign-in that did not succeed. Unless it `counts`, it was no guess."""

    status = 200  # The form is shown again.

    def __init__(self, message: str, *, code: str, counts: bool = True) -> None:
        super().__init__(message, code=code)
        self.counts = counts


class Locked(Failure):
    status = 429

    def __init__(self, until: datetime) -> None:
        seconds = ceil((until - timezone.now()).total_seconds())
        message = ngettext(
            "Too many failed attempts. Try again in %(count)s minute, or ask the information "
            "staff to unlock the account.",
            "Too many failed attempts. Try again in %(count)s minutes, or ask the information "
            "staff to unlock the account.",
            minutes := ceil(seconds / 60),
        )
        super().__init__(message % {"count": minutes}, code="locked", counts=False)
        self.headers = {"Retry-After": str(seconds)}


def attempt(name: str, prove: Callable[[], T]) -> T:
    """Try a password or a code. Attempts under one name take turns, on however many machines."""
    key = _key(name)
    with transaction.atomic():
        wait_for(f"sign-in {key}")
        try:
            if until := locks([name]).get(name):
                raise Locked(until)
            with transaction.atomic():
                return prove()
        except Failure as failed:
            record(Act.SIGN_IN_FAILED, name, cause=failed.code)
            failure = failed
        if failure.counts and (until := _count(key)):
            record(Act.LOCKED_OUT, name, expires=until.isoformat())
            failure = Locked(until)
    raise failure


def locks(names: Iterable[str]) -> dict[str, datetime]:
    """Those of the names that are locked, and until when."""
    named = {_key(name): name for name in names}
    tallies = Tally.objects.filter(key__in=named, locked_until__gt=timezone.now())
    return {named[each.key]: each.locked_until for each in tallies if each.locked_until}


def forget(name: str) -> None:
    Tally.objects.filter(key=_key(name)).delete()


def record(act: Act, name: str, **detail: str) -> None:
    """Under the account, if there is one. What was typed is never kept: it may be a password."""
    if by := (name and person_named(name)) or Organisation.objects.first():
        audit.record(act, None, by=by, patient_id=None, **detail)


def _count(key: str) -> datetime | None:
    """Add a failure. Where that begins a lock, its end: each is twice as long as the last."""
    now = timezone.now()
    stale = Tally.objects.filter(failed_at__lt=now - REMEMBERED).exclude(locked_until__gt=now)
    stale.delete()
    tally = Tally.objects.filter(key=key).first() or Tally(key=key)
    tally.failures, tally.failed_at, tally.locked_until = tally.failures + 1, now, None
    rounds, rest = divmod(tally.failures, settings.LOCKOUT_FAILURES)
    if not rest:
        minutes = settings.LOCKOUT_MINUTES * 2 ** min(rounds - 1, MOST_DOUBLINGS)
        tally.locked_until = now + timedelta(minutes=minutes)
    tally.save()
    return tally.locked_until


def _key(name: str) -> str:
    return salted_hmac("lockout", folded(name), algorithm="sha256").hexdigest()
