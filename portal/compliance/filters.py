"""Narrowing the audit trail."""

from datetime import date, datetime, time
from typing import Any

import django_filters as filters
from django import forms
from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from governance.access.rights import Right, patients_open_to
from governance.accounts.models import User
from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from portal.chart.pages.search import matching
from portal.compliance.changes import tracked
from portal.compliance.tabs import TABS


class DayInput(forms.DateInput):
    input_type = "date"


class EventFilter(filters.FilterSet):  # type: ignore[misc]
    act = filters.ChoiceFilter(label=_("Act"), choices=Act.choices, empty_label=_("Any act"))
    actor = filters.ModelChoiceFilter(
        label=_("Person"), empty_label=_("Anyone"), queryset=User.objects.none()
    )
    patient = filters.CharFilter(
        label=_("Patient's name or record number"), method="by_patient", max_length=100
    )
    since = filters.DateFilter(label=_("From"), method="by_day", widget=DayInput)
    until = filters.DateFilter(label=_("To"), method="by_day", widget=DayInput)
    tab = filters.ChoiceFilter(
        choices=[(name, name) for name in TABS], method="by_tab", widget=forms.HiddenInput
    )
    about = filters.ModelChoiceFilter(
        "patient", queryset=Patient.objects.none(), widget=forms.HiddenInput
    )
    # A page ends at an id, not at an offset, so that the last costs no more than the first.
    before = filters.NumberFilter(
        "id", "lt", min_value=0, decimal_places=0, max_digits=18, widget=forms.HiddenInput
    )

    def __init__(self, data: Any, events: QuerySet[Event], *, by: User) -> None:
        super().__init__(data, events)
        self.by = by
        self.filters["actor"].queryset = by.organisation.people.order_by("username")
        self.filters["about"].queryset = patients_open_to(by, Right.AUDIT)

    def by_tab(self, events: QuerySet[Event], name: str, tab: str) -> QuerySet[Event]:
        return events.filter(act__in=TABS[tab][1])

    def by_patient(self, events: QuerySet[Event], name: str, typed: str) -> QuerySet[Event]:
        return events.filter(patient__in=matching(patients_open_to(self.by, Right.AUDIT), typed))

    def by_day(self, events: QuerySet[Event], name: str, day: date) -> QuerySet[Event]:
        """Days are the organisation's, and both ends count."""
        zone = self.by.organisation.zone
        if name == "since":
            return events.filter(at__gte=datetime.combine(day, time.min, zone))
        return events.filter(at__lte=datetime.combine(day, time.max, zone))


def _kinds() -> list[tuple[str, StrOrPromise]]:
    named = [(label, capfirst(m._meta.verbose_name) or label) for label, m in tracked().items()]
    return [("", _("Everything")), *named]


class ChangesForm(forms.Form):
    kind = forms.ChoiceField(label=_("What was changed"), required=False, choices=_kinds)
    target = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)
    before = forms.DateTimeField(required=False, widget=forms.HiddenInput)
