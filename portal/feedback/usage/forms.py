from datetime import date, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.catalog.models import Skill
from governance.accounts.languages import active_language
from governance.accounts.models import Organisation
from governance.approval.models import State
from governance.gateway.jobs import Job
from governance.gateway.models import Deployment
from knowledge.text.folding import narrow

USUAL_DAYS = 30
MOST_DAYS = 731
AXES = {
    "time": _("Over time"),
    "assistant": _("By assistant"),
    "skill": _("By skill version"),
    "deployment": _("By deployment"),
}
SPELLINGS = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%Y%m%d"]
ALL = ("", _("All"))


class DayField(forms.DateField):
    input_formats = SPELLINGS
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def to_python(self, value: Any) -> date | None:
        day: date | None = super().to_python(narrow(value or ""))
        if day and not 2000 <= day.year <= 2999:
            raise forms.ValidationError(self.error_messages["invalid"])
        return day


class Choice(forms.Form):
    """Its choices come from what has been approved, never from the runs."""

    since = DayField(label=_("From"))
    until = DayField(label=_("To"))
    assistant = forms.ChoiceField(label=_("Assistant"), required=False)
    skill = forms.ChoiceField(label=_("Skill version"), required=False)
    deployment = forms.ChoiceField(label=_("Deployment"), required=False)
    by = forms.ChoiceField(choices=AXES, widget=forms.HiddenInput)

    def __init__(self, query: QueryDict, organisation: Organisation) -> None:
        self.today = timezone.localdate(timezone=organisation.zone)
        usual = {
            "since": str(self.start_of_last(USUAL_DAYS)),
            "until": str(self.today),
            "by": "time",
        }
        super().__init__(usual | {name: value for name, value in query.dict().items() if value})
        ours = {"organisation": organisation, "state__in": (State.APPROVED, State.RETIRED)}
        skills = Skill.objects.filter(**ours).order_by("slug", "number")
        rows = list(skills.values_list("id", "slug", "number", "definition__title"))
        deployments = Deployment.objects.filter(job=Job.CHAT, **ours).order_by("slug", "number")
        self.names: dict[str, dict[str, str]] = {
            "assistant": {slug: title[active_language()] for _id, slug, _n, title in rows},
            "skill": {str(id_): f"{t[active_language()]} v{n}" for id_, _slug, n, t in rows},
            "deployment": {str(each.id): str(each) for each in deployments},
        }
        for name, names in self.names.items():
            field: Any = self.fields[name]
            field.choices = [ALL, *names.items()]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and not 0 <= (until - since).days < MOST_DAYS:
            message = gettext("Choose a period of 1 to %d days, with its first day first.")
            raise forms.ValidationError(message % MOST_DAYS)

    def start_of_last(self, days: int) -> date:
        return self.today - timedelta(days - 1)
