"""Servers and plug-ins as information staff fill them in."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

import httpx
import jmespath
from django import forms
from django.utils.translation import gettext_lazy as _

from agents.tools import supplied
from agents.tools.mapping import folded
from agents.tools.models import PlugIn, ToolServer
from agents.tools.models.plug_ins import PATHS
from agents.tools.rows import ArgumentsField
from governance import secrets
from governance.approval.forms import VersionForm
from governance.gateway import addresses
from governance.gateway.purposes import LIBRARY, purposes_of
from knowledge.facts import Status

TRY = "_try"  # The name of the button that tries a form without saving it.


class ServerForm(VersionForm[ToolServer]):
    key_name = forms.ChoiceField(label=_("API key"), required=False)
    purposes = forms.MultipleChoiceField(
        label=_("Purposes"), required=False, widget=forms.CheckboxSelectMultiple
    )
    classes = forms.MultipleChoiceField(
        label=_("Data classes"),
        choices=supplied.Supplied.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = ToolServer
        fields = [
            "slug",
            "protocol",
            "address",
            "key_name",
            "key_header",
            "is_outside",
            "purposes",
            "classes",
            "gets_real_numbers",
            "basis",
        ]
        help_texts = {
            "address": _("For example, http://10.0.0.7:8000/mcp or http://10.0.0.8/lis/api."),
            "key_header": _("Such as X-API-Key. If empty, the key is sent as a bearer token."),
            "is_outside": _(
                "A relay on your network that passes requests on to a vendor is outside."
            ),
            "gets_real_numbers": _("Only for a system that looks patients up by their numbers."),
            "basis": _("The contract or the decision that allows this."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["key_name"].choices = secrets.choices(self.instance.key_name)
        fields["key_name"].help_text = _("Keys stay on the server, and are added as for models.")
        purposes = purposes_of(self.by.organisation_id)
        fields["purposes"].choices = [each for each in purposes.items() if each[0] != LIBRARY]
        fields["basis"].widget.attrs["rows"] = 2

    def clean_address(self) -> str:
        typed = unicodedata.normalize("NFKC", self.cleaned_data["address"])
        address = addresses.tidy(typed)
        try:
            httpx.URL(address)
        except httpx.InvalidURL:
            raise forms.ValidationError(_("No machine of this name was found.")) from None
        return address if typed.rstrip("/ ").endswith("/v1") else address.removesuffix("/v1")


class PlugInForm(VersionForm[PlugIn]):
    """What the server says of the tool is not typed: see `actions.start`."""

    arguments = ArgumentsField(
        label=_("Arguments"),
        required=False,
        help_text=_("In a body, a name such as filter.patient makes an object."),
    )
    statuses = forms.CharField(
        label=_("What each status means"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
    )

    class Meta:
        model = PlugIn
        fields = [
            "title_zh",
            "title_en",
            "arguments",
            "topic",
            *(f"{name}_path" for name in PATHS),
            "patient_is",
            "statuses",
            "timeout_seconds",
        ]
        help_texts = {
            "list_path": _("Such as data.results, or @ for the whole reply."),
            "more_path": _(
                "Such as next, or total > length(results). If empty, the usual signs are looked "
                "for. An address is followed; otherwise the draft shows a gap."
            ),
            "patient_path": _(
                "In each entry, or once in the reply. A reply about anyone else is refused."
            ),
            "id_path": _("If empty, an entry is known by its name and time."),
            "version_path": _("If empty, a hash of its content is shown."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name_path"].required = TRY not in self.data  # A trial shows where it is.
        meanings = self.instance.statuses.items()
        self.initial["statuses"] = "\n".join(f"{word} = {meaning}" for word, meaning in meanings)
        self.fields["statuses"].help_text = _(
            "One to a line, such as F = done. The meanings are: %s."
        ) % ", ".join(Status)

    def is_valid(self) -> bool:
        return super().is_valid() and TRY not in self.data

    def clean_statuses(self) -> dict[str, str]:
        meanings = {}
        for line in filter(str.strip, self.cleaned_data["statuses"].splitlines()):
            found = re.fullmatch(r"(.+?)\s*[=:]\s*(\w+)", folded(line))
            if not found or found[2] not in list(Status) or found[1] in meanings:
                message = _("“%s” does not give one status one of the meanings listed.")
                raise forms.ValidationError(message % line)
            meanings[found[1]] = found[2]
        return meanings

    def clean(self) -> dict[str, Any]:
        entered = self.cleaned_data = super().clean()
        for name in (f"{each}_path" for each in PATHS if entered.get(f"{each}_path")):
            try:
                jmespath.compile(entered[name])
            except (ValueError, RecursionError):
                message = _('This is not JMESPath. Put a name in Chinese in quotes: "结果".')
                self.add_error(name, message)
        return entered


class MadeUpForm(forms.Form):
    """A test patient's identifiers, in place of those that a grant would supply."""

    prefix = "made_up"
    use_required_attribute = False

    def __init__(self, *args: Any, wanted: Collection[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for each in (each for each in supplied.IDENTIFIERS if each in wanted):
            self.fields[each.value] = forms.CharField(
                label=each.label, max_length=250, required=False
            )
