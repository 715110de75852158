"""Pieces of the review page. Each says what came of a click, in the place of the click."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from agents.catalog.models import Skill
from agents.runs.models import Run
from agents.runs.queries import run_for, skill_of
from governance.accounts.models import User
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Invalid, Refusal
from portal.feedback.models import Rating, Reason
from portal.feedback.opinions import actions
from portal.feedback.opinions.queries import objections_to, ratings_of


class PanelForm(forms.Form):
    rating = forms.ChoiceField(choices=Rating.Value.choices, required=False)
    withdraw = forms.UUIDField(required=False)


class ObjectionForm(forms.Form):
    reason = forms.ChoiceField(choices=Reason.choices)
    assistant = forms.SlugField(required=False)
    field = forms.CharField(required=False)
    sentence = forms.UUIDField(required=False)
    comment = forms.CharField(required=False)


@require_http_methods(["GET", "POST"])
def panel(request: SignedInRequest, patient_id: UUID, run_id: UUID) -> HttpResponse:
    by = request.user
    run = run_for(run_id, patient_id=patient_id, by=by)
    skill, asked = skill_of(run, request.GET.get("assistant")), _valid(PanelForm(request.POST))
    if asked["rating"]:
        actions.rate(run_id, asked["rating"], patient_id=patient_id, assistant=skill.slug, by=by)
    if asked["withdraw"]:
        actions.withdraw(run_id, asked["withdraw"], patient_id=patient_id, by=by)
    audit.record_read(Act.RUN_READ, run, by=by, patient_id=patient_id)
    return render(request, "feedback/panel.html", panel_of(run, skill, by))


@require_POST
def objections(
    request: SignedInRequest, run_id: UUID, patient_id: UUID | None = None
) -> HttpResponse:
    run_for(run_id, patient_id=patient_id, by=request.user)
    asked = _valid(ObjectionForm(request.POST))
    try:
        made = actions.object_to(run_id, **asked, patient_id=patient_id, by=request.user)
    except Refusal as refusal:  # htmx shows no answer but a 200.
        if refusal.status not in (400, 409):
            raise
        return render(request, "feedback/noted.html", {"refusal": refusal})
    response = render(request, "feedback/noted.html", {"objection": made})
    response["HX-Trigger"] = "objected"
    return response


def panel_of(run: Run, skill: Skill, by: User) -> dict[str, Any]:
    return {
        "run": run,
        "skill": skill,
        "values": Rating.Value.choices,
        "rating": ratings_of(run, skill).filter(by=by).first(),
        "objections": objections_to(run, skill),
    }


def _valid(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Invalid(_("Choose one of the answers offered."), code="invalid")
    return form.cleaned_data
