import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from governance.access.rights import Right, holds
from governance.accounts.requests import SignedInRequest

RETRY = {"Retry-After": "5"}


def home(request: SignedInRequest) -> HttpResponse:
    """Each role starts where its work is."""
    if not holds(request.user, Right.READ):
        if holds(request.user, Right.AUDIT):
            return redirect("compliance:overview")
        if request.user.is_staff:
            return redirect("admin:index")
    return redirect("chart:patients")


def fault(request: HttpRequest) -> HttpResponse:
    """Django calls this for an exception from any view or middleware. It must need no database."""
    is_api = request.path.startswith("/api/")
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        body = {"detail": _("A fault in the product stopped this request."), "code": "fault"}
        return JsonResponse(body, status=500) if is_api else defaults.server_error(request)
    detail = _(
        "The database cannot be reached just now. What was saved is safe. Try again in a moment."
    )
    if is_api:
        return JsonResponse({"detail": detail, "code": "unavailable"}, status=503, headers=RETRY)
    page = render_to_string("503.html", {"detail": detail})
    return HttpResponse(page, status=503, headers=RETRY)
