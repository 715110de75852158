"""The endpoints. A session or an API token opens none of them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import orjson
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST

from governance.accounts.languages import LOCALES
from governance.audit import actions as audit
from governance.audit import context
from governance.audit.models import Act
from governance.audit.refusals import Invalid, Refusal
from governance.gateway.addresses import is_inside
from portal.chart.entries import Unreadable
from portal.chart.fhir.parsing import packed, parse
from portal.chart.fhir.values import Node
from portal.config.parsers import TooLarge
from portal.interop.hooks import answering, discovery, feedback
from portal.interop.hooks.calls import call_in
from portal.interop.hooks.models import Caller, Hook
from portal.signin.limits import limiter

View = Callable[..., HttpResponse]


def service(view: Callable[..., object]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        context.current().channel = context.Channel.API
        try:
            caller = _caller(request)
            with translation.override(LOCALES[caller.language]):
                return _json(_served(caller, lambda: view(request, caller, **route)))
        except Refusal as refusal:
            body = {"detail": str(refusal), "code": refusal.code}
            return _json(body, status=refusal.status, headers=refusal.headers)

    return login_not_required(csrf_exempt(guarded))


@require_GET
@service
def services(request: HttpRequest, caller: Caller) -> object:
    return {"services": discovery.services()}


@require_POST
@service
def cards(request: HttpRequest, caller: Caller, hook: Hook) -> object:
    call = call_in(_body(request), hook, caller)
    return {"cards": answering.answer(call, request.build_absolute_uri("/").rstrip("/"))}


@require_POST
@service
def outcomes(request: HttpRequest, caller: Caller, hook: Hook) -> object:
    return feedback.take(_body(request), hook, caller)


def _caller(request: HttpRequest) -> Caller:
    from portal.interop.hooks.callers import Untrusted, caller_of

    peer = request.META["REMOTE_ADDR"]
    try:
        token = request.headers.get("Authorization", "")
        caller = caller_of(token, request.build_absolute_uri(request.path))
        if not (peer and is_inside(peer)):
            raise Untrusted(_("Cards hold patient data, so they stay inside the hospital."), caller)
    except Untrusted as refusal:
        limiter.count("sign_in", f"tokens from {peer}")
        if signer := refusal.caller:
            signer.line.failed(refusal)
            audit.record(Act.REFUSED, signer, by=signer.organisation, code=refusal.code)
        raise
    limiter.count("api", caller.id)
    return caller


def _served(caller: Caller, serve: Callable[[], object]) -> object:
    """Information staff read the line, so it is not told a reader's words, which may quote."""
    try:
        served = serve()
    except Unreadable as fault:
        caller.line.failed(_("A call could not be read."))
        raise Invalid(str(fault), code="malformed") from None
    except Invalid as refusal:
        caller.line.failed(refusal)
        raise
    caller.line.heard()
    return served


def _body(request: HttpRequest) -> Node:
    try:
        text = request.body.decode(request.encoding or "utf-8").removeprefix("\ufeff")
    except RequestDataTooBig:
        raise TooLarge from None
    except (UnicodeError, LookupError):
        message = _("Send the call in UTF-8, or name its charset in Content-Type.")
        raise Invalid(message, code="malformed") from None
    if not isinstance(body := parse(text), dict):
        raise Invalid(_("The call must be a JSON object."), code="malformed")
    packed(body)  # Refuses what is not text, wherever it is.
    return body


def _json(body: object, **more: Any) -> HttpResponse:
    return HttpResponse(orjson.dumps(body), content_type="application/json", **more)
