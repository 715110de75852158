import re
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from portal.pharmacy.actions.reviewing import LONGEST_ORDER, LONGEST_REFERENCE, MOST_DRUGS
from portal.pharmacy.given import MOST_ENTRIES, NUMBERS
from portal.pharmacy.models import Move

UNKNOWN = ("", pgettext_lazy("context", "Unknown"))


class Lines(forms.CharField):
    def __init__(self, label: Any, *, rows: int, most: int, **more: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(label=label, widget=widget, max_length=most * LONGEST_ORDER, **more)

    def clean(self, value: Any) -> list[str]:
        lines = re.split(r"[\r\n]+", super().clean(value))
        return [line.strip() for line in lines if line.strip()]


def _number(name: str, label: Any, least: float = 0) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=NUMBERS[name], required=False)


def _yes_or_no(label: Any) -> forms.TypedChoiceField:
    choices = [UNKNOWN, ("yes", _("Yes")), ("no", _("No"))]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce="yes".__eq__, empty_value=None, required=False
    )


class DrugsForm(forms.Form):
    drugs = Lines(
        _("Drugs"),
        rows=7,
        most=MOST_DRUGS,
        help_text=_("One order on each line, with its dose, route and frequency."),
    )
    reference = forms.CharField(
        label=_("Prescription number"), max_length=LONGEST_REFERENCE, required=False
    )
    drugs.widget.attrs["autofocus"] = True


class ContextForm(forms.Form):
    age = _number("age", _("Age in years"))
    sex = forms.ChoiceField(
        label=_("Sex"),
        choices=[UNKNOWN, ("female", _("Female")), ("male", _("Male"))],
        required=False,
    )
    weight_kg = _number("weight_kg", _("Weight in kg"), least=0.2)
    egfr = _number("egfr", _("Recent eGFR"))
    pregnant = _yes_or_no(_("Pregnant"))
    gestation_weeks = _number("gestation_weeks", _("Weeks of gestation"))
    breastfeeding = _yes_or_no(_("Breastfeeding"))
    setting = forms.ChoiceField(
        label=_("Kind of visit"),
        choices=[
            UNKNOWN,
            ("outpatient", _("Outpatient visit")),
            ("emergency", _("Emergency visit")),
            ("inpatient", _("Hospital stay")),
        ],
        required=False,
    )
    no_allergies = forms.BooleanField(label=_("Asked, and no allergy is known"), required=False)
    allergies = Lines(_("Allergies"), rows=2, most=MOST_ENTRIES, required=False)
    diagnoses = Lines(_("Diagnoses"), rows=2, most=MOST_ENTRIES, required=False)
    current = Lines(_("Already taking"), rows=3, most=MOST_DRUGS, required=False)

    def clean(self) -> dict[str, Any]:
        """An empty box is unknown. Only the tick says that there are no allergies."""
        given = self.cleaned_data
        if given.get("allergies") and given.get("no_allergies"):
            self.add_error("no_allergies", _("Allergies are listed too. Remove one or the other."))
        return given | {
            "allergies": given.get("allergies") or ([] if given.get("no_allergies") else None),
            "diagnoses": given.get("diagnoses") or None,
        }


class StepForm(forms.Form):
    move = forms.TypedChoiceField(choices=Move.choices, coerce=Move)
    version = forms.IntegerField(min_value=1)
    reason = forms.CharField(required=False)


class NameForm(forms.Form):
    order = forms.IntegerField()
    suggestion = forms.IntegerField()


class PastForm(forms.Form):
    patient = forms.UUIDField(required=False)
    reference = forms.CharField(max_length=LONGEST_REFERENCE, required=False)
    before = forms.DateTimeField(required=False)


class MonthForm(forms.Form):
    month = forms.DateField(input_formats=["%Y-%m"], required=False)

    def clean_month(self) -> Any:
        if (month := self.cleaned_data["month"]) and not 2000 <= month.year < 3000:
            raise forms.ValidationError(forms.DateField.default_error_messages["invalid"])
        return month


def seen_in(ticked: list[str]) -> dict[UUID, int]:
    """Each box names a review and the version that was on the screen."""
    found = (re.fullmatch(r"([0-9a-f]{32}) ([0-9]{1,6})", each) for each in ticked)
    return {UUID(each[1]): int(each[2]) for each in found if each}
