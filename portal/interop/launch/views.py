from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from governance.access.rights import Right, opening
from governance.accounts.models import Organisation
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent
from portal.chart.entries import Address
from portal.interop.launch import recognising, signed
from portal.interop.launch.arrivals import BadLaunch
from portal.interop.launch.entering import enter
from portal.interop.launch.models import Launch
from portal.signin import sessions
from portal.signin.limits import limiter
from portal.signin.lockout import Failure

View = Callable[[HttpRequest], HttpResponse]
COOKIE = "launch-"  # And the state, so that two tabs do not share one.
ATTEMPT_SECONDS = 10 * 60


def doorway(view: View) -> View:
    """Only a GET: a program that looks ahead with HEAD must not use the link up."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        limiter.count("sign_in", request.META["REMOTE_ADDR"])
        try:
            return view(request)
        except Failure as failure:
            if isinstance(failure, BadLaunch):
                _note(failure)
            page = render_to_string("refused.html", {"message": failure}, request)
            return HttpResponse(page, status=failure.status, headers=failure.headers)

    return login_not_required(require_GET(guarded))


@doorway
def link(request: HttpRequest) -> HttpResponse:
    return enter(request, signed.arrival_by(request.GET.dict()))


@doorway
def smart(request: HttpRequest) -> HttpResponse:
    from portal.interop.launch.smart import begin

    asked = request.GET
    address, attempt = begin(asked.get("iss", ""), asked.get("launch", ""), _way_back(request))
    response = HttpResponseRedirect(address)
    response.set_cookie(
        name := COOKIE + attempt.state,
        signing.dumps(asdict(attempt), salt=name),
        max_age=ATTEMPT_SECONDS,
        path=reverse("launch:back"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@doorway
def back(request: HttpRequest) -> HttpResponse:
    from portal.interop.launch.smart import Attempt, arrival_by

    name = COOKIE + request.GET.get("state", "")
    try:
        kept = signing.loads(request.COOKIES.get(name, ""), salt=name, max_age=ATTEMPT_SECONDS)
    except signing.BadSignature:
        message = _("This launch took too long, or began in another browser. Begin it again.")
        raise BadLaunch(message) from None
    response = enter(request, arrival_by(Attempt(**kept), request.GET.dict(), _way_back(request)))
    response.delete_cookie(name, path=reverse("launch:back"))
    return response


@require_GET
def chart(request: SignedInRequest, launch_id: UUID) -> HttpResponse:
    """A chart that we lack and one that is closed get the same page."""
    by = request.user
    launch = Launch.objects.filter(id=launch_id, person=by, ends_at__gt=timezone.now()).first()
    if launch is None:
        raise Absent
    names = [Address(*each) for each in launch.patient]
    patient = recognising.patient_called(by.organisation, names)
    if not (patient and opening(patient.chart_id, Right.READ, by=by)):
        Absent(patient_id=patient.chart_id if patient else None).record(by)
        return render(request, "launch/closed.html", status=404)
    address = reverse("chart:patient", args=[patient.chart_id])
    if not launch.stay:
        return redirect(address)
    if stay := recognising.stay_called(patient, [Address(*each) for each in launch.stay]):
        return redirect(f"{address}?encounter={stay.id}")
    return render(request, "launch/no_stay.html", {"address": address})


def _way_back(request: HttpRequest) -> str:
    return request.build_absolute_uri(reverse("launch:back"))


def _note(failure: BadLaunch) -> None:
    if door := failure.door:
        door.line.failed(failure)
    if hospital := door.organisation if door else Organisation.objects.first():
        audit.record(Act.SIGN_IN_FAILED, door, by=hospital, cause=failure.code, way=sessions.LAUNCH)
