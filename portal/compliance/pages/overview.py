"""An officer's home: what waits, and the state of the chain."""

from contextlib import suppress

from django.contrib import messages
from django.db.models import Count, Min
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from kombu.exceptions import OperationalError
from redis import RedisError

from governance.access.rights import Right, require
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.chain.state import state
from governance.audit.models import Act
from portal.compliance import tasks
from portal.compliance.queues import QUEUES


@require_safe
def overview(request: SignedInRequest) -> HttpResponse:
    queues = [
        (queue, queue.waiting(request.user).aggregate(count=Count("*"), oldest=Min(queue.time)))
        for queue in QUEUES.values()
    ]
    context = {"queues": queues, "chain": state()}
    with suppress(RedisError):
        context["is_verifying"] = tasks.is_verifying()
    audit.record(Act.TRAIL_READ, by=request.user, page="overview")
    return render(request, "compliance/overview.html", context)


@require_POST
def verify(request: SignedInRequest) -> HttpResponse:
    require(request.user, Right.AUDIT)
    audit.record(Act.TRAIL_READ, by=request.user, page="verification")
    try:
        tasks.start_verifying()
    except (RedisError, OperationalError):
        messages.error(request, _("No worker can be reached. Try again in a minute."))
    return redirect("compliance:overview")
