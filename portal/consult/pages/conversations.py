from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from agents.runs.actions import LONGEST_REQUEST, Incomplete
from governance.access.rights import Right, holds, patient_for, require
from governance.accounts.requests import SignedInRequest
from governance.audit.refusals import Absent
from knowledge.triage import red_flags
from portal.consult import actions
from portal.consult.answers import answer_to
from portal.consult.models import Conversation, Mode, Turn
from portal.consult.queries import (
    conversation_for,
    conversation_to_begin,
    conversations_of,
    record_listed,
    record_read,
    whole,
)

TURNS = 12  # On one page.
LISTED = 30


class AskForm(forms.Form):
    text = forms.CharField(required=False)
    mode = forms.ChoiceField(choices=Mode.choices, required=False)
    conversation = forms.UUIDField(required=False)
    encounter = forms.UUIDField(required=False)
    key = forms.UUIDField(required=False)  # New after each turn.


def start(request: SignedInRequest, patient_id: UUID | None = None) -> HttpResponse:
    """A new conversation's page. Every turn is posted here, so its patient is the address's."""
    conversation = conversation_to_begin(patient_id, by=request.user)
    asked = valid(AskForm(request.POST if request.method == "POST" else request.GET))
    if request.method != "POST":
        if asked["encounter"]:
            conversation = conversation_to_begin(patient_id, asked["encounter"], by=request.user)
        return render(request, "consult/page.html", _around(request, conversation))
    turn = actions.ask(
        asked["text"],
        mode=asked["mode"] or Mode.QUESTION,
        conversation_id=asked["conversation"],
        patient_id=patient_id,
        encounter_id=asked["encounter"],
        key=repr(asked) if asked["key"] else "",
        by=request.user,
    )
    return just_asked(request, turn)


def just_asked(request: SignedInRequest, turn: Turn) -> HttpResponse:
    conversation = turn.conversation
    if "HX-Request" not in request.headers:
        return redirect(conversation)
    record_read(conversation, by=request.user)
    context = _around(request, conversation) | {"answer": answer_to(turn, by=request.user)}
    response = render(request, "consult/asked.html", context)
    response["Content-Location"] = conversation.get_absolute_url()
    return response


@require_GET
def page(
    request: SignedInRequest, conversation_id: UUID, patient_id: UUID | None = None
) -> HttpResponse:
    conversation = conversation_for(conversation_id, by=request.user)
    if conversation.patient_id != patient_id:
        if patient_id:  # If that record was merged, its refusal leads on to the survivor.
            patient_for(patient_id, Right.REPLAY, by=request.user)
        raise Absent
    record_read(conversation, by=request.user)
    newest_first = Paginator(whole(conversation.turns.reverse()), TURNS)
    turns = newest_first.get_page(request.GET.get("turns"))
    answers = [answer_to(turn, by=request.user) for turn in reversed(turns)]
    context = _around(request, conversation) | {"turns": turns, "answers": answers}
    return render(request, "consult/page.html", context)


@require_POST
def remove(request: SignedInRequest, conversation_id: UUID) -> HttpResponse:
    conversation = conversation_for(conversation_id, by=request.user)
    actions.remove(conversation_id, by=request.user)
    return HttpResponse(status=204, headers={"HX-Redirect": _start_of(conversation)})


@require_POST
def flags(request: SignedInRequest) -> HttpResponse:
    """Of what is still being typed. Nothing is stored."""
    require(request.user, Right.ASSIST)
    triage = red_flags(request.POST.get("text", "")[:LONGEST_REQUEST])
    return render(request, "consult/flags.html", {"triage": triage})


def valid(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Incomplete(form.errors.as_text(), code="invalid")
    return form.cleaned_data


def may_ask(request: SignedInRequest, conversation: Conversation) -> bool:
    is_theirs = conversation.owner_id == request.user.id and not conversation.removed_at
    right = Right.DRAFT if conversation.patient_id else Right.ASSIST
    return is_theirs and holds(request.user, right)


def _start_of(conversation: Conversation) -> str:
    return reverse(
        "consult:start", args=[conversation.patient_id] if conversation.patient_id else []
    )


def _around(request: SignedInRequest, conversation: Conversation) -> dict[str, Any]:
    """On a patient's page, no other patient's conversation is listed."""
    words = request.GET.get("q", "")
    found = conversations_of(request.user, words=words)
    found = found.filter(patient=conversation.patient_id) if conversation.patient_id else found
    earlier = Paginator(found, LISTED).get_page(request.GET.get("page"))
    record_listed(earlier, by=request.user)
    return {
        "conversation": conversation,
        "patient": conversation.patient,
        "may_ask": may_ask(request, conversation),
        "start": _start_of(conversation),
        "modes": [m for m in Mode if m != Mode.COMPLAINT or holds(request.user, Right.DRAFT)],
        "key": uuid4(),
        "words": words,
        "earlier": earlier,
    }
