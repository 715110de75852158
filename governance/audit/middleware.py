from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit import context
from governance.audit.addresses import client_address
from governance.audit.context import Channel, Circumstances
from governance.audit.models import Act

TURNED_AWAY = {403: "forbidden", 404: "absent", 429: "too_many"}


class RequestContext(MiddlewareMixin):
    """Tells a request's events where it came from, and records the refusals that nothing else has.

    From here on `REMOTE_ADDR` is the client's address, behind a proxy too. The circumstances last
    until `request_finished`, so a stream has them.
    """

    def process_request(self, request: HttpRequest) -> None:
        peer, forwarded = request.META.get("REMOTE_ADDR"), request.META.get("HTTP_X_FORWARDED_FOR")
        address = client_address(peer or "", forwarded or "", settings.PROXIES)
        request.META["REMOTE_ADDR"] = address
        is_api = request.path_info.startswith("/api/")
        context.enter(Circumstances(Channel.API if is_api else Channel.PAGE, address))

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        if request.resolver_match:
            context.current().purpose = request.resolver_match.view_name

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        """Django, its admin and the REST framework turn people away by themselves."""
        code = TURNED_AWAY.get(response.status_code)
        if response.get("Location", "").startswith("/admin/login/?next="):
            code = "forbidden"
        is_new = code and request.resolver_match and not context.current().has_refused
        if is_new and isinstance(user := getattr(request, "user", None), User):
            audit.record(Act.REFUSED, by=user, code=code)
        return response
