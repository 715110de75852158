"""Setting a view up, in two steps: where it is, and then what its columns hold. No row is read."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from governance import secrets
from governance.approval.forms import VersionForm
from governance.approval.keys import new_addresses
from governance.audit.refusals import Refusal
from portal.chart.tables.forms import LayoutForm
from portal.chart.tables.layouts import Layout, Subject
from portal.interop.models import LinkFault
from portal.interop.views import actions
from portal.interop.views.models import View
from portal.interop.views.parts import OF, Holds, Part

WHERE = ["slug", "title", "address", "key", "relation", "holds", "issuer", "minutes"]
WHEN = ["changed", "row_key", "overlap", "since"]


class ColumnsForm(LayoutForm):
    """A mapping's own issuer is not asked for, as the link has one."""

    prefix = "columns"

    def __init__(self, view: View, data: Any) -> None:
        layout = Layout.from_json(view.mapping) if view.mapping else view.layout
        super().__init__(view.headers, layout, data)
        self.fields["issuer"].disabled = True

    def settings(self) -> list[forms.BoundField]:
        return [each for each in super().settings() if not each.field.disabled]


class ViewForm(VersionForm[View]):
    class Meta:
        model = View
        fields = [*WHERE, *WHEN]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        view = self.instance
        self.fields["key"].widget = forms.Select(choices=[(name, name) for name in secrets.names()])
        self.columns: ColumnsForm | None = None
        self.parts = forms.Form(self.data or None, initial=view.parts, prefix="part")
        self.has_new_headers = self.is_unread = False
        self.is_shown = bool(view.headers)  # Whether the page has the second step.
        if self.is_shown:
            self.fields["holds"].disabled = True
            self._offer(view.headers)

    @property
    def is_submitted(self) -> bool:
        """Never with columns that its author has not seen."""
        return super().is_submitted and self.is_shown and not self.has_new_headers

    def clean_address(self) -> str:
        from portal.interop.views.addresses import url_of

        try:
            return url_of(self.cleaned_data["address"]).render_as_string()
        except LinkFault as fault:
            raise forms.ValidationError(str(fault)) from None

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if self.is_shown:
            self._take_columns()
        # A view that moves must be able to reach a reviewer, so it keeps the columns that it had.
        self.is_unread = self.is_shown and not self.errors and bool(new_addresses(self.instance))
        if not (self.errors or self.is_unread):
            try:
                self.has_new_headers = actions.read_headers(self.instance, by=self.by)
            except (LinkFault, Refusal) as fault:
                self.add_error(None, str(fault))

    def _offer(self, headers: list[str]) -> None:
        choices = [(header, header) for header in headers]
        changed, row_key = self.fields["changed"], self.fields["row_key"]
        changed.widget = forms.Select(choices=[("", "—"), *choices])
        self.fields["row_key"] = forms.MultipleChoiceField(
            choices=choices, required=False, label=row_key.label, help_text=row_key.help_text
        )
        if self.instance.holds == Holds.CHARTS:
            self.columns = ColumnsForm(self.instance, self.data or None)
        is_of_stays = self.columns and self.columns["subject"].value() == Subject.ENCOUNTERS
        for part in OF[self.instance.holds] if is_of_stays or not self.columns else ():
            self.parts.fields[part] = forms.ChoiceField(
                choices=[("", "—"), *choices], required=False, label=Part(part).label
            )

    def _take_columns(self) -> None:
        if not (self.parts.is_valid() and (not self.columns or self.columns.is_valid())):
            self.add_error(None, _("Correct the fields that are marked below."))
            return
        self.instance.parts = {str(p): h for p, h in self.parts.cleaned_data.items() if h}
        self.instance.mapping = self.columns and self.columns.layout().as_json()
