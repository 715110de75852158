"""The second person's page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from governance.accounts import roles
from governance.accounts.requests import SignedInRequest


@require_safe
def requests(request: SignedInRequest) -> HttpResponse:
    waiting = roles.requests_before(request.user).prefetch_related("person__groups__care_team")
    rows = [(each, roles.obstacle(each, request.user)) for each in waiting]
    return render(request, "access/roles.html", {"rows": rows})


@require_POST
def decide(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    is_confirmed = request.POST.get("decision") == "confirm"
    roles.decide(request_id, is_confirmed=is_confirmed, by=request.user)
    messages.success(request, _("The roles are in force.") if is_confirmed else _("Declined."))
    return redirect("access:roles")
