from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from governance import secrets
from governance.access.listing import Newest
from governance.access.scoped_admin import ScopedAdmin, actor
from governance.approval.forms import VersionForm
from governance.gateway.addresses import tidy
from portal.interop.admin import ByLink, LinkAdmin
from portal.interop.fhir.forms import ENDPOINT_FIELDS, EndpointForm
from portal.interop.outbox import actions
from portal.interop.outbox.models import Destination, Letter, Webhook


class DestinationForm(EndpointForm[Destination]):
    class Meta:
        model = Destination
        fields = [
            *("slug", "title", *ENDPOINT_FIELDS),
            *("takes_signed", "takes_unsigned", "takes_decisions", "issuer", "staff_issuer"),
        ]


class WebhookForm(VersionForm[Webhook]):
    class Meta:
        model = Webhook
        fields = ["slug", "title", "address", "key", "old_key", "takes_runs", "takes_tasks"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in ("key", "old_key"):
            self.fields[field].widget = forms.Select(choices=secrets.choices())

    def clean_address(self) -> str:
        """A last slash stays, since a redirect is not followed."""
        typed: str = self.cleaned_data["address"]
        return tidy(typed, "") + "/" * typed.endswith("/")


@admin.register(Destination)
class DestinationAdmin(LinkAdmin[Destination]):
    form = DestinationForm

    def notes_on(self, request: HttpRequest, item: Destination) -> list[str]:
        keys = item.public_keys()
        return super().notes_on(request, item) + [f"JWKS: {keys}"] * bool(keys)


@admin.register(Webhook)
class WebhookAdmin(LinkAdmin[Webhook]):
    form = WebhookForm


@admin.register(Letter)
class LetterAdmin(ScopedAdmin[Letter]):
    organisation_field = "line__organisation"
    list_display: Any = ["id", "kind", "line", "state", "why", "attempts", "posted_at"]
    list_filter = ["state", "kind", ByLink]
    list_select_related = ["line"]
    readonly_fields = ("key", *list_display[1:], "arrived_at", "location")
    fields = readonly_fields
    actions = ["send_selected", "discard_selected"]
    show_full_result_count = False
    paginator = Newest
    change_list_template = "admin/interop/outgoing.html"

    def response_action(
        self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any
    ) -> Any:
        """“Select all” takes those that it counted."""
        listed = queryset.filter(id__in=queryset.values("id")[: Newest.most])
        return super().response_action(request, listed, *args, **kwargs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Letter | None = None) -> bool:
        return False

    @admin.action(description=_("Send the selected messages again"), permissions=["view"])
    def send_selected(self, request: HttpRequest, chosen: QuerySet[Letter]) -> None:
        count = actions.send_again(chosen, by=actor(request))
        self.message_user(request, _("Given to a worker: %d.") % count, messages.SUCCESS)

    @admin.action(description=_("Discard the selected messages"), permissions=["view"])
    def discard_selected(self, request: HttpRequest, chosen: QuerySet[Letter]) -> None:
        count = actions.discard(chosen, by=actor(request))
        self.message_user(request, _("Discarded: %d.") % count, messages.SUCCESS)
