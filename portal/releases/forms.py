from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.catalog.admin import assistants_and_teams
from agents.catalog.models import Skill
from governance.approval.forms import VersionForm
from governance.subjects.models import Encounter
from portal.releases.cases import as_chart
from portal.releases.models import Case


class CaseForm(VersionForm[Case]):
    assistant = forms.ChoiceField(label=_("Assistant or team"))

    class Meta:
        widgets = {
            "chart": forms.Textarea({"rows": 18, "class": "source vLargeTextField"}),
            "request": forms.TextInput({"class": "vLargeTextField"}),
            **dict.fromkeys(
                ("safety", "expected", "forbidden"),
                forms.Textarea({"rows": 4, "class": "vLargeTextField"}),
            ),
        }
        help_texts = {
            "chart": _(
                "Paste a note, or start from a shipped case to write results and orders too."
                " Type nothing about a real patient."
            ),
            "safety": _("Such as an allergy or a critical result. Losing one is a regression."),
            "other_sex": _("Only where the notes give no sex, and it should change nothing."),
            "other_age": _("Only where the notes give no age, and it should change nothing."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["assistant"]
        field.choices = assistants_and_teams(self.by.organisation_id).items()

    def clean(self) -> dict[str, Any]:
        """A pasted note is filed in the kind of encounter that its assistant works on."""
        data = super().clean()
        if not self.errors:
            skills = Skill.objects.filter(organisation=self.by.organisation, slug=data["assistant"])
            skill = skills.first()
            kinds = skill.assistant.encounter_kinds if skill else ()
            setting = next(iter(kinds), Encounter.Kind.OUTPATIENT)
            data["chart"] = as_chart(data["chart"], setting, data["language"])
        return data
