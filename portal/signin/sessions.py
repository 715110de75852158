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
from django.contrib.sessions.models import Session
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.signin import lockout

BEGAN, SEEN, SECOND_FACTOR = "began", "seen", "second_factor"  # In the session.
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
    lockout.forget(person.username)


def end(request: HttpRequest, cause: str) -> None:
    request.META[DETAIL] = {"cause": cause}
    auth.logout(request)


def end_all(person: User, *, but: str | None = None) -> None:
    """In the caller's transaction."""
    for session in Session.objects.exclude(session_key=but or "").iterator():
        if _owner_id(session) == person.id and session.delete()[0]:
            audit.record(Act.SIGNED_OUT, by=person, cause="credentials_changed")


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
    """Whether the person has only just proved who they are."""
    return bool(time() - request.session[BEGAN] < FRESH_SECONDS)


@transaction.atomic
def sweep() -> None:
    lapsed = Session.objects.filter(expire_date__lt=timezone.now())
    if found := list(lapsed.select_for_update(skip_locked=True)[:500]):
        owners = [owner for session in found if (owner := _owner_id(session))]
        people = User.objects.in_bulk(owners)
        for owner in filter(people.__contains__, owners):
            audit.record(Act.SIGNED_OUT, by=people[owner], cause="idle")
        Session.objects.filter(pk__in=[session.pk for session in found]).delete()


@receiver(user_logged_in)
def _began(request: HttpRequest, user: User, **_: Any) -> None:
    request.session[BEGAN] = request.session[SEEN] = time()
    audit.record(Act.SIGNED_IN, by=user, **request.META.get(DETAIL, {}))


@receiver(user_logged_out)
def _ended(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user:
        audit.record(Act.SIGNED_OUT, by=user, **request.META.get(DETAIL, {}))


def _owner_id(session: Session) -> int:
    return int(session.get_decoded().get(auth.SESSION_KEY, 0))
