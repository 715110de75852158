"""The forms that ask for a review."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from governance.access.rights import Right, patient_for, require
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Invalid
from portal.chart.pages.choosing import asked_for
from portal.pharmacy.actions import review_prescription
from portal.pharmacy.forms import ContextForm, DrugsForm
from portal.pharmacy.given import context_from
from portal.pharmacy.models import Basket


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SignedInRequest) -> HttpResponse:
    require(request.user, Right.ASK_PHARMACY)
    form, about = DrugsForm(request.POST or None), ContextForm(request.POST or None)
    page = {"form": form, "about": about}
    if not (form.is_valid() and about.is_valid()):
        return render(request, "pharmacy/new.html", page)
    given = {"context": context_from(about.cleaned_data), "current": about.cleaned_data["current"]}
    return _ask(request, page, **form.cleaned_data, **given)


@require_http_methods(["GET", "HEAD", "POST"])
def for_patient(request: SignedInRequest, patient_id: UUID) -> HttpResponse:
    """Typed drugs or, from a button, the chart's own orders."""
    patient = patient_for(patient_id, by=request.user)
    require(request.user, Right.ASK_PHARMACY)
    encounter = asked_for(request, patient)
    audit.record_read(Act.CHART_READ, patient, by=request.user, patient_id=patient.id)
    whose = {"patient_id": patient.id, "encounter_id": encounter.id if encounter else None}
    page: dict[str, Any] = {"patient": patient, "encounter": encounter, "form": DrugsForm()}
    if (basket := request.POST.get("orders")) in (Basket.CURRENT, Basket.DISCHARGE):
        return _ask(request, page, basket=Basket(basket), **whose)
    page["form"] = form = DrugsForm(request.POST or None)
    if form.is_valid():
        return _ask(request, page, **form.cleaned_data, **whose)
    return render(request, "pharmacy/new.html", page)


def _ask(request: SignedInRequest, page: dict[str, Any], **asked: Any) -> HttpResponse:
    try:
        return redirect(review_prescription(**asked, by=request.user))
    except Invalid as refusal:
        return render(request, "pharmacy/new.html", page | {"refusal": refusal}, status=400)
