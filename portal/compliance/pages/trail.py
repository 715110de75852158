"""The trail, who saw a patient, and the changes. With `?export=`, each is a file instead."""

from itertools import islice

from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.compliance import sheets
from portal.compliance.changes import revisions
from portal.compliance.entries import entries
from portal.compliance.exports import FORMATS
from portal.compliance.filters import ChangesForm, TrailForm, ViewersForm
from portal.compliance.tabs import TABS
from portal.compliance.viewers import COLUMNS, models_called, viewers, with_people
from portal.interop.outbox.trail.export import export, streamed

PAGE_SIZE = 50


@require_safe
def events(request: SignedInRequest) -> HttpResponseBase:
    by = request.user
    form = TrailForm(request.GET, by=by)
    context: dict[str, object] = {"tabs": TABS, "entries": []}
    if form.is_valid():
        selection = form.selection
        if request.GET.get("export") == "fhir":
            return streamed(request, export(selection, by=by, **form.on_record))
        if format := _format(request):
            table = sheets.of_events(selection)
            return sheets.export("trail", table, format=format, by=by, **form.on_record)
        ids = selection.newest(PAGE_SIZE + 1, before=form.cleaned_data["before"])
        context |= {
            "entries": entries(next(selection.events(ids[:PAGE_SIZE]), [])),
            "older": ids[-2] if len(ids) > PAGE_SIZE else None,
        }
    _record_look(form)
    return render(request, "compliance/events.html", {"form": form, **context})


@require_safe
def who_saw(request: SignedInRequest) -> HttpResponse:
    by, context = request.user, {}
    form = ViewersForm(request.GET, by=by)
    if form.is_valid() and (patient := form.cleaned_data["about"]):
        found = viewers(form.selection)
        if format := _format(request):
            table = sheets.of_viewers(with_people(found), patient.name, patient.record_number)
            return sheets.export("who-saw", table, format=format, by=by, **form.on_record)
        page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
        context = {
            "page": page,
            "viewers": with_people(list(page)),
            "columns": COLUMNS.values(),
            "models": models_called(form.selection),
        }
    _record_look(form)
    return render(request, "compliance/viewers.html", {"form": form, **context})


@require_safe
def changes(request: SignedInRequest) -> HttpResponse:
    by, found = request.user, []
    form = ChangesForm(request.GET, by=by)
    if form.is_valid():
        asked = {name: value for name, value in form.cleaned_data.items() if name != "person"}
        if format := _format(request):
            table = sheets.of_changes(revisions(by=by, **asked))
            return sheets.export("changes", table, format=format, by=by)
        found = list(islice(revisions(by=by, **asked), PAGE_SIZE + 1))
    audit.record(Act.TRAIL_READ, by=by, page="changes")
    context = {
        "form": form,
        "revisions": found[:PAGE_SIZE],
        "older": found[-2].at.isoformat() if len(found) > PAGE_SIZE else None,
    }
    return render(request, "compliance/changes.html", context)


def _format(request: SignedInRequest) -> str | None:
    return asked if (asked := request.GET.get("export")) in FORMATS else None


def _record_look(form: TrailForm) -> None:
    if offered := form.choices.get("about"):
        audit.record_list([patient.id for patient in offered], by=form.by)
    audit.record(Act.TRAIL_READ, by=form.by, **form.on_record)
