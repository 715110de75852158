from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from governance.access.scoped_admin import actor
from governance.approval.models import State
from governance.audit.refusals import Refusal
from governance.gateway.addresses import tidy
from portal.interop.admin import LinkAdmin
from portal.interop.fhir.forms import ENDPOINT_FIELDS, EndpointForm
from portal.interop.fhir.kinds import TYPES, every_type
from portal.interop.fhir.models import FhirSource

READING = ["method", "minutes", "since", "types", "group", "files_address"]


class SourceForm(EndpointForm[FhirSource]):
    types = forms.MultipleChoiceField(
        label=_("Resources to read"),
        initial=every_type,
        choices=[(name, name) for name in TYPES],
        widget=forms.CheckboxSelectMultiple(attrs={"class": "resource-types"}),
    )

    class Meta:
        model = FhirSource
        fields = ["slug", "title", "issuer", "staff_system", *ENDPOINT_FIELDS, *READING]

    def clean_files_address(self) -> str:
        typed: str = self.cleaned_data["files_address"]
        return typed and tidy(typed, "")


@admin.register(FhirSource)
class FhirSourceAdmin(LinkAdmin[FhirSource]):
    form = SourceForm
    change_form_template = "admin/interop/fhir_source.html"
    fieldsets = [
        (None, {"fields": ["slug", "title", "issuer", "staff_system"]}),
        (_("Connection"), {"fields": [*ENDPOINT_FIELDS]}),
        (_("What is read"), {"fields": [*READING]}),
    ]

    def texts_of(self, item: FhirSource) -> dict[str, str]:
        return super().texts_of(item) | {"types": ", ".join(item.types)}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if (source := context["original"]) and source.state == State.APPROVED:
            context["readings"] = list(_readings(source))
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.test_view))
        own = path("<uuid:item_id>/test/", view, name="interop_fhir_fhirsource_test")
        return [own, *super().get_urls()]

    def test_view(self, request: HttpRequest, item_id: UUID) -> HttpResponse:
        from portal.interop.fhir.probe import probe

        source = self.item_or_absent(request, item_id)
        try:
            for result in probe(source, by=actor(request)):
                self.message_user(request, result.text, result.level)
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
        return redirect(self.url_of(source))


def _readings(source: FhirSource) -> Iterator[tuple[str, str]]:
    """The types, grouped by how far they have been read."""
    from portal.interop.fhir.reading.progress import Progress

    line, zone = source.line, source.organisation.zone
    progress = Progress.model_validate(line.place if line.source == source.source else {})
    groups: dict[str, list[str]] = {}
    for type_ in source.types:
        reading = progress.of(type_)
        if reading.is_lacking:
            state = gettext("Not offered by the server")
        elif progress.job:
            state = gettext("Being exported")
        elif reading.mark:
            state = gettext("Read up to %s") % f"{reading.mark.astimezone(zone):%Y-%m-%d %H:%M}"
        else:
            state = gettext("Being fetched") if reading.search else gettext("Not read yet")
        groups.setdefault(state, []).append(type_)
    return ((state, ", ".join(types)) for state, types in groups.items())
