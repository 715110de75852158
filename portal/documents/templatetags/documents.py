from typing import Any
from uuid import UUID

from django import template
from django.db.models import QuerySet

from governance.access.keeping import first_of
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.subjects.models import Patient
from portal.documents.models import Version
from portal.documents.queries import awaiting_countersignature, documents_of

register = template.Library()

_WITH_NAMES = Version.objects.select_related(
    "author", "document__patient", "trainee_signature__signer"
).defer("sections")
_WITH_SIGNERS = Version.objects.select_related(
    "document__encounter", "author", "signature__signer", "trainee_signature__signer"
).defer("sections")


@register.inclusion_tag("documents/panel.html", takes_context=True)
def documents_panel(context: template.Context, patient: Patient) -> dict[str, Any]:
    latest = first_of(context["user"], _latest, patient.id, most=None, rows=_WITH_SIGNERS)
    versions = sorted(latest, key=lambda version: version.created_at, reverse=True)
    return {"patient": patient, "versions": versions}


def _latest(by: User, patient_id: UUID) -> QuerySet[Version]:
    versions = Version.objects.filter(document__in=documents_of(Patient(id=patient_id), by=by))
    return versions.order_by("document_id", "-number").distinct("document_id")


@register.inclusion_tag("documents/awaiting.html", takes_context=True)
def countersignatures_awaited(context: template.Context) -> dict[str, Any]:
    by = context["user"]
    if versions := first_of(by, awaiting_countersignature, most=None, rows=_WITH_NAMES):
        audit.record_list((each.document.patient_id for each in versions), by=by)
    return {"versions": versions}
