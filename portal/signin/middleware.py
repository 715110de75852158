from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse

from governance.accounts.middleware import Handler
from governance.accounts.models import User
from portal.config.middleware import refused
from portal.signin import second_factor, sessions
from portal.signin.limits import TooMany, limiter

LAUNCHES = ("launch:link", "launch:smart", "launch:back")  # They may bring another person.
OPEN_BEFORE_ENROLLING = (
    *("signin:enrol", "login", "code", "logout", "session", "set_language"),
    *LAUNCHES,
)


def guard_sessions(get_response: Handler) -> Handler:
    """The idle timeout, the rate limit and a required second factor. None of them runs a query."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.user.is_authenticated:
            seconds, cause = sessions.seconds_left(request)
            if seconds <= 0:
                sessions.end(request, cause)
        if isinstance(request.user, User):
            return _turned_away(request, request.user) or get_response(request)
        if "HX-Request" in request.headers:  # Or the sign-in page would replace part of a page.
            return HttpResponse(status=204, headers={"HX-Trigger": "signed-out"})
        return get_response(request)

    return middleware


def _turned_away(request: HttpRequest, person: User) -> HttpResponse | None:
    try:
        limiter.count("pages", person.id)
    except TooMany as refusal:
        return refused(request, refusal)
    if _is_the_persons_doing(request):
        sessions.note_activity(request)
    must_enrol = second_factor.is_required(person) and not request.session.get(
        sessions.SECOND_FACTOR
    )
    if must_enrol and request.path not in map(reverse, OPEN_BEFORE_ENROLLING):
        return redirect_to_login(request.get_full_path(), "signin:enrol")
    return None


def _is_the_persons_doing(request: HttpRequest) -> bool:
    """Opening a page or sending a form. `session.js` posts for typing, clicking and scrolling."""
    headers = request.headers
    if "HX-Request" in headers:
        return False
    if request.method == "POST":
        return True
    # Only over HTTPS or loopback does a browser say that a page has refreshed itself.
    is_unprompted = "Sec-Fetch-Mode" in headers and "Sec-Fetch-User" not in headers
    return "text/html" in headers.get("Accept", "") and not is_unprompted
