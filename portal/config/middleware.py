from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from governance.access.rights import Right, holds, patients_open_to
from governance.accounts.models import User
from governance.audit.refusals import Refusal
from portal.config.parsers import NotText


class PrivatePages(MiddlewareMixin):
    """Keeps pages out of browser caches, and turns a refusal into a recorded, plain answer."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DataError) and "NUL (0x00)" in str(error) and _has_nul(request):
            error = NotText()  # Such as in an admin's filter, which no form checks.
        if not isinstance(error, Refusal):
            return None
        return _to_survivor(request, error) or refused(request, error)


def _has_nul(request: HttpRequest) -> bool:
    return "%00" in request.get_full_path() + request.POST.urlencode()


def _to_survivor(request: HttpRequest, refusal: Refusal) -> HttpResponse | None:
    """An address from before a merge leads on, for those to whom the chart is open."""
    old, user = refusal.patient_id, request.user
    if request.method != "GET" or str(old) not in request.path or not isinstance(user, User):
        return None
    right = Right.AUDIT if holds(user, Right.AUDIT) else Right.READ
    new = patients_open_to(user, right).filter(merged=old).first()
    return redirect(request.get_full_path().replace(str(old), str(new.id))) if new else None


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    refusal.record(request.user)
    page = render_to_string("refused.html", {"message": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
