from itertools import groupby
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from governance.access import queries
from governance.access.actions.passes import LONGEST_REASON
from governance.access.models import CareTeam
from governance.accounts.models import Role, User
from governance.subjects.models import Patient

CONSULTATION_DAYS = (1, 2, 3, 7, 14)
NAMED_DAYS = (1, 7, 30, 90, 365)


def reason_field(help_text: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(
        label=_("Reason"), max_length=LONGEST_REASON, widget=widget, help_text=help_text
    )


class EmergencyForm(forms.Form):
    record_number = forms.CharField(label=_("Record number"), max_length=100)
    name = forms.CharField(label=_("The patient's full name"), max_length=200)
    reason = reason_field(_("What is happening, and why it cannot wait for the care team."))


class PassForm(forms.Form):
    """An invitation to a consultation or, for a restricted chart, a named grant."""

    holder = forms.ChoiceField(label=_("For whom"))
    days = forms.TypedChoiceField(label=_("For how long"), coerce=int)
    reason = reason_field(_("Everyone who may open this chart can read it."))

    def __init__(self, data: Any, *, patient: Patient, by: User) -> None:
        super().__init__(data, initial={"days": 30 if patient.is_restricted else 2})
        is_named = patient.is_restricted
        people = list((queries.nameable_by if is_named else queries.clinicians_beside)(by))
        teams = [] if is_named else list(queries.teams_beside(by))
        holders: list[User | CareTeam] = [*people, *teams]
        self.holders = {_key(each): each for each in holders}
        groups = [
            (str(department or _("No department")), [(_key(p), _described(p)) for p in members])
            for department, members in groupby(people, lambda person: person.department)
        ]
        groups += [(str(_("Care teams")), [(_key(t), t.name) for t in teams])] if teams else []
        fields: Any = self.fields
        fields["holder"].choices = [("", "—"), *groups]
        fields["days"].choices = [
            (days, ngettext("%d day", "%d days", days) % days)
            for days in (NAMED_DAYS if is_named else CONSULTATION_DAYS)
        ]

    def clean_holder(self) -> User | CareTeam:
        return self.holders[self.cleaned_data["holder"]]


def _key(holder: User | CareTeam) -> str:
    return f"{holder._meta.model_name}-{holder.id}"


def _described(person: User) -> str:
    roles = " · ".join(str(role.label) for role in Role if role in person.roles)
    return f"{person} ({person.username}) · {roles}"
