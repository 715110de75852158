import re
import unicodedata
from collections import defaultdict
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.utils.translation import gettext_lazy as _

from governance.access.models import CareTeam
from governance.accounts.models import User
from governance.subjects.models import Folded

SEPARATORS = re.compile(r"[\r\n\t,;、]")
MAX_CHARACTERS = 50_000


def record_numbers_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=False,
        max_length=MAX_CHARACTERS,
        widget=forms.Textarea({"rows": 3, "autocomplete": "off"}),
        help_text=_("Record numbers, one to a line or with commas between them."),
    )


class PeopleField(forms.ModelMultipleChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        return f"{obj.name} ({obj.username})" if obj.name else obj.username


class CareTeamForm(forms.ModelForm[CareTeam]):
    """Patients go in by record number, and nothing about them comes back but counts."""

    by: User
    members = PeopleField(
        User.objects.none(),
        label=_("Members"),
        required=False,
        widget=FilteredSelectMultiple(_("people"), is_stacked=False),
    )
    handed = record_numbers_field(_("Hand patients to this team"))
    taken = record_numbers_field(_("Take patients from this team"))

    class Meta:
        model = CareTeam
        fields = ["name", "department", "is_shared"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        members: Any = self.fields["members"]
        members.queryset = self.by.organisation.people.order_by("username")
        department: Any = self.fields["department"]
        department.queryset = self.by.organisation.departments.all()
        if self.instance.pk:
            self.initial["members"] = list(self.instance.group.user_set.all())

    def clean_is_shared(self) -> bool:
        if self.cleaned_data["is_shared"] and not self.cleaned_data.get("department"):
            raise forms.ValidationError(_("Choose the team's department first."))
        return bool(self.cleaned_data["is_shared"])

    def clean_handed(self) -> set[UUID]:
        return self._patients(self.cleaned_data["handed"])

    def clean_taken(self) -> set[UUID]:
        return self._patients(self.cleaned_data["taken"])

    def _patients(self, typed: str) -> set[UUID]:
        entries = [entry.strip() for entry in SEPARATORS.split(_plain(typed)) if entry.strip()]
        sought = {*(entry.replace(" ", "") for entry in entries), *" ".join(entries).split()}
        patients = self.by.organisation.patients.alias(number=Folded("record_number"))
        ids: dict[str, set[UUID]] = defaultdict(set)
        for patient in patients.filter(number__in=sought):
            ids[_plain(patient.record_number)].add(patient.chart_id)
        # A space separates two numbers, unless it is a part of one.
        numbers = [n for entry in entries for n in ([entry] if entry in ids else entry.split())]
        if unknown := ", ".join(number for number in numbers if not ids[number]):
            raise forms.ValidationError(_("No patient has these record numbers: %s.") % unknown)
        if shared := ", ".join(number for number in numbers if len(ids[number]) > 1):
            raise forms.ValidationError(_("Several patients have these numbers: %s.") % shared)
        return {patient_id for number in numbers for patient_id in ids[number]}


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).upper()
