from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django import template
from django.db.models import Q, QuerySet
from django.utils import timezone

from governance.access import queries
from governance.access.keeping import first_of
from governance.access.models import Basis, Pass
from governance.access.rights import Right, holds
from governance.accounts.models import RoleRequest, User
from governance.accounts.roles import requests_before
from governance.audit import actions as audit
from governance.subjects.models import Patient

register = template.Library()

EMERGENCY_SHOWN = timedelta(hours=24)  # Until the care team's next round.


@register.inclusion_tag("access/marks.html")
def access_marks(patient: Patient, by: Any) -> dict[str, Any]:
    """For the banner: recent emergencies, whoever's they were, and the reader's own time limit."""
    since = timezone.now() - EMERGENCY_SHOWN
    passes = first_of(by, _to_mark, patient.id, since, most=None, rows=queries.passes_to(patient))
    newest = {(each.basis, each.holder): each for each in reversed(passes)}
    return {"patient": patient, "passes": newest.values()}


def _to_mark(by: User, patient_id: UUID, since: datetime) -> QuerySet[Pass]:
    recent = Q(basis=Basis.EMERGENCY, starts_at__gt=since)
    held = queries.passes_held_by(by).filter(patient=patient_id, basis=Basis.CONSULTATION)
    return Pass.objects.filter(recent | Q(id__in=held), patient=patient_id)


@register.inclusion_tag("access/held.html", takes_context=True)
def passes_held(context: template.Context) -> dict[str, Any]:
    """The consultations and emergencies that are open to the reader now."""
    rows = Pass.objects.select_related("patient", "given_by", "team")
    if passes := first_of(context["user"], _held, most=None, rows=rows):
        audit.record_list((each.patient_id for each in passes), by=context["user"])
    return {"passes": passes}


def _held(by: User) -> QuerySet[Pass]:
    return queries.passes_held_by(by).exclude(basis=Basis.NAMED)


@register.inclusion_tag("access/awaited.html", takes_context=True)
def own_roles_awaited(context: template.Context) -> dict[str, Any]:
    return {"awaited": RoleRequest.objects.filter(person=context["user"]).first()}


@register.simple_tag(takes_context=True)
def roles_to_confirm(context: template.Context) -> int:
    by = context["user"]
    return requests_before(by).count() if holds(by, Right.CONFIRM) else 0
