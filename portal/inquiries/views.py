"""The way in: a patient, their signed documents and their cases."""

from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.chart.pages.search import matching
from portal.inquiries import queries
from portal.inquiries.cases.actions import open_case
from portal.inquiries.models import Case

PAGE_SIZE = 50


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Patient's name or record number"), required=False, max_length=100)


class CaseForm(forms.ModelForm[Case]):
    class Meta:
        model = Case
        fields = ("reference", "matter")
        widgets = {"matter": forms.Textarea({"rows": 3})}


@require_safe
def patients(request: SignedInRequest) -> HttpResponse:
    """Nobody is listed until the officer asks for someone."""
    open_to_them, form = queries.patients_for(request.user), SearchForm(request.GET)
    typed = form.cleaned_data["q"] if form.is_valid() else ""
    found = matching(open_to_them, typed) if typed else open_to_them.none()
    page = Paginator(found.order_by("name", "id"), PAGE_SIZE).get_page(request.GET.get("page"))
    if typed:
        audit.record_list((each.id for each in page), by=request.user)
    return render(request, "inquiries/patients.html", {"form": form, "typed": typed, "page": page})


@require_http_methods(["GET", "HEAD", "POST"])
def patient(request: SignedInRequest, patient_id: UUID) -> HttpResponse:
    found = queries.patient_to_look_into(patient_id, by=request.user)
    form = CaseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        case = open_case(found.id, **form.cleaned_data, by=request.user)
        return redirect("inquiries:case", case.id)
    audit.record(Act.TRAIL_READ, by=request.user, patient_id=found.id, page="documents")
    versions = queries.signed_versions().filter(document__patient=found)
    context = {
        "patient": found,
        "form": form,
        "page": Paginator(versions, PAGE_SIZE).get_page(request.GET.get("page")),
        "cases": queries.cases_open_to(request.user).filter(patient=found),
    }
    return render(request, "inquiries/patient.html", context, status=400 if form.errors else 200)
