from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from governance.access.actions.passes import LONGEST_REASON
from governance.access.rights import Right, opening
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal
from portal.compliance.entries import entries
from portal.compliance.paging import Selection
from portal.compliance.queues import QUEUES
from portal.compliance.queues.items import Queue

PAGE_SIZE = 50
SURROUNDINGS = 20
WITHHELD = [(_("Reason given"), _("This chart is restricted, and needs a named grant."))]


class FindingForm(forms.Form):
    is_justified = forms.TypedChoiceField(
        label=_("Your finding"),
        choices=[("yes", _("Justified")), ("no", _("Not justified"))],
        coerce=lambda answer: answer == "yes",
        widget=forms.RadioSelect,
    )
    note = forms.CharField(
        label=_("What you checked, and what follows"),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
    )


@require_safe
def listing(request: SignedInRequest, slug: str) -> HttpResponse:
    queue, is_closed = _queue(slug), "closed" in request.GET
    rows = queue.closed(request.user) if is_closed else queue.waiting(request.user)
    keys = rows.values_list("pk", flat=True)  # Which an index holds, so only one page is read.
    page = Paginator(keys, PAGE_SIZE).get_page(request.GET.get("page"))
    items = [queue.item(row) for row in rows.filter(pk__in=list(page))]
    audit.record(Act.TRAIL_READ, by=request.user, page=slug)
    if listed := [each.patient.id for each in items if each.patient]:
        audit.record_list(listed, by=request.user)
    context = {"queue": queue, "is_closed": is_closed, "page": page, "items": items}
    return render(request, "compliance/queue.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def item(request: SignedInRequest, slug: str, key: str) -> HttpResponse:
    queue, by = _queue(slug), request.user
    row = queue.row(key, by=by)
    form = FindingForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        try:
            queue.close(row, **form.cleaned_data, by=by)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The item is closed, with your note."))
            return redirect("compliance:queue", slug)
    shown, around = queue.item(row), queue.surroundings(row)
    is_open = not shown.patient or opening(shown.patient.chart_id, Right.REPLAY, by=by)
    context = {
        "queue": queue,
        "item": shown,
        "form": form,
        "is_open": is_open,  # A reason or a note may speak of the patient.
        "particulars": queue.particulars(row, by=by) if is_open else WITHHELD,
        "entries": entries(next(around.events(around.newest(SURROUNDINGS)), [])),
        "in_trail": _query(around),
    }
    audit.record(Act.TRAIL_READ, row, by=by, patient_id=around.patient_id, page=slug)
    return render(request, "compliance/item.html", context)


def _queue(slug: str) -> Queue[Any]:
    if slug not in QUEUES:
        raise Absent
    return QUEUES[slug]


def _query(selection: Selection) -> str:
    asked: dict[str, object] = {"about": selection.patient_id, "actor": selection.actor_id}
    for name, end in {"since": selection.since, "until": selection.until}.items():
        if end:
            local = timezone.localtime(end)
            asked |= {name: local.date(), f"{name}_time": f"{local:%H:%M}"}
    return urlencode({name: value for name, value in asked.items() if value})
