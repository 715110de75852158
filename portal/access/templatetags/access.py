from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django import template
from django.db.models import Q, QuerySet
from django.utils import timezone

from governance import statements
from governance.access import queries
from governance.access.models import Basis, Pass
from governance.access.rights import Right, holds
from governance.accounts.models import RoleRequest
from governance.accounts.roles import requests_before
from governance.audit import actions as audit
from governance.subjects.models import Patient

register = template.Library()

EMERGENCY_SHOWN = timedelta(hours=24)  # Until the care team's next round.


@register.inclusion_tag("access/marks.html")
def access_marks(patient: Patient, by: Any) -> dict[str, Any]:
    """For the banner: recent emergencies, whoever's they were, and the reader's own time limit."""
    since = timezone.now() - EMERGENCY_SHOWN
    if not statements.rows(_any_to_mark, patient.id, since):  # As on most charts.
        return {"patient": patient, "passes": ()}
    recent = Q(basis=Basis.EMERGENCY, starts_at__gt=since)
    own = Q(id__in=queries.passes_held_by(by).filter(basis=Basis.CONSULTATION))
    passes = reversed(queries.passes_to(patient).filter(recent | own))
    newest = {(each.basis, each.holder): each for each in passes}
    return {"patient": patient, "passes": newest.values()}


def _any_to_mark(patient_id: UUID, since: datetime) -> QuerySet[Pass, Any]:
    passes = Pass.objects.filter(patient=patient_id)
    recent = passes.filter(basis=Basis.EMERGENCY, starts_at__gt=since)
    return (recent | passes.in_force().filter(basis=Basis.CONSULTATION)).values_list("id")


@register.inclusion_tag("access/held.html", takes_context=True)
def passes_held(context: template.Context) -> dict[str, Any]:
    """The consultations and emergencies that are open to the reader now."""
    held = queries.passes_held_by(context["user"]).exclude(basis=Basis.NAMED)
    if passes := held.select_related("patient", "given_by", "team"):
        audit.record_list((each.patient_id for each in passes), by=context["user"])
    return {"passes": passes}


@register.inclusion_tag("access/awaited.html", takes_context=True)
def own_roles_awaited(context: template.Context) -> dict[str, Any]:
    return {"awaited": RoleRequest.objects.filter(person=context["user"]).first()}


@register.simple_tag(takes_context=True)
def roles_to_confirm(context: template.Context) -> int:
    by = context["user"]
    return requests_before(by).count() if holds(by, Right.CONFIRM) else 0
