from typing import Any

from django import forms

from governance import secrets
from governance.approval.forms import VersionForm
from governance.approval.queries import A
from governance.gateway.addresses import tidy

ENDPOINT_FIELDS = ["address", "authentication", "client", "key", "token_address", "scope"]


class EndpointForm(VersionForm[A]):
    """For any link that is an `Endpoint`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["key"].widget = forms.Select(choices=secrets.choices())

    def clean_address(self) -> str:
        return tidy(self.cleaned_data["address"], "").removesuffix("/metadata")

    def clean_token_address(self) -> str:
        """A last slash stays: the address is also the audience of a SMART assertion."""
        typed: str = self.cleaned_data["token_address"]
        return typed and tidy(typed, "") + "/" * typed.endswith("/")
