"""What every link's admin shows of its health; and the messages that wait."""

from typing import Any, TypeVar
from uuid import UUID

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from governance.access.rights import Right
from governance.access.scoped_admin import ScopedAdmin, actor, may
from governance.approval.admin import ApprovableAdmin
from governance.approval.models import State
from governance.audit.refusals import Absent, Refusal
from portal.interop import actions, health
from portal.interop.models import Line, Link, Parked, Polled
from portal.interop.models.lines import LINK

L = TypeVar("L", bound=Link)


class LinkAdmin(ApprovableAdmin[L]):
    change_form_template = "admin/interop/link.html"
    list_display: Any = ["slug", "number", "title", "state", "working", "written_by", "approver"]

    @admin.display(description=_("health"))
    def working(self, link: L) -> str:
        return str(getattr(link, "health", ""))

    def furnish(self, rows: list[Any]) -> None:
        in_force = [link for link in rows if link.state == State.APPROVED]
        for link, state in zip(in_force, health.of_each(in_force), strict=True):
            link.health = state

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if (link := context["original"]) and link.state == State.APPROVED:
            context["health"] = health.of(link)
            context["may_poll"] = isinstance(link, Polled) and may(request, Right.MANAGE)
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.poll_view))
        name = f"{self.opts.app_label}_{self.opts.model_name}_poll"
        own = [path("<uuid:item_id>/poll/", view, name=name)] * issubclass(self.model, Polled)
        return [*own, *super().get_urls()]

    def poll_view(self, request: HttpRequest, item_id: UUID) -> HttpResponse:
        if not isinstance(link := self.item_or_absent(request, item_id), Polled):
            raise Absent
        actions.ask_now(link, is_from_start="from_start" in request.POST, by=actor(request))
        self.message_user(request, _("A worker will ask within a few seconds."), messages.SUCCESS)
        return redirect(self.url_of(link))


class ByLink(admin.SimpleListFilter):
    """Django's own filter would name the links of every hospital."""

    title = LINK
    parameter_name = "link"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        lines = Line.objects.filter(organisation=actor(request).organisation_id)
        return list(lines.values_list("slug", "slug").order_by("slug").distinct())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(line__slug=self.value()) if self.value() else queryset


@admin.register(Parked)
class ParkedAdmin(ScopedAdmin[Parked]):
    """No list shows a body or a cause, which may quote one."""

    organisation_field = "line__organisation"
    list_display = ["message", "line", "state", "arrived_at", "is_retried", "decided_by"]
    list_display_links = None
    list_filter = ["state", ByLink]
    list_select_related = ["line", "decided_by"]
    fields = readonly_fields = ("label", "line", "state", "arrived_at", "decided_by")
    change_list_template = "admin/interop/waiting.html"
    actions = ["replay_selected", "discard_selected"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Parked]:
        return super().get_queryset(request).defer("body", "mended", "why")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Parked | None = None) -> bool:
        return False

    @admin.display(description=_("message"))
    def message(self, parked: Parked) -> str:
        """A button of the list's own form, since opening one is recorded."""
        if parked.state != Parked.State.WAITING:
            return str(parked)
        address = reverse("admin:interop_parked_mend", args=[parked.pk])
        return format_html('<button class="opens" formaction="{}">{}</button>', address, parked)

    @admin.display(description=_("tried again by itself"), boolean=True)
    def is_retried(self, parked: Parked) -> bool:
        return parked.retry_at is not None

    @admin.action(description=_("Replay the selected messages"), permissions=["view"])
    def replay_selected(self, request: HttpRequest, chosen: QuerySet[Parked]) -> None:
        count = actions.replay_soon([*chosen.values_list("id", flat=True)], by=actor(request))
        self.message_user(request, _("Given to a worker: %d.") % count, messages.SUCCESS)

    @admin.action(description=_("Discard the selected messages"), permissions=["view"])
    def discard_selected(self, request: HttpRequest, chosen: QuerySet[Parked]) -> None:
        count = actions.discard([*chosen.values_list("id", flat=True)], by=actor(request))
        self.message_user(request, _("Discarded: %d.") % count, messages.SUCCESS)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.mend_view))
        return [path("<uuid:item_id>/mend/", view, name="interop_parked_mend"), *super().get_urls()]

    def mend_view(self, request: HttpRequest, item_id: UUID) -> HttpResponse:
        by = actor(request)
        try:
            if "discard" in request.POST:
                return self._dealt_with(
                    request, _("Discarded: %d.") % actions.discard([item_id], by=by)
                )
            if "text" in request.POST and not actions.replay(
                item_id, text=request.POST["text"], by=by
            ):
                return self._dealt_with(request, _("The message has gone through."))
        except Refusal as refusal:
            if refusal.code != "empty":
                raise
            self.message_user(request, str(refusal), messages.ERROR)
        parked = actions.open_message(item_id, by=by)
        page = {"title": str(parked), "opts": self.opts, "parked": parked}
        return render(
            request, "admin/interop/mend.html", self.admin_site.each_context(request) | page
        )

    def _dealt_with(self, request: HttpRequest, news: object) -> HttpResponse:
        self.message_user(request, str(news), messages.SUCCESS)
        return redirect("admin:interop_parked_changelist")
