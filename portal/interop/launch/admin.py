from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from governance import secrets
from governance.approval.forms import VersionForm
from governance.gateway.addresses import tidy
from portal.interop.admin import LinkAdmin
from portal.interop.launch.models import SignedLink, SmartLaunch


class SmartLaunchForm(VersionForm[SmartLaunch]):
    class Meta:
        model = SmartLaunch
        fields = ["slug", "title", "address", "client", "key", "issuer", "staff_issuer", "signs_in"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["key"].widget = forms.Select(choices=secrets.choices())

    def clean_address(self) -> str:
        return tidy(self.cleaned_data["address"], "")


class SignedLinkForm(VersionForm[SignedLink]):
    class Meta:
        model = SignedLink
        fields = ["slug", "title", "issuer", "key", "digest", "signs_in"]


@admin.register(SmartLaunch)
class SmartLaunchAdmin(LinkAdmin[SmartLaunch]):
    form = SmartLaunchForm

    def notes_on(self, request: HttpRequest, item: SmartLaunch) -> list[str]:
        note = _("Give the record system the launch URL %(smart)s and the redirect URI %(back)s")
        named = {n: request.build_absolute_uri(reverse(f"launch:{n}")) for n in ("smart", "back")}
        return [*super().notes_on(request, item), note % named]


@admin.register(SignedLink)
class SignedLinkAdmin(LinkAdmin[SignedLink]):
    form = SignedLinkForm

    def notes_on(self, request: HttpRequest, item: SignedLink) -> list[str]:
        start = request.build_absolute_uri(f"{reverse('launch:link')}?system={item.slug}")
        return [*super().notes_on(request, item), _("Its links begin with %s") % start]
