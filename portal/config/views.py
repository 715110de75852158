import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from governance.files.faults import StoreFault

RETRY = {"Retry-After": "5"}


def fault(request: HttpRequest) -> HttpResponse:
    """Django calls this for an exception from any view or middleware. It must need no database."""
    is_api = request.path.startswith("/api/")
    if not (detail := _outage(sys.exception())):
        body = {"detail": _("A fault in the product stopped this request."), "code": "fault"}
        return JsonResponse(body, status=500) if is_api else defaults.server_error(request)
    if is_api:
        return JsonResponse({"detail": detail, "code": "unavailable"}, status=503, headers=RETRY)
    page = render_to_string("503.html", {"detail": detail})
    return HttpResponse(page, status=503, headers=RETRY)


def _outage(error: BaseException | None) -> str:
    if isinstance(error, OperationalError | InterfaceError):
        return _(
            "The database cannot be reached just now. What was saved is safe. "
            "Try again in a moment."
        )
    if isinstance(error, StoreFault):
        return _("Stored files cannot be reached just now. Try again in a moment.")
    return ""
