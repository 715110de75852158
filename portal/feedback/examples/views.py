from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from governance.accounts.requests import SignedInRequest
from governance.audit.refusals import Refusal
from portal.feedback.examples import actions
from portal.feedback.examples.cases import LISTS
from portal.feedback.examples.deidentifying import Words
from portal.feedback.models import Example
from portal.feedback.opinions.actions import LONGEST_COMMENT
from portal.feedback.quality.corrections import Output
from portal.feedback.quality.views import about, opened

LONGEST_LIST = 20_000


class Lines(forms.CharField):
    def __init__(self, label: Any, help_text: Any = "") -> None:
        shown = {"label": label, "help_text": help_text, "widget": forms.Textarea({"rows": 3})}
        super().__init__(required=False, max_length=LONGEST_LIST, **shown)

    def clean(self, value: Any) -> list[str]:
        return list(filter(None, map(str.strip, super().clean(value).splitlines())))


class ProposalForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("It becomes"), choices=Example.Kind.choices, widget=forms.RadioSelect
    )
    safety = Lines(_("Safety facts that a draft must give"))
    expected = Lines(_("Other facts that a draft must give"), _("One short statement to a line."))
    forbidden = Lines(
        _("What a draft must not say"), _("Keep only what is wrong, not merely reworded.")
    )
    hidden = Lines(
        _("Other words to hide"),
        _("One to a line: an employer, a village or a rare event that would identify someone."),
    )
    kept = Lines(
        _("Words to keep"), _("One to a line: a drug or a term that was taken for a name.")
    )


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(
        choices=[(each, each) for each in ("approve", "reject", "withdraw")]
    )
    is_read = forms.BooleanField(required=False)
    comment = forms.CharField(required=False, max_length=LONGEST_COMMENT)

    def clean(self) -> None:
        if self.cleaned_data.get("decision") == "approve" and not self.cleaned_data["is_read"]:
            raise forms.ValidationError(gettext("Confirm that you have read all of it."))


@require_http_methods(["GET", "POST"])
def propose(request: SignedInRequest, sample_id: UUID) -> HttpResponse:
    sample = opened(sample_id, request.user)
    score = sample.scores.first()
    added, removed = Output(sample).changes(score.corrections if score else {})
    initial = {"expected": "\n".join(added), "forbidden": "\n".join(removed)}
    form = ProposalForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        asked = form.cleaned_data
        with _telling(form):
            told = {name: asked[name] for name in LISTS}
            words = Words(asked["hidden"], asked["kept"])
            made = actions.propose(
                sample_id, asked["kind"], told=told, words=words, by=request.user
            )
            return redirect("feedback:example", sample_id, made.id)
    context = {**about(sample), "form": form}
    return render(request, "feedback/propose.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "POST"])
def example(request: SignedInRequest, sample_id: UUID, example_id: UUID) -> HttpResponse:
    by = request.user
    sample = opened(sample_id, by)
    example = actions.example_of(sample, example_id)
    form = DecisionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        decision, comment = form.cleaned_data["decision"], form.cleaned_data["comment"]
        with _telling(form):
            if decision == "withdraw":
                actions.withdraw(sample_id, example_id, by=by)
            else:
                is_approved = decision == "approve"
                actions.decide(
                    sample_id, example_id, is_approved=is_approved, comment=comment, by=by
                )
            return redirect(request.path)
    context = {**about(sample), "example": example, "form": form}
    return render(request, "feedback/example.html", context, status=400 if form.errors else 200)


@contextmanager
def _telling(form: forms.Form) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.status not in (400, 409):
            raise
        form.add_error(None, str(refusal))
