from contextlib import suppress
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from agents.runs.queries import run_for
from governance.access.rights import Right, patient_for, require
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Forbidden, Invalid, Refusal
from portal.review.evidence import open_sources
from portal.worklist import actions, queries
from portal.worklist.actions.choosing import perform
from portal.worklist.forms import ACKNOWLEDGE, ActionForm
from portal.worklist.history import history_of
from portal.worklist.models import Item
from portal.worklist.people import colleagues_on
from portal.worklist.presenters import rows_of

PAGE_SIZE = 50


@require_safe
def worklist(request: SignedInRequest) -> HttpResponse:
    by = request.user
    require(by, Right.READ)
    view = asked if (asked := request.GET.get("view", "")) in queries.VIEWS else "mine"
    patient = patient_for(_id(request.GET["patient"]), by=by) if "patient" in request.GET else None
    items = queries.listed(view, patient, by=by)
    page = Paginator(items, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = rows_of(page, by=by)
    audit.record_list((row.item.patient_id for row in rows), by=by)
    context: dict[str, Any] = {"view": view, "patient": patient, "page": page, "rows": rows}
    context["elsewhere"] = [] if patient else queries.escalated_from_elsewhere(by)[:PAGE_SIZE]
    return render(request, "worklist/worklist.html", context)


@require_safe
def count(request: SignedInRequest) -> HttpResponse:
    """Only numbers, since every page asks often."""
    require(request.user, Right.READ)
    return render(request, "worklist/count.html", {"waiting": queries.waiting_for(request.user)})


@require_http_methods(["GET", "HEAD", "POST"])
def item(request: SignedInRequest, patient_id: UUID, item_id: UUID) -> HttpResponse:
    """A button in a list gets back its row, and one on the item's own page the page."""
    by, refusal = request.user, None
    shown = queries.item_for(item_id, patient_id=patient_id, by=by)
    if request.method == "POST":
        refusal = _act(request, shown)
        if not (refusal or _is_partial(request)):
            return redirect("worklist:item", patient_id, item_id)
        shown = queries.item_for(item_id, by=by)
    audit.record_read(Act.ITEM_READ, shown, by=by, patient_id=patient_id)
    (row,) = rows_of([shown], by=by)
    context: dict[str, Any] = {
        "row": row,
        "refusal": refusal,
        "typed": request.POST.get("note", ""),
    }
    if _is_partial(request):
        return render(request, "worklist/row.html", context)
    # A result that has moved on is shown as it is now too, since that is what is acknowledged.
    known = {(source.id, source.version) for source in shown.sources}
    cited = [*(r for r in row.results if (r.id, r.version) not in known), *shown.sources]
    context |= {
        "item": shown,
        "evidence": open_sources(cited, by=by),
        "history": history_of(shown),
        "colleagues": colleagues_on(shown.patient),
    }
    return render(request, "worklist/item.html", context, status=refusal.status if refusal else 200)


@require_POST
def remind(request: SignedInRequest, patient_id: UUID, run_id: UUID) -> HttpResponse:
    """Answers with where the finding went."""
    run_for(run_id, patient_id=patient_id, by=request.user)
    patient_for(patient_id, by=request.user)
    key, assistant = _id(request.POST.get("finding", "")), request.POST.get("assistant")
    context: dict[str, Any] = {"key": key}
    try:
        context["item"] = actions.remind_from(
            run_id, key, assistant=assistant, patient_id=patient_id, by=request.user
        )
    except (Absent, Forbidden):
        raise
    except Refusal as refusal:
        context["refusal"] = refusal
    return render(request, "worklist/went.html", context)


def _act(request: SignedInRequest, item: Item) -> Refusal | None:
    """The refusal, if it is one that the person can put right."""
    form, by = ActionForm(request.POST), request.user
    try:
        if not form.is_valid():
            raise Invalid(form.problems(), code="invalid", patient_id=item.patient_id)
        sent = dict(form.cleaned_data)
        action, seen = sent.pop("action"), sent.pop("seen")
        if action == ACKNOWLEDGE:
            actions.acknowledge(seen, sent["note"], patient_id=item.patient_id, by=by)
        else:
            perform(item, action, **sent, by=by)
    except (Absent, Forbidden):
        raise
    except Refusal as refusal:
        refusal.record(by)
        return refusal
    return None


def _is_partial(request: SignedInRequest) -> bool:
    return "HX-Request" in request.headers


def _id(text: str) -> UUID:
    """One that nothing has, where the text is no id."""
    with suppress(ValueError):
        return UUID(text)
    return UUID(int=0)
