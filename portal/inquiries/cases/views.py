from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from governance.accounts.languages import CHOICES, active_language
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act, Event
from governance.audit.refusals import Absent
from governance.subjects.models import records_of
from portal.inquiries import queries
from portal.inquiries.cases import actions
from portal.inquiries.cases.sealing import progress_of
from portal.inquiries.cases.verifying import sealing_of, verify
from portal.inquiries.wording import ARCHIVES

PAGE_SIZE = 50


class ExportForm(forms.Form):
    archive = forms.ChoiceField(choices=ARCHIVES)
    language = forms.ChoiceField(choices=CHOICES)


@require_safe
def cases(request: SignedInRequest) -> HttpResponse:
    page = Paginator(queries.cases_open_to(request.user), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    audit.record_list((each.patient_id for each in page), by=request.user)
    return render(request, "inquiries/cases.html", {"page": page})


@require_safe
def case(request: SignedInRequest, case_id: UUID) -> HttpResponse:
    """Every look verifies the whole case."""
    found = queries.case_for(case_id, by=request.user)
    about = {"case": found, "patient": found.patient}
    if not found.is_sealed:
        audit.record_read(Act.TRAIL_READ, found, by=request.user, patient_id=found.patient_id)
        state = {"percent": progress_of(found), "sealing": found.has_failed and sealing_of(found)}
        return render(request, "inquiries/case.html", about | state)
    verification = verify(found)
    intact = verification.is_intact
    audit.record(Act.TRAIL_READ, found, by=request.user, patient_id=found.patient_id, intact=intact)
    events = Event.objects.filter(patient__in=records_of(found.patient_id))
    exports = events.filter(act=Act.EXPORTED, target_id=found.id)
    context = {
        "verification": verification,
        "page": Paginator(verification.items, PAGE_SIZE).get_page(request.GET.get("page")),
        "archives": ARCHIVES,
        "languages": CHOICES,
        "tongue": active_language(),
        "exports": [
            (event, ARCHIVES[event.detail["archive"]])
            for event in exports.select_related("actor").order_by("-id")
        ],
    }
    return render(request, "inquiries/case.html", about | context)


@require_POST
def try_again(request: SignedInRequest, case_id: UUID) -> HttpResponse:
    actions.try_again(case_id, by=request.user)
    return redirect("inquiries:case", case_id)


@require_POST
def export(request: SignedInRequest, case_id: UUID) -> HttpResponseBase:
    found, form = queries.case_for(case_id, by=request.user), ExportForm(request.POST)
    if not form.is_valid():
        raise Absent(patient_id=found.patient_id)
    file = actions.export(case_id, **form.cleaned_data, by=request.user)
    name = "case-{:.8}-{archive}-{language}.zip".format(case_id.hex, **form.cleaned_data)
    return FileResponse(file, as_attachment=True, filename=name)
