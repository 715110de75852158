"""Who may open a chart: its teams, its consultations and its restriction."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from governance.access import actions, queries
from governance.access.rights import Right, holds, opening, patient_for, patients_open_to, require
from governance.accounts.models import User
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Forbidden, Refusal
from governance.subjects.models import Patient
from portal.access.forms import PassForm
from portal.chart.pages.patients import PAGE_SIZE, SearchForm
from portal.chart.pages.search import matching

MOST_PASSES = 100


def chart(request: SignedInRequest, patient_id: UUID) -> HttpResponse:
    by = request.user
    is_open = opening(patient_id, Right.REPLAY, by=by) is not None
    patient, form = _patient(patient_id, by), None
    if (
        request.method == "POST"
        or holds(by, Right.AUDIT)
        or opening(patient_id, Right.SHARE, by=by)
    ):
        queries.patient_governed_by(by, patient_id)
        form = PassForm(request.POST if request.method == "POST" else None, patient=patient, by=by)
        if form.is_valid():
            give = actions.grant_by_name if patient.is_restricted else actions.invite
            with _telling(request, _("The chart is open to them now.")):
                give(patient_id, **form.cleaned_data, by=by)
            return redirect("access:chart", patient_id)
    audit.record(
        Act.CHART_READ if is_open else Act.TRAIL_READ, patient, by=by, patient_id=patient_id
    )
    context = {
        "patient": patient,
        "is_open": is_open,  # An officer who is not named sees no banner, and no reasons.
        "teams": queries.teams_caring_for(patient),
        "passes": queries.passes_to(patient)[:MOST_PASSES],
        "form": form,
        "may_give": patient.is_restricted or opening(patient_id, Right.SHARE, by=by),
    }
    return render(request, "access/chart.html", context)


@require_POST
def restrict(request: SignedInRequest, patient_id: UUID) -> HttpResponse:
    with _telling(request, _("The chart is restricted. Name those who need it.")):
        actions.restrict(patient_id, by=request.user)
    return redirect("access:chart", patient_id)


@require_POST
def lift(request: SignedInRequest, patient_id: UUID) -> HttpResponse:
    with _telling(request, _("The restriction is lifted.")):
        actions.lift(patient_id, by=request.user)
    return _back(patient_id, request.user)


@require_POST
def end(request: SignedInRequest, patient_id: UUID, pass_id: UUID) -> HttpResponse:
    with _telling(request, _("That access has ended.")):
        actions.end(pass_id, patient_id=patient_id, by=request.user)
    return _back(patient_id, request.user)


@require_safe
def restricted(request: SignedInRequest) -> HttpResponse:
    """For compliance: the restricted charts, and a search for any other."""
    require(request.user, Right.AUDIT)
    form, found = SearchForm(request.GET), patients_open_to(request.user, Right.AUDIT)
    typed = form.cleaned_data["q"] if form.is_valid() else ""
    found = found.filter(merged_into=None)
    found = matching(found, typed) if typed else found.filter(is_restricted=True)
    page = Paginator(found.order_by("name", "id"), PAGE_SIZE).get_page(request.GET.get("page"))
    audit.record_list((patient.id for patient in page), by=request.user)
    return render(request, "access/restricted.html", {"form": form, "page": page})


def _patient(patient_id: UUID, by: User) -> Patient:
    found = opening(patient_id, Right.AUDIT, by=by)
    return found[0] if found else patient_for(patient_id, by=by)


def _back(patient_id: UUID, by: User) -> HttpResponse:
    """They may just have closed the chart to themselves."""
    if holds(by, Right.AUDIT) or opening(patient_id, Right.READ, by=by):
        return redirect("access:chart", patient_id)
    return redirect("home")


@contextmanager
def _telling(request: SignedInRequest, done: str) -> Iterator[None]:
    try:
        yield
        messages.success(request, done)
    except (Absent, Forbidden):
        raise
    except Refusal as refusal:
        messages.error(request, str(refusal))
