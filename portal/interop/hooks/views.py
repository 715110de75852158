from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from portal.interop.hooks import queries
from portal.pharmacy.forms import MonthForm

PAGE_SIZE = 50


@require_safe
def cards(request: SignedInRequest) -> HttpResponse:
    """For the pharmacy: which of its rules prescribers override, and why."""
    by, form = request.user, MonthForm(request.GET)
    month = (form.cleaned_data["month"] if form.is_valid() else None) or timezone.localdate()
    tallies = queries.tallies(month, by=by)
    page = Paginator(queries.overrides_in(month, by=by), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    if shown := [each.card.patient_id for each in page if each.card.patient_id]:
        audit.record_list(shown, by=by)
    context = {"month": month, "form": form, "tallies": tallies, "page": page}
    return render(request, "hooks/cards.html", context)
