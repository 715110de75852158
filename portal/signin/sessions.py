"""A session ends when its person has been idle for too long, and in any case after a shift.

Its row expires one idle period after it was last saved, and only the person's own activity saves
it. So the sweep can record the end of a session whose browser never comes back.
"""

from collections.abc import Callable
from time import time
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.signin import lockout
from portal.signin.models import Session

BEGAN, SEEN, SECOND_FACTOR = "began", "seen", "second_factor"  # In the session.
LAUNCH = "launch"  # The way in on a record system's word, and its mark in the session.
DETAIL = "countersign.sign_in"  # In the request, for the event.
FRESH_SECONDS = 10 * 60
SAVES = 30  # At most, in one idle period.


def begin(request: HttpRequest, person: User, way: str, second_factor: str = "") -> None:
    if request.user.is_authenticated and request.user != person:
        end(request, "replaced")
    request.META[DETAIL] = {"way": way} | ({SECOND_FACTOR: second_factor} if second_factor else {})
    request.session.cycle_key()  # Django would keep the key of a person who signs in again.
    auth.login(request, person)
    request.session[SECOND_FACTOR] = bool(second_factor)
    request.session[LAUNCH] = way == LAUNCH
    lockout.forget(person.username)


def end(request: HttpRequest, cause: str) -> None:
    request.META[DETAIL] = {"cause": cause}
    auth.logout(request)


def end_all(person: User, *, but: str | None = None) -> None:
    _drop(Session.objects.filter(person=person).exclude(pk=but or ""), "credentials_changed")


def sweep() -> None:
    _drop(Session.objects.filter(expire_date__lt=timezone.now()), "idle", skip_locked=True)


def seconds_left(request: HttpRequest) -> tuple[float, str]:
    """Until the session ends, and why it then will."""
    idle = request.session.get(SEEN, 0) + settings.SESSION_COOKIE_AGE
    shift = request.session.get(BEGAN, 0) + settings.SESSION_LONGEST_SECONDS
    return min((idle - time(), "idle"), (shift - time(), "shift"))


def for_pages(request: HttpRequest) -> dict[str, Callable[[], float]]:
    return {"seconds_left": lambda: seconds_left(request)[0]}


def note_activity(request: HttpRequest) -> None:
    if time() - request.session[SEEN] > settings.SESSION_COOKIE_AGE / SAVES:
        request.session[SEEN] = time()


def is_fresh(request: HttpRequest) -> bool:
    """Whether the person has only just proved who they are. A launch takes only a click."""
    return time() - request.session[BEGAN] < FRESH_SECONDS and not request.session.get(LAUNCH)


@transaction.atomic
def _drop(these: QuerySet[Session], cause: str, *, skip_locked: bool = False) -> None:
    held = these.select_related("person").select_for_update(of=["self"], skip_locked=skip_locked)
    for session in held:
        if session.person:
            audit.record(Act.SIGNED_OUT, by=session.person, cause=cause)
        session.delete()


@receiver(user_logged_in)
def _began(request: HttpRequest, user: User, **_: Any) -> None:
    request.session[BEGAN] = request.session[SEEN] = time()
    audit.record(Act.SIGNED_IN, by=user, **request.META.get(DETAIL, {}))


@receiver(user_logged_out)
def _ended(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user:
        audit.record(Act.SIGNED_OUT, by=user, **request.META.get(DETAIL, {}))
