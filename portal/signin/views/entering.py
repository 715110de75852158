"""The one way in, for the admin too: a password or single sign-on, then perhaps a code."""

from time import time

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET

from governance.accounts.models import User
from governance.accounts.requests import SignedInRequest
from governance.audit.models import Act
from governance.audit.refusals import Absent
from portal.signin import lockout, passwords, second_factor, sessions
from portal.signin.forms import CodeForm, SignInForm
from portal.signin.limits import limiter
from portal.signin.lockout import Failure
from portal.signin.models import Way
from portal.signin.outside import identities

WAITING, BOUND_FOR = "waiting", "bound_for"  # In the session.
CODE_SECONDS = 5 * 60


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _page(request, form)
    _count(request)
    try:
        person, way = passwords.prove(form.cleaned_data["username"], form.cleaned_data["password"])
    except Failure as failure:
        return _page(request, form, failure)
    return let_in(request, person, way, onward(request))


@login_not_required
def code(request: HttpRequest) -> HttpResponse:
    waiting = request.session.get(WAITING, {})
    person = User.objects.filter(id=waiting.get("id", 0), is_active=True).first()
    if not person or waiting["until"] < time() or waiting["hash"] != person.get_session_auth_hash():
        return redirect("login")
    form = CodeForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _page(request, form, template="signin/code.html")
    _count(request)
    try:
        kind = second_factor.prove(person, form.cleaned_data["code"])
    except Failure as failure:
        return _page(request, CodeForm(), failure, template="signin/code.html")
    del request.session[WAITING]
    sessions.begin(request, person, waiting["way"], kind)
    return redirect(waiting["next"])


@login_not_required
@require_GET
def to_provider(request: HttpRequest) -> HttpResponse:
    _admit_to_provider(request)
    from portal.signin.outside import provider

    request.session[BOUND_FOR] = onward(request)
    try:
        return provider.send_there(request, request.build_absolute_uri(reverse("from_provider")))
    except Failure as failure:
        return _page(request, SignInForm(), failure)


@login_not_required
@require_GET
def from_provider(request: HttpRequest) -> HttpResponse:
    _admit_to_provider(request)
    from portal.signin.outside import provider

    name = ""
    try:
        name = (vouched := provider.vouch(request)).username
        person = identities.admit(vouched)
    except Failure as failure:
        lockout.record(Act.SIGN_IN_FAILED, name, cause=failure.code, way=Way.OIDC)
        return _page(request, SignInForm(), failure)
    return let_in(request, person, Way.OIDC, request.session.pop(BOUND_FOR, "/"))


def session(request: SignedInRequest) -> HttpResponse:
    """Tells an open page who is signed in, and for how long. A POST is the person's activity."""
    seconds = sessions.seconds_left(request)[0]
    about = {"user": str(request.user.id), "token": get_token(request), "seconds": int(seconds)}
    return JsonResponse(about)


def onward(request: HttpRequest) -> str:
    """Where the person was going, if that is one of our pages."""
    asked = request.POST.get("next") or request.GET.get("next", "")
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None)
    return asked if is_ours and asked.isprintable() else "/"


def let_in(request: HttpRequest, person: User, way: str, to: str) -> HttpResponse:
    to = reverse("password") if person.has_given_password else to
    if not second_factor.is_on(person):
        sessions.begin(request, person, way)
        return redirect(to)
    request.session.cycle_key()
    request.session[WAITING] = {
        "id": person.id,
        "hash": person.get_session_auth_hash(),  # A reset password ends the wait too.
        "until": time() + CODE_SECONDS,
        "way": way,
        "next": to,
    }
    return redirect("code")


def _count(request: HttpRequest) -> None:
    limiter.count("sign_in", request.META["REMOTE_ADDR"])


def _admit_to_provider(request: HttpRequest) -> None:
    if not settings.OIDC["ISSUER"]:
        raise Absent
    _count(request)


def _page(
    request: HttpRequest, form: Form, failure: Failure | None = None, template: str = "login.html"
) -> HttpResponse:
    context = {"form": form, "failure": failure, "next": onward(request)}
    page = render_to_string(template, context | {"has_provider": settings.OIDC["ISSUER"]}, request)
    if failure is None:
        return HttpResponse(page)
    return HttpResponse(page, status=failure.status, headers=failure.headers)
