from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from governance.accounts.requests import SignedInRequest
from governance.audit.refusals import Absent, Forbidden, Refusal
from portal.documents.queries import document_for
from portal.interop.outbox import actions
from portal.interop.outbox.templatetags.outbox import deliveries_panel


@require_safe
def deliveries(request: SignedInRequest, patient_id: UUID, document_id: UUID) -> HttpResponse:
    """The panel alone, which shows nothing of the patient."""
    document = document_for(document_id, patient_id=patient_id, by=request.user)
    return render(request, "interop/outbox/deliveries.html", deliveries_panel(document))


@require_POST
def send(
    request: SignedInRequest, patient_id: UUID, document_id: UUID, number: int
) -> HttpResponse:
    try:
        actions.send_for_signing(
            document_id,
            version=number,
            seen=request.POST.get("seen", ""),
            despite_faults="despite_faults" in request.POST,
            patient_id=patient_id,
            by=request.user,
        )
        messages.success(request, _("It is on its way. Sign it in the record system."))
    except (Absent, Forbidden):
        raise
    except Refusal as refusal:
        messages.error(request, _("Not sent. %s") % refusal)
    return redirect("documents:document", patient_id, document_id)
