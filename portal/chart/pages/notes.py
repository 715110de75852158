"""Adding a note to a chart. Whatever goes wrong, its text comes back to the writer."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from governance.access.rights import Right, encounters_of, patient_for
from governance.accounts.models import Role, User
from governance.accounts.requests import SignedInRequest
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Refusal
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Kind
from portal.chart import actions
from portal.chart.files import MAX_NOTE
from portal.chart.labels import CATEGORIES
from portal.chart.notes import time_of
from portal.chart.pages.choosing import asked_for, foremost
from portal.chart.pages.identity import Visit


class EncounterField(forms.ModelChoiceField[Encounter]):
    def label_from_instance(self, obj: Encounter) -> str:
        return f"{Visit(obj).period} · {obj.get_kind_display()} {obj.title[:60]}"


class NoteForm(forms.Form):
    # No `maxlength` anywhere: a browser would cut a paste short without a word.
    text = forms.CharField(
        label=_("Text"),
        required=False,
        widget=forms.Textarea({"rows": 11, "autofocus": True, "data-dictate": True}),
    )
    file = forms.FileField(
        label=_("Or a text or DOCX file"),
        required=False,
        widget=forms.FileInput({"accept": ".txt,.docx,.html,.htm"}),
    )
    encounter = EncounterField(
        None, label=_("Encounter"), required=False, empty_label=_("No particular encounter")
    )
    category = forms.ChoiceField(
        label=_("Kind of note"),
        required=False,
        choices=[("", _("As its heading says")), *CATEGORIES[Kind.NOTE].items()],
    )
    written_at = forms.DateTimeField(
        label=_("Written at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        help_text=_("Left empty, it is the time that the note gives at its top, if any."),
    )
    is_new = forms.BooleanField(label=_("If it gives no time, I wrote it just now"), required=False)

    def __init__(self, patient: Patient, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["encounter"].queryset = encounters_of(patient)  # type: ignore[attr-defined]

    def clean(self) -> None:
        text, file = self.cleaned_data.get("text"), self.cleaned_data.get("file")
        if text and file:
            self.add_error("file", _("Give the text or a file, not both. Your text is kept."))
        elif file:
            try:
                text = actions.read_note(file.name, file.read(MAX_NOTE + 1))
            except actions.Unreadable as fault:
                self.add_error("file", str(fault))
            # A browser forgets the file, so after an error its words are shown as typed.
            self.data = {**{name: self.data.get(name) for name in self.fields}, "text": text}
            self.cleaned_data["text"] = text
        elif not text and not self.has_error("text") and not self.has_error("file"):
            self.add_error("text", _("Paste the note, or choose a file."))


def add_note(request: SignedInRequest, patient_id: UUID) -> HttpResponse:
    try:
        patient = patient_for(patient_id, Right.ADD, by=request.user)
    except Refusal as refusal:
        refusal.record(request.user)
        context = {"message": refusal, "kept": request.POST.getlist("text")}
        return render(request, "refused.html", context, status=refusal.status)
    if request.method == "POST":
        form = NoteForm(patient, request.POST, request.FILES)
        if form.is_valid() and (done := _save(request, patient, form)):
            return done
    else:
        encounter = asked_for(request, patient) or foremost(list(encounters_of(patient)))
        form = NoteForm(patient, initial={"encounter": encounter, **_usual_for(request.user)})
    audit.record_read(Act.CHART_READ, patient, by=request.user, patient_id=patient.id)
    status = 400 if form.errors else 200
    return render(request, "chart/add_note.html", {"patient": patient, "form": form}, status=status)


def _usual_for(writer: User) -> dict[str, Any]:
    """A nurse's line from the bedside has no heading or date, and a handover needs both."""
    return {} if writer.has_role(Role.DOCTOR) else {"category": "nursing", "is_new": True}


def _save(request: SignedInRequest, patient: Patient, form: NoteForm) -> HttpResponse | None:
    given = form.cleaned_data
    is_of_now = given["is_new"] and not time_of(given["text"], request.user.organisation.zone)
    try:
        note = actions.add_note(
            patient.id,
            given["encounter"].id if given["encounter"] else None,
            text=given["text"],
            category=given["category"],
            written_at=given["written_at"] or (timezone.now() if is_of_now else None),
            by=request.user,
        )
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None
    messages.success(request, _("The note is in the chart."))
    where = {"encounter": note.encounter} if note.encounter else {"period": "all"}
    return redirect(reverse("chart:patient", args=[patient.id], query=where))
