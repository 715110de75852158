from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from governance import secrets
from governance.access.rights import Right
from governance.access.scoped_admin import actor, may
from governance.approval.admin import ApprovableAdmin
from governance.approval.models import State
from governance.audit.refusals import Refusal
from governance.gateway import presenters
from governance.gateway.classes import OF_JOB, labels_of
from governance.gateway.failures import ModelFailure
from governance.gateway.forms import (
    MAIN,
    MANNER,
    PREFIXES,
    PRICES,
    TEST,
    USE,
    VOICES,
    DataPolicyForm,
    DeploymentForm,
)
from governance.gateway.jobs import SPOKEN, Job
from governance.gateway.models import DataPolicy, Deployment, Probe
from governance.gateway.probe import last_probe, probe
from governance.gateway.purposes import SERVED, purposes_of_models
from governance.gateway.queries import in_order_of_use, lacks_policy, local_model
from governance.gateway.routing import for_tier, with_fallbacks
from governance.gateway.tiers import Tier

WITHOUT = {
    Job.CHAT: _("No model is approved, so drafts hold only what code can write."),
    Job.EMBEDDING: _("No model is approved, so search compares words only."),
    Job.RERANKING: _("No model is approved. Search does not need one."),
    **dict.fromkeys(
        SPOKEN,
        _("No model is approved. Add a server, or run “countersign install-voice” on this one."),
    ),
}
FOR_CHAT_ONLY = [
    *("tier", "structure", "limit_field", "left_out", "reasoning_tokens", "is_stand_in"),
    "cached_price",
]
NOT_FOR_SEARCH = ["concurrency", *PRICES]
NOT_FOR_SPEECH = ["context_tokens", "tokens_per_character"]


@admin.register(Deployment)
class DeploymentAdmin(ApprovableAdmin[Deployment]):
    form = DeploymentForm
    change_form_template = "admin/gateway/deployment.html"
    change_list_template = "admin/gateway/deployments.html"
    list_display = ["title", "number", "state", "job", "place", "base_url"]
    fieldsets = [
        (None, {"fields": [*MAIN, "location"]}),
        (_("Use and limits"), {"classes": ["collapse"], "fields": [*USE]}),
        (_("Voices"), {"classes": ["collapse"], "fields": [*VOICES]}),
        (_("Prices"), {"classes": ["collapse"], "fields": [*PRICES]}),
        (_("More settings"), {"classes": ["collapse"], "fields": [*MANNER, *PREFIXES]}),
    ]

    @admin.display(description=_("Where the model runs"))
    def place(self, deployment: Deployment) -> str:
        return str(_("Outside the hospital") if deployment.is_outside else _("Inside the hospital"))

    def texts_of(self, item: Deployment) -> dict[str, str]:
        """A setting that has no effect on this job is not put before the reviewer."""
        unused = [] if item.job == Job.CHAT else [*FOR_CHAT_ONLY]
        if item.job in SPOKEN:
            unused += NOT_FOR_SPEECH
        elif unused:
            unused += NOT_FOR_SEARCH
            unused += ["tokens_per_character", "timeout_seconds"] if item.is_embedded else []
        return super().texts_of(item) | presenters.texts_of(item) | dict.fromkeys(unused, "")

    def notes_on(self, request: HttpRequest, item: Deployment) -> list[str]:
        notes = super().notes_on(request, item)
        if item.state not in (State.IN_REVIEW, State.APPROVED):
            return notes
        if item.state == State.APPROVED and (trouble := presenters.trouble_of(item)):
            notes.append(trouble)
        if item.key_name and secrets.read(item.key_name) is None:
            notes.append(str(ModelFailure("no_key")))
        if lacks_policy(item):
            note = _("It is outside the hospital, and gets no patient data without a data policy.")
            given = {"deployment": str(item.id), "slug": item.slug}
            query = urlencode(
                given | ({"purposes": SERVED[item.job]} if item.job in SERVED else {})
            )
            address = f"{reverse('admin:gateway_datapolicy_add')}?{query}"
            link = format_html('{} <a href="{}">{}</a>', note, address, _("Write a policy"))
            is_offered = may(request, Right.MANAGE) and not item.policies.exists()
            notes.append(link if is_offered else str(note))
        return notes

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        ours = actor(request).organisation_id
        jobs = [
            {
                "name": job.label,
                "order": [
                    (each, lacks_policy(each), presenters.trouble_of(each)) for each in order
                ],
                "tiers": _routes(order) if job == Job.CHAT and len(order) > 1 else [],
                "without": WITHOUT[job],
                "local": local_model(job),
            }
            for job in Job
            for order in [list(in_order_of_use(ours, job))]
        ]
        return super().changelist_view(request, {"jobs": jobs})

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        if "suited" in request.GET:
            found = last_probe(self.item_or_absent(request, request.GET.get("from")))
            return dict(found.settings) if found else {}
        return super().get_changeform_initial_data(request)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A form is tried here, once Django's transaction is over, and then shown again."""
        response = super().changeform_view(request, *args, **kwargs)
        if not (isinstance(response, TemplateResponse) and (context := response.context_data)):
            return response
        form, saved = context["adminform"].form, context["original"]
        is_tried = TEST in request.POST and isinstance(form, DeploymentForm) and not form.errors
        if is_tried and (found := self._try(request, form.instance)):
            context.update(findings=presenters.findings_of(found, form.instance), is_applied=True)
            form.suit(found.settings)
        elif saved and not is_tried and (last := last_probe(saved)):
            context["findings"] = presenters.findings_of(last, saved)
        return response

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.test_view))
        own = path("<uuid:item_id>/test/", view, name="gateway_deployment_test")
        return [own, *super().get_urls()]

    def test_view(self, request: HttpRequest, item_id: object) -> HttpResponse:
        deployment = self.item_or_absent(request, item_id)
        self._try(request, deployment)
        return redirect(self.url_of(deployment))

    def _try(self, request: HttpRequest, deployment: Deployment) -> Probe | None:
        try:
            found = probe(deployment, by=actor(request))
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return None
        if found.failure:
            messages.error(request, presenters.findings_of(found, deployment).failure)
        elif found.abilities.get("relevance") is False:
            text = _("The model answered in %d ms, but did not prefer the text that fits.")
            messages.warning(request, text % found.milliseconds)
        else:
            messages.success(request, _("The model answered in %d ms.") % found.milliseconds)
        return found


def _routes(order: list[Deployment]) -> list[tuple[object, list[Deployment]]]:
    """For work that every policy covers."""
    usable = [each for each in order if not lacks_policy(each)]
    routes = [(tier.label, with_fallbacks(for_tier(usable, tier))) for tier in Tier]
    return [(label, route) for label, route in routes if route]


@admin.register(DataPolicy)
class DataPolicyAdmin(ApprovableAdmin[DataPolicy]):
    form = DataPolicyForm
    fields = ["slug", "deployment", "purposes", "classes", "basis"]
    list_display = ["slug", "number", "state", "deployment", "written_by", "approver"]
    list_select_related = ["author", "approver", "deployment"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        given = super().get_changeform_initial_data(request)
        for job, purpose in SERVED.items():
            if request.GET.get("purposes") == purpose:
                return given | {"purposes": [purpose], "classes": sorted(OF_JOB[job])}
        return given

    def texts_of(self, item: DataPolicy) -> dict[str, str]:
        titles = purposes_of_models(item.organisation_id)
        return super().texts_of(item) | {
            "deployment": item.deployment.recipient,
            "purposes": "\n".join(titles.get(slug, slug) for slug in item.purposes),
            "classes": "\n".join(labels_of(item.classes)),
        }
