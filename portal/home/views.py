from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from agents.catalog import words
from agents.catalog.queries import published
from agents.tools.registry import tools_of
from governance.access.rights import Right, holds, patients_open_to, require
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.refusals import Absent
from portal.chart.pages.patients import SearchForm, inpatients_first, people
from portal.chart.pages.search import matching
from portal.home import lists
from portal.home.drafts import unfinished
from portal.records.queries import notes_due
from portal.review.offers import offers_of

PATIENTS = 30
ITEMS = 10
NOTES = 40


@require_safe
def home(request: SignedInRequest) -> HttpResponse:
    """Each role starts where its work is."""
    by = request.user
    if not holds(by, Right.READ):
        if holds(by, Right.AUDIT):
            return redirect("compliance:overview")
        if holds(by, Right.PLAN):
            return redirect("plans:overview")
        return redirect("admin:index" if by.is_staff else "chart:patients")
    if holds(by, Right.VET) and not holds(by, Right.ADD):
        return redirect("pharmacy:queue")
    patients = lists.patients(PATIENTS + 1, by=by)
    items = {"urgent": lists.urgent(ITEMS + 1, by=by), "due": lists.due(ITEMS + 1, by=by)}
    drafts, notes = unfinished(by), list(notes_due(by)[:NOTES])
    named = [
        *patients[:PATIENTS],
        *(item.patient for each in items.values() for item in each[:ITEMS]),
        *(draft.patient for draft in drafts),
        *(note.stay.patient for note in notes),
    ]
    audit.record_list({patient.id for patient in named}, by=by)
    context = {
        **{name: each[:ITEMS] for name, each in items.items()},
        "more": {name: len(each) > ITEMS for name, each in items.items()},
        "drafts": drafts,
        "notes": [note for note in notes if not note.is_overdue],
        "arrears": [note for note in notes if note.is_overdue],
        "has_more_notes": len(notes) == NOTES,
        "people": people(patients[:PATIENTS], by=by),
        "has_more_patients": len(patients) > PATIENTS,
        "form": SearchForm(),
    }
    return render(request, "home/home.html", context)


@require_safe
def centre(request: SignedInRequest) -> HttpResponse:
    require(request.user, Right.READ)
    members = groupby(published(request.user), lambda member: member[0])
    teams = [(team, [skill.assistant for _, skill in each]) for team, each in members]
    return render(request, "home/centre.html", {"teams": teams})


@require_safe
def assistant(request: SignedInRequest, slug: str) -> HttpResponse:
    """What it reads and writes, and the person's patients, to run it on."""
    by = request.user
    require(by, Right.READ)
    found = next(((team, skill) for team, skill in published(by) if skill.slug == slug), None)
    if found is None:
        raise Absent
    team, skill = found
    form, tools = SearchForm(request.GET), tools_of(by.organisation_id)
    offers = offers_of(skill.assistant, by=by)
    patients = patients_open_to(by)
    patients = matching(patients, form.cleaned_data["q"]) if form.is_valid() else patients.none()
    listed = list(inpatients_first(patients)[:PATIENTS]) if offers else []
    audit.record_list((patient.id for patient in listed), by=by)
    context = {
        "team": team,
        "skill": skill,
        "assistant": skill.assistant,
        "reads": [words.scope_in_words(read, tools) for read in skill.assistant.scope],
        "fields": [
            (field, [words.function_title(name) for name in field.compute])
            for field in skill.assistant.fields
        ],
        "checks": [words.function_title(name) for name in skill.assistant.compute],
        "offers": offers,
        "form": form,
        "people": people(listed, by=by),
    }
    return render(request, "home/assistant.html", context)
