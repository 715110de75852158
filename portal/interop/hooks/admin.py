from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from governance.approval.forms import VersionForm
from governance.gateway.addresses import tidy
from portal.interop.admin import LinkAdmin
from portal.interop.hooks.models import Caller


class CallerForm(VersionForm[Caller]):
    class Meta:
        model = Caller
        fields = [
            *("slug", "title", "token_issuer", "tenant", "public_keys", "language"),
            *("address", "issuer", "staff_issuer"),
        ]

    def clean_address(self) -> str:
        return tidy(self.cleaned_data["address"], "")

    def clean_public_keys(self) -> str:
        """Here and not among the blockers, so that not even a draft keeps a private key."""
        from portal.interop.launch.keys import public_keys

        if not public_keys(text := self.cleaned_data["public_keys"]):
            raise forms.ValidationError(
                _("Give only public keys: EC, or RSA of at least 2048 bits. Never a private key.")
            )
        return str(text)


@admin.register(Caller)
class CallerAdmin(LinkAdmin[Caller]):
    form = CallerForm

    def notes_on(self, request: HttpRequest, item: Caller) -> list[str]:
        address = request.build_absolute_uri(reverse("hooks:discovery"))
        return [*super().notes_on(request, item), _("The services are listed at %s") % address]
