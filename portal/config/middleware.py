from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from governance.audit.refusals import Refusal


class PrivatePages(MiddlewareMixin):
    """Keeps pages out of browser caches, and turns a refusal into a recorded, plain answer."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refused(request, error) if isinstance(error, Refusal) else None


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    refusal.record(request.user)
    page = render_to_string("refused.html", {"message": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
