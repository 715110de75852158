"""The queue, its groups, past reviews and the report."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from governance.access.rights import Right, patient_for, require
from governance.accounts.models import User
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Invalid
from knowledge.text.storing import storable
from portal.compliance.exports import FORMATS, download
from portal.pharmacy import actions, queries
from portal.pharmacy.actions.deciding import MOST_TOGETHER
from portal.pharmacy.forms import MonthForm, PastForm, seen_in
from portal.pharmacy.models import Prescription
from portal.pharmacy.report import report_of, rows_of

PAGE_SIZE = 50


@require_safe
def queue(request: SignedInRequest) -> HttpResponse:
    require(by := request.user, Right.VET)
    page = Paginator(queries.one_by_one(by), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": _shown(page, by),
        "groups": queries.groups(by),
        "closed": queries.closed_to(by),
    }
    return render(request, "pharmacy/queue.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def together(request: SignedInRequest) -> HttpResponse:
    """Only what was on the screen and ticked is signed."""
    require(by := request.user, Right.VET)
    context: dict[str, Any] = {"typed": request.POST.get("reason", "")}
    if request.method == "POST":
        try:
            return _sign(request, context["typed"])
        except Invalid as refusal:
            context["refusal"] = refusal
    waiting = queries.group(storable(request.GET.get("cause", "")), by=by)
    context |= {"rows": _shown(waiting[:MOST_TOGETHER], by), "count": waiting.count()}
    status = 400 if "refusal" in context else 200
    return render(request, "pharmacy/together.html", context, status=status)


@require_safe
def past(request: SignedInRequest) -> HttpResponse:
    require(by := request.user, Right.READ)
    if not (form := PastForm(request.GET)).is_valid():
        raise Absent
    asked = form.cleaned_data
    patient = asked["patient"] and patient_for(asked["patient"], by=by)
    found = queries.past(by, patient=patient, reference=asked["reference"], before=asked["before"])
    rows = _shown(found[:PAGE_SIZE], by)
    before = rows[-1].asked_at.isoformat() if len(rows) == PAGE_SIZE else None
    context = {"rows": rows, "patient": patient, "reference": asked["reference"], "before": before}
    return render(request, "pharmacy/past.html", context)


@require_safe
def report(request: SignedInRequest) -> HttpResponse:
    form = MonthForm(request.GET)
    month = form.cleaned_data["month"] if form.is_valid() else None
    made = report_of(month or timezone.localdate(), by=request.user)
    if (format_ := request.GET.get("format", "")) not in FORMATS or form.errors:
        return render(request, "pharmacy/report.html", {"report": made, "form": form})
    name = f"{made.month:%Y-%m}"
    header = (
        _("Part of the report"),
        _("What is counted"),
        _("Prescriptions"),
        _("Returned for it, or overridden"),
    )
    audit.record(Act.EXPORTED, by=request.user, format=format_, month=name)
    return download(f"prescriptions-{name}", header, rows_of(made), format=format_)


def _sign(request: SignedInRequest, reason: str) -> HttpResponse:
    seen = seen_in(request.POST.getlist("seen"))
    passed = len(actions.pass_together(seen, reason, by=request.user))
    messages.info(request, _("Prescriptions passed: %d.") % passed)
    if passed < len(seen):
        left = _("Not passed: %d. They have changed or been decided, or are your own. Open each.")
        messages.warning(request, left % (len(seen) - passed))
        return redirect(request.get_full_path())
    return redirect("pharmacy:queue")


def _shown(found: Iterable[Prescription], by: User) -> list[Prescription]:
    rows = list(found)
    audit.record_list((row.patient_id for row in rows if row.patient_id), by=by)
    return rows
