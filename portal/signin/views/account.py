"""A person's own password, second factor and API tokens."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from governance.accounts.requests import SignedInRequest
from governance.audit.refusals import Refusal
from portal.signin import passwords, second_factor, sessions, tokens
from portal.signin.forms import CodeForm, NewPasswordForm, TokenForm
from portal.signin.lockout import Failure
from portal.signin.models import SecondFactor
from portal.signin.views.entering import onward

View = Callable[..., HttpResponse]
SEED = "seed"  # In the session, sealed.
TOKENS_SHOWN = 200


def freshly_signed_in(view: View) -> View:
    """Whoever finds a screen unattended must not be able to give themselves a lasting way in."""

    @wraps(view)
    def guarded(request: SignedInRequest, **kwargs: Any) -> HttpResponse:
        if sessions.is_fresh(request):
            return view(request, **kwargs)
        return _sign_in_again(request)

    return guarded


def account(request: SignedInRequest) -> HttpResponse:
    person = request.user
    context = {
        "factor": SecondFactor.objects.filter(person=person).first(),
        "is_required": second_factor.is_required(person),
        "tokens": sorted(person.tokens.all(), key=lambda each: not each.is_live)[:TOKENS_SHOWN],
    }
    return render(request, "signin/account.html", context)


def password(request: SignedInRequest) -> HttpResponse:
    if not request.user.has_usable_password():
        return redirect("signin:account")
    form = NewPasswordForm(request.user, _posted(request))
    if form.is_valid():
        try:
            passwords.confirm(form.cleaned_data["old_password"], by=request.user)
        except Failure as failure:
            form.add_error("old_password", str(failure))
        else:
            passwords.change(form.cleaned_data["new_password1"], by=request.user)
            sessions.end_all(request.user, but=request.session.session_key)
            update_session_auth_hash(request, request.user)
            messages.success(request, _("The password is changed, and your other sessions ended."))
            return redirect("signin:account")
    return render(request, "password.html", {"form": form})


@freshly_signed_in
def enrol(request: SignedInRequest) -> HttpResponse:
    import segno

    if second_factor.is_on(request.user):
        is_proved = request.session.get(sessions.SECOND_FACTOR)
        return redirect("signin:account") if is_proved else _sign_in_again(request)
    seed = request.session.setdefault(SEED, second_factor.new_seed().decode()).encode()
    form = CodeForm(_posted(request))
    if form.is_valid():
        try:
            codes = second_factor.enrol(seed, form.cleaned_data["code"], by=request.user)
        except Refusal as refusal:
            form.add_error("code", str(refusal))
        else:
            del request.session[SEED]
            request.session[sessions.SECOND_FACTOR] = True
            sessions.end_all(request.user, but=request.session.session_key)
            return _recovery_codes(request, codes)
    address, key = second_factor.for_the_app(seed, request.user)
    context = {"form": form, "key": key, "is_required": second_factor.is_required(request.user)}
    picture = segno.make_qr(address).svg_data_uri(scale=5, light="white")
    return render(request, "signin/enrol.html", context | {"picture": picture})


@require_POST
@freshly_signed_in
def renew_codes(request: SignedInRequest) -> HttpResponse:
    return _recovery_codes(request, second_factor.renew_recovery_codes(by=request.user))


@require_POST
@freshly_signed_in
def turn_off(request: SignedInRequest) -> HttpResponse:
    second_factor.turn_off(by=request.user)
    request.session[sessions.SECOND_FACTOR] = False
    return redirect("signin:account")


@freshly_signed_in
def new_token(request: SignedInRequest) -> HttpResponse:
    form = TokenForm(request.user, _posted(request))
    secret = form.is_valid() and tokens.issue(request.user, **form.cleaned_data, by=request.user)
    return render(request, "signin/token.html", {"form": form, "secret": secret})


@require_POST
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    tokens.revoke(token_id, by=request.user)
    messages.success(request, _("The token is revoked."))
    return redirect("signin:account")


def _posted(request: SignedInRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _recovery_codes(request: SignedInRequest, codes: list[str]) -> HttpResponse:
    to = onward(request) if "next" in request.GET else reverse("signin:account")
    return render(request, "signin/recovery.html", {"codes": codes, "next": to})


def _sign_in_again(request: SignedInRequest) -> HttpResponse:
    messages.info(request, _("To go on, confirm that it is you by signing in again."))
    is_page = request.method == "GET"
    return redirect_to_login(request.get_full_path() if is_page else reverse("signin:account"))
