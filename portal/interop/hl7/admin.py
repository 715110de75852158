from django import forms
from django.contrib import admin

from governance.approval.forms import VersionForm
from portal.interop.admin import LinkAdmin
from portal.interop.hl7.models import Sender


class SenderForm(VersionForm[Sender]):
    class Meta:
        model = Sender
        fields = [
            *("slug", "title", "issuer", "port", "addresses"),
            *("uses_tls", "authorities", "encoding", "takes_tests"),
        ]
        widgets = {"addresses": forms.Textarea({"rows": 3})}


@admin.register(Sender)
class SenderAdmin(LinkAdmin[Sender]):
    form = SenderForm
    list_display = [*LinkAdmin.list_display[:3], "port", *LinkAdmin.list_display[3:]]
