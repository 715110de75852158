"""Narrowing the trail and the changes. A filter that cannot be read is an error, never ignored."""

from collections import defaultdict
from datetime import date, datetime, time
from typing import Any
from unicodedata import normalize

from django import forms
from django.db.models import Q
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from governance.access.rights import Right, patients_open_to, require
from governance.accounts.models import User
from governance.audit.models import Act, Event
from governance.gateway.models import Deployment
from governance.subjects.models import Patient
from portal.chart.pages.search import matching
from portal.compliance.histories import tracked
from portal.compliance.paging import Selection
from portal.compliance.tabs import TABS

MOST_CHOICES = 20
DAYS = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%Y年%m月%d日"]


def _day(label: StrOrPromise) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget, input_formats=DAYS)


def _hour() -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"})
    return forms.TimeField(label=_("Time of day"), required=False, widget=widget)


def _chosen(model: Any) -> "forms.ModelChoiceField[Any]":
    return forms.ModelChoiceField(model.objects.none(), required=False, widget=forms.HiddenInput)


class Narrowing(forms.Form):
    """By person and by time. A typed name that fits several offers them in `choices`."""

    person = forms.CharField(label=_("Person's name or account"), required=False, max_length=100)
    actor = _chosen(User)
    since, since_time = _day(_("From")), _hour()
    until, until_time = _day(_("To")), _hour()

    def __init__(self, data: Any, *, by: User) -> None:
        require(by, Right.AUDIT)
        super().__init__(data, label_suffix="")
        self.by = by
        self.choices: dict[str, list[Any]] = {}
        self.offer("actor", by.organisation.people.order_by("username"))

    def offer(self, name: str, rows: Any) -> None:
        if name in self.fields:
            self.fields[name].queryset = rows  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        """Times are the organisation's, and both ends count."""
        asked = self.cleaned_data
        if typed := normalize("NFKC", asked.get("person", "")):
            people = self.by.organisation.people.order_by("username")
            alike = people.filter(Q(username__icontains=typed) | Q(name__icontains=typed))
            self._choose("person", "actor", people.filter(username=typed) or alike)
        asked["since"], asked["until"] = self._end("since", time.min), self._end("until", time.max)
        if asked["since"] and asked["until"] and asked["since"] > asked["until"]:
            self.add_error("until", _("The end is before the start."))
        return asked

    def _choose(self, typed: str, chosen: str, found: Any) -> None:
        match list(found[: MOST_CHOICES + 1]):
            case [only]:
                self.cleaned_data[chosen] = only
            case []:
                self.add_error(typed, _("Nobody matches this."))
            case several if len(several) > MOST_CHOICES:
                self.add_error(typed, _("Too many match this. Type more of it."))
            case several:
                self.choices[chosen] = several
                self.add_error(typed, _("Several match this. Choose one below."))

    def _end(self, name: str, edge: time) -> datetime | None:
        day: date | None = self.cleaned_data.get(name)
        if (hour := self.cleaned_data.pop(f"{name}_time", None)) is not None:
            edge = edge.replace(hour=hour.hour, minute=hour.minute)
            if day is None:
                self.add_error(name, _("Give the day too."))
        return datetime.combine(day, edge, self.by.organisation.zone) if day else None


class TrailForm(Narrowing):
    patient = forms.CharField(
        label=_("Patient's name or record number"), required=False, max_length=100
    )
    about = _chosen(Patient)
    act = forms.ChoiceField(
        label=_("Act"), required=False, choices=[("", _("Any act")), *Act.choices]
    )
    deployment = forms.ChoiceField(label=_("Model"), required=False)
    tab = forms.ChoiceField(
        required=False, choices=[(name, name) for name in TABS], widget=forms.HiddenInput
    )
    before = _chosen(Event)
    field_order = ["patient", "person", "act", "deployment"]

    def __init__(self, data: Any, *, by: User) -> None:
        super().__init__(data, by=by)
        self.offer("about", patients_open_to(by, Right.AUDIT))
        self.offer("before", Event.objects.filter(organisation=by.organisation_id))
        ever = Deployment.objects.filter(organisation=by.organisation_id).order_by("slug", "number")
        if isinstance(field := self.fields.get("deployment"), forms.ChoiceField):
            field.choices = [("", _("Any model")), *dict(ever.values_list("slug", "title")).items()]

    def clean(self) -> dict[str, Any]:
        if typed := self.cleaned_data.get("patient"):
            ours = patients_open_to(self.by, Right.AUDIT).order_by("name", "record_number")
            found = ours.filter(record_number=typed) or matching(ours, typed)
            charts = {patient.chart_id for patient in found[: 2 * MOST_CHOICES]}
            self._choose("patient", "about", ours.filter(id__in=charts))
        return super().clean()

    @property
    def selection(self) -> Selection:
        asked: dict[str, Any] = defaultdict(str, self.cleaned_data)
        acts = TABS[asked["tab"]][1] if asked["tab"] else Act.values
        return Selection(
            organisation_id=self.by.organisation_id,
            acts=[asked["act"]] if asked["act"] else acts,
            patient_id=asked["about"].id if asked["about"] else None,
            actor_id=asked["actor"].id if asked["actor"] else None,
            deployment=asked["deployment"],
            since=asked["since"],
            until=asked["until"],
        )

    @property
    def on_record(self) -> dict[str, Any]:
        """What was asked for, as an event tells it: never the name that was typed."""
        asked = self.cleaned_data
        about, actor = asked.get("about"), asked.get("actor")
        told = {
            "person": actor and actor.username,
            "of_act": asked.get("act"),
            "tab": asked.get("tab"),
            "model": asked.get("deployment"),
            "since": asked.get("since") and asked["since"].isoformat(" ", "minutes"),
            "until": asked.get("until") and asked["until"].isoformat(" ", "minutes"),
        }
        return {"patient_id": about and about.id} | {k: v for k, v in told.items() if v}


class ViewersForm(TrailForm):
    person = actor = act = deployment = tab = before = None  # type: ignore[assignment]


def _kinds() -> list[tuple[str, StrOrPromise]]:
    named = [(label, capfirst(m._meta.verbose_name) or label) for label, m in tracked().items()]
    return [("", _("Everything")), *named]


class ChangesForm(Narrowing):
    kind = forms.ChoiceField(label=_("What was changed"), required=False, choices=_kinds)
    target = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)
    before = forms.DateTimeField(required=False, widget=forms.HiddenInput)
    field_order = ["kind"]
