import re
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from agents.catalog.models import Skill
from agents.catalog.queries import lineup_of_assistant, lineup_of_team
from agents.diagnosis.values import Role
from agents.runs import actions
from agents.runs.actions import LONGEST_REQUEST, Incomplete, TooLate
from agents.runs.candidates import candidate_of
from agents.runs.clearance import is_cleared
from agents.runs.models import Run
from agents.runs.queries import run_for, skill_of, skills_of
from governance.access.rights import Right, patient_for
from governance.accounts.languages import CHOICES
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal
from governance.sources import Source
from portal.config.context import rights
from portal.documents import actions as documents
from portal.documents import posting
from portal.documents.arrivals import arrivals_since
from portal.documents.editor import Editor
from portal.documents.filing import document_for_run
from portal.documents.queries import latest_of
from portal.documents.sections import sections_for
from portal.review.evidence import open_sources, sentence_for
from portal.review.streams import news


class RunForm(forms.Form):
    assistant = forms.RegexField(r"^[-\w]+(:[-\w]+)?$", required=False)  # And its variant.
    team = forms.SlugField(required=False)
    encounter = forms.UUIDField(required=False)
    request = forms.CharField(required=False, max_length=LONGEST_REQUEST)
    language = forms.ChoiceField(required=False, choices=CHOICES)
    key = forms.UUIDField(required=False)  # New each time that the form is shown.


@require_POST
def start(request: SignedInRequest, patient_id: UUID) -> HttpResponse:
    patient_for(patient_id, Right.ASSIST, by=request.user)  # The least that any assistant takes.
    form = RunForm(request.POST)
    if not form.is_valid():
        raise Incomplete(form.errors.as_text(), code="invalid")
    asked = form.cleaned_data
    assistant, _, variant = asked["assistant"].partition(":")
    run = actions.request_run(
        lineup_of_team(asked["team"], by=request.user)
        if asked["team"]
        else lineup_of_assistant(assistant, by=request.user),
        patient_id=patient_id,
        encounter_id=asked["encounter"],
        request=asked["request"],
        variant=variant,
        language=asked["language"] or None,
        key=repr(asked) if asked["key"] else "",  # Another button on the same form is no repeat.
        joins=True,
        by=request.user,
    )
    return redirect("review:run", patient_id, run.id)


@require_POST
def cancel(request: SignedInRequest, patient_id: UUID, run_id: UUID) -> HttpResponse:
    run_for(run_id, patient_id=patient_id, by=request.user)
    try:
        actions.cancel(run_id, by=request.user)
    except TooLate as refusal:
        messages.warning(request, str(refusal))
    return redirect("review:run", patient_id, run_id)


@require_POST
def try_again(request: SignedInRequest, patient_id: UUID, run_id: UUID) -> HttpResponse:
    run_for(run_id, patient_id=patient_id, by=request.user)
    run = actions.try_again(run_id, key=request.POST.get("key", ""), by=request.user)
    return redirect("review:run", patient_id, run.id)


def review(request: SignedInRequest, patient_id: UUID, run_id: UUID) -> HttpResponse:
    """The one screen: the draft, its evidence, and the editor."""

    def show(edit: documents.Edit | None = None, refusal: Refusal | None = None) -> HttpResponse:
        run, skill = _run(request, patient_id, run_id)
        if skill.assistant.method in list(Role) and not (edit or _is_to_adopt(request, run)):
            return redirect("diagnosis:run", run.id)
        document = document_for_run(run, skill, is_new="new" in request.GET, by=request.user)
        latest = latest_of(document) if document.is_begun else None
        if latest:
            audit.record_read(Act.DOCUMENT_READ, latest, by=request.user, patient_id=patient_id)
        sections = sections_for(latest, run, skill)
        shown = Editor.opened(document, latest, sections, edit, refusal, by=request.user)
        context = _draft(request, run, skill) | {"editor": shown, "skills": skills_of(run)}
        return render(
            request,
            "review/run.html",
            context | rights(request, *skill.categories),
            status=shown.status,
        )

    if request.method != "POST":
        return show()
    whose: dict[str, Any] = {"patient_id": patient_id, "assistant": request.GET.get("assistant")}
    save = partial(documents.adopt, run_id, **whose, by=request.user)
    keep = partial(documents.keep_beside_run, run_id, **whose, by=request.user)
    return posting.submit(request, patient_id, save, keep, show)


def draft(request: SignedInRequest, patient_id: UUID, run_id: UUID) -> HttpResponse:
    run, skill = _run(request, patient_id, run_id)
    return render(
        request,
        "review/news.html",
        _draft(request, run, skill) | rights(request, *skill.categories),
    )


async def events(request: SignedInRequest, patient_id: UUID, run_id: UUID) -> StreamingHttpResponse:
    return await news(request, lambda by: run_for(run_id, patient_id=patient_id, by=by).id)


def evidence(request: SignedInRequest, patient_id: UUID, sentence_id: UUID) -> HttpResponse:
    sentence, run = sentence_for(sentence_id, patient_id=patient_id, by=request.user)
    if not (opened := open_sources(sentence.sources, by=request.user)):  # Then no source was read.
        audit.record_read(Act.RUN_READ, run, by=request.user, patient_id=patient_id)
    has_editor = sentence.step.skill.assistant.is_document
    context = {"sentence": sentence, "run": run, "evidence": opened, "has_editor": has_editor}
    return render(
        request, "review/evidence.html", context | rights(request, *sentence.step.skill.categories)
    )


def source(request: SignedInRequest, kind: str, id: str, version: int) -> HttpResponse:
    cited = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", request.GET.get("span", ""))
    span = (int(cited[1]), int(cited[2])) if cited else None
    opened = open_sources([Source(kind, id, version, span)], by=request.user)
    if not opened:
        raise Absent
    about = opened[0].card.patient_id
    patient = patient_for(UUID(about), Right.REPLAY, by=request.user) if about else None
    return render(request, "review/source.html", {"item": opened[0], "patient": patient})


def _is_to_adopt(request: SignedInRequest, run: Run) -> bool:
    """A diagnostic report has a page of its own, which sends a cleared one here."""
    return "assistant" in request.GET and is_cleared(run)


def _run(request: SignedInRequest, patient_id: UUID, run_id: UUID) -> tuple[Run, Skill]:
    run = run_for(run_id, patient_id=patient_id, by=request.user)
    audit.record_read(Act.RUN_READ, run, by=request.user, patient_id=patient_id)
    return run, skill_of(run, request.GET.get("assistant"))


def _draft(request: SignedInRequest, run: Run, skill: Skill) -> dict[str, Any]:
    patient = run.grant.patient
    calls = run.grant.model_calls.filter(deployment__is_stand_in=True)
    candidate = candidate_of(run, only=skill, cited=False)
    standing = (s for p in candidate.paragraphs for s in p.standing) if candidate else iter(())
    first = None if "chosen" in request.GET else next(standing, None)  # Its cards show unasked.
    return {
        "first": first,
        "evidence": open_sources(first.sources, by=request.user) if first else [],
        "run": run,
        "key": uuid4(),
        "skill": skill,
        "assistant": run.assistant(skill),
        "patient": patient,
        "encounter": run.grant.encounter,
        "candidate": candidate,
        "arrivals": patient and arrivals_since(run.created_at, patient, by=request.user),
        "stand_in": calls.values_list("deployment__title", flat=True).first(),
    }
