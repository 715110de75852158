"""From the record system's word to a session. It can stand in for a password, and for no more."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.accounts.models import Role, User
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.interop.launch.arrivals import Arrival, BadLaunch
from portal.interop.launch.models import Launch
from portal.interop.roster import person_called
from portal.signin import lockout, sessions
from portal.signin.views.entering import WAITING, let_in

CLINICAL = {Role.DOCTOR, Role.NURSE, Role.PHARMACIST}


def enter(request: HttpRequest, arrival: Arrival) -> HttpResponse:
    door = arrival.door
    person = person_called(door.organisation, arrival.staff_number)
    door.line.heard()
    if request.user != person:  # Somebody else is at this keyboard now.
        request.session.pop(WAITING, None)
        if request.user.is_authenticated:
            sessions.end(request, "replaced")
    if person is None:
        raise BadLaunch(
            _("Your staff number has no open account here. Tell the information staff.")
        )
    launch = Launch.objects.create(
        person=person,
        patient=arrival.patient,
        stay=arrival.stay,
        ends_at=timezone.now() + timedelta(seconds=settings.SESSION_LONGEST_SECONDS),
    )
    audit.record(Act.LAUNCHED, door, by=person)
    onward = reverse("launch:chart", args=[launch.id])
    if request.user == person:
        return redirect(onward)
    if not (door.signs_in and _is_only_a_clinician(person)):
        return redirect_to_login(onward)
    lockout.attempt(person.username, lambda: None)
    return let_in(request, person, sessions.LAUNCH, onward)


def _is_only_a_clinician(person: User) -> bool:
    """A record system's key must not open the admin or the trail."""
    return bool(person.roles) and CLINICAL.issuperset(person.roles) and not person.is_superuser
