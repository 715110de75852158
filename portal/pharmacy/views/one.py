"""One review's page, and what can be done from it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from governance.access.rights import Right, holds, patients_open_to, require
from governance.accounts.models import User
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Forbidden, Invalid, Refusal
from portal.pharmacy import actions, queries
from portal.pharmacy.actions.answering import answers_open_to
from portal.pharmacy.actions.deciding import DECISIONS
from portal.pharmacy.categories import CATEGORIES
from portal.pharmacy.checking import Checker
from portal.pharmacy.differences import between
from portal.pharmacy.forms import NameForm, StepForm
from portal.pharmacy.matrix import legend_of, matrix_of
from portal.pharmacy.models import Prescription, State
from portal.pharmacy.presenters import context_in, findings_in


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: SignedInRequest, prescription_id: UUID) -> HttpResponse:
    by, refusal = request.user, None
    shown = queries.prescription_for(prescription_id, by=by)
    if request.method == "POST":
        try:
            return _act(request, shown)
        except (Absent, Forbidden):
            raise
        except Refusal as refused:
            refusal, shown = refused, queries.prescription_for(prescription_id, by=by)
            refusal.record(by)
    audit.record_read(Act.PRESCRIPTION_READ, shown, by=by, patient_id=shown.patient_id)
    context = _page(shown, by) | {"refusal": refusal, "sent": request.POST}
    return render(request, "pharmacy/review.html", context, status=getattr(refusal, "status", 200))


@require_POST
def rerun(request: SignedInRequest, prescription_id: UUID) -> HttpResponse:
    return redirect(actions.rerun(prescription_id, by=request.user))


@require_POST
def chart(request: SignedInRequest, prescription_id: UUID) -> HttpResponse:
    return redirect("chart:patient", actions.open_chart(prescription_id, by=request.user))


@require_POST
def confirm_name(request: SignedInRequest, prescription_id: UUID) -> HttpResponse:
    shown = queries.prescription_for(prescription_id, by=request.user)
    require(request.user, Right.VET)
    if not (form := NameForm(request.POST)).is_valid():
        raise Invalid(_("Choose one of the suggestions."), code="invalid")
    actions.confirm_name(prescription_id, **form.cleaned_data, by=request.user)
    message = _("The name is proposed. Once a reviewer has approved it, rerun this review.")
    messages.info(request, message)
    return redirect(shown)


def _act(request: SignedInRequest, shown: Prescription) -> HttpResponse:
    """A pharmacist who works through the queue goes straight on to the next."""
    require(by := request.user, Right.ASK_PHARMACY)
    if not (form := StepForm(request.POST)).is_valid():
        raise Invalid(_("Choose what to do."), code="invalid", patient_id=shown.patient_id)
    how, categories = form.cleaned_data.pop("move"), request.POST.getlist("categories")
    named = [*filter(None, categories)]
    moved = actions.take_step(shown.id, how, **form.cleaned_data, categories=named, by=by)
    if how not in DECISIONS:
        return redirect(shown)
    messages.info(request, _("The previous prescription is now: %s.") % moved.get_state_display())
    return redirect(queries.next_for(by) or "pharmacy:queue")


def _page(shown: Prescription, by: User) -> dict[str, Any]:
    seen, matrix = shown.review, matrix_of(shown.review)
    is_chart_open = shown.patient and patients_open_to(by, Right.REPLAY).contains(shown.patient)
    is_rerun = shown.state in (State.REPLACED, State.COMPARISON)
    family = Prescription.objects.filter(origin=shown.origin).exclude(id=shown.id)
    return {
        "prescription": shown,
        "review": seen,
        "is_chart_open": is_chart_open,
        "orders": list(zip(seen.orders, shown.sources, matrix, strict=True)),
        "findings": findings_in(seen),
        "legend": legend_of(matrix),
        "context": list(context_in(seen)),
        "steps": queries.steps_of(shown),
        "family": family.only("state", "created_at").order_by("created_at"),
        "differences": between(shown.rerun_of.review, seen) if shown.rerun_of else None,
        "since": None if is_rerun else Checker(by.organisation).since(shown),
        "may_decide": shown.is_queued and holds(by, Right.VET),
        "answers": answers_open_to(shown, by),
        "other_categories": {c: n for c, n in CATEGORIES.items() if c not in shown.categories},
    }
