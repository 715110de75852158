from typing import Any

from django import template

from governance.access.keeping import first_of
from governance.audit import actions as audit
from governance.subjects.models import Patient
from portal.documents.models import Version
from portal.documents.queries import awaiting_countersignature, documents_of

register = template.Library()

_WITH_NAMES = Version.objects.select_related(
    "author", "document__patient", "trainee_signature__signer"
).defer("sections")


@register.inclusion_tag("documents/panel.html", takes_context=True)
def documents_panel(context: template.Context, patient: Patient) -> dict[str, Any]:
    ids = list(documents_of(patient, by=context["user"]).values_list("id", flat=True))
    latest = (
        Version.objects.filter(document__in=ids)
        .select_related(
            "document__encounter", "author", "signature__signer", "trainee_signature__signer"
        )
        .defer("sections")
        .order_by("document_id", "-number")
        .distinct("document_id")
    )
    versions = sorted(latest, key=lambda version: version.created_at, reverse=True)
    return {"patient": patient, "versions": versions}


@register.inclusion_tag("documents/awaiting.html", takes_context=True)
def countersignatures_awaited(context: template.Context) -> dict[str, Any]:
    by = context["user"]
    if versions := first_of(by, awaiting_countersignature, most=None, rows=_WITH_NAMES):
        audit.record_list((each.document.patient_id for each in versions), by=by)
    return {"versions": versions}
