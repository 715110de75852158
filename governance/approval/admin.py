"""The one admin for everything that is approved. Each write is one of `approval.actions`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from governance.access.rights import Right
from governance.access.scoped_admin import ScopedAdmin, actor, may
from governance.approval import actions, gate, presenters, rollback
from governance.approval.models import State
from governance.approval.queries import A, versions_of
from governance.audit.refusals import Absent, Refusal

Decision = Callable[[], None]
NAMED = 3  # More versions than this, decided together, are counted instead.


class ApprovableAdmin(ScopedAdmin[A]):
    change_form_template = "admin/approval/version.html"
    list_display: Any = ["slug", "number", "state", "written_by", "approver", "created_at"]
    list_filter = ["state"]
    list_select_related = ["author", "approver"]
    search_fields = ["slug"]
    actions = ["approve_selected"]

    def __init__(self, model: type[A], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        self.open_to = (model.right_to_write, Right.APPROVE)

    @admin.display(description=_("author"))
    def written_by(self, item: A) -> str:
        return item.written_by

    def texts_of(self, item: A) -> dict[str, str]:
        """Override where a field reads better in another form."""
        return presenters.texts_of(item)

    def notes_on(self, request: HttpRequest, item: A) -> list[str]:
        """What else stands between this version and its use."""
        return [presenters.who_approves(item)] if item.state == State.IN_REVIEW else []

    def base_of(self, item: A) -> A | None:
        """An undecided version is set against the one in force; any other, against what it
        followed."""
        if item.is_undecided:
            return versions_of(item).filter(state=State.APPROVED).first()
        return versions_of(item).filter(state=State.RETIRED, number__lt=item.number).first()

    def url_of(self, item: A) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", args=[item.pk])

    def item_or_absent(self, request: HttpRequest, item_id: object) -> A:
        if item := self.get_object(request, str(item_id)):
            return item
        raise Absent

    # Writing a version

    def has_add_permission(self, request: HttpRequest) -> bool:
        return may(request, self.model.right_to_write)

    def has_change_permission(self, request: HttpRequest, obj: A | None = None) -> bool:
        is_open = obj is None or obj.state == State.DRAFT
        return is_open and may(request, self.model.right_to_write)

    def get_fieldsets(self, request: HttpRequest, obj: A | None = None) -> Any:
        """What cannot be edited is shown by our template, with its differences."""
        is_editable = self.has_change_permission(request, obj)
        return super().get_fieldsets(request, obj) if is_editable else []

    def get_form(
        self, request: HttpRequest, obj: A | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        if not self.has_change_permission(request, obj):
            return modelform_factory(self.model, fields=[])
        form = super().get_form(request, obj, change, **kwargs)
        if obj is None and "from" in request.GET:
            form.source = self.item_or_absent(request, request.GET["from"])
        return form

    def save_model(self, request: HttpRequest, obj: A, form: Any, change: bool) -> None:
        save = actions.propose if form.is_submitted else actions.save_draft
        save(obj, by=actor(request))

    def response_add(self, request: HttpRequest, obj: A, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: A) -> HttpResponse:
        self.message_user(request, self._state_of(obj), messages.SUCCESS)
        return redirect(self.url_of(obj))

    # Reading one

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if item := context["original"]:
            context.update(self._review_of(request, item))
        elif source := context["adminform"].form.source:
            context.update(title=_("New version"), subtitle=_("Starting from %s") % source)
        return super().render_change_form(request, context, *args, **kwargs)

    def _review_of(self, request: HttpRequest, item: A) -> dict[str, Any]:
        base = self.base_of(item)
        return {
            "base": base,
            "may_write": may(request, item.right_to_write),
            "rows": presenters.rows_of(item, self.texts_of(base or item), self.texts_of(item)),
            "blockers": item.blockers() if item.is_undecided else [],
            "cautions": actions.cautions_of(item) if item.state == State.IN_REVIEW else {},
            "is_gated": gate.is_gated(item),
            "objection": gate.objection_to(item) if item.state == State.IN_REVIEW else None,
            "earlier": rollback.version_before(item) if item.state == State.APPROVED else None,
            "notes": self.notes_on(request, item),
            "versions": versions_of(item).only("number", "state"),
        }

    # Deciding

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.decide_view))
        name = f"{self.opts.app_label}_{self.opts.model_name}_decide"
        return [path("<uuid:item_id>/decide/", view, name=name), *super().get_urls()]

    def decide_view(self, request: HttpRequest, item_id: object) -> HttpResponse:
        item, by = self.item_or_absent(request, item_id), actor(request)
        comment, override = (
            request.POST.get(name, "").replace("\0", "").strip() for name in ("comment", "override")
        )
        if request.POST.get("decision") == "roll_back":
            return self._roll_back(request, item)
        confirmed = request.POST.getlist("confirmed")
        decisions: dict[str, Decision] = {
            "approve": lambda: actions.approve(
                item, by=by, comment=comment, confirmed=confirmed, override=override
            ),
            "reject": lambda: actions.reject(item, by=by, comment=comment),
            "retire": lambda: actions.retire(item, by=by),
        }
        if (decision := decisions.get(request.POST.get("decision", ""))) is None:
            return HttpResponseBadRequest()
        self.carry_out(request, [item], lambda _item: decision())
        return redirect(self.url_of(item))

    def _roll_back(self, request: HttpRequest, live: A) -> HttpResponse:
        try:
            copy = rollback.roll_back(live, by=actor(request))
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return redirect(self.url_of(live))
        return self.response_change(request, copy)

    def has_approve_permission(self, request: HttpRequest) -> bool:
        return may(request, Right.APPROVE)

    @admin.action(description=_("Approve the selected versions"), permissions=["approve"])
    def approve_selected(self, request: HttpRequest, items: QuerySet[A]) -> HttpResponse | None:
        oldest_first = items.order_by("number")  # So that the newest of a name stays in force.
        self.carry_out(request, oldest_first, partial(actions.approve, by=actor(request)))
        return redirect("admin:index") if "from_index" in request.POST else None

    def attempt(
        self, request: HttpRequest, items: Iterable[A], action: Callable[[A], object]
    ) -> list[A]:
        """Those for which it was done. Each refusal is shown, and stops none of the others."""
        done = []
        for item in items:
            try:
                action(item)
            except Refusal as refusal:
                self.message_user(request, f"“{item}”: {refusal}", messages.ERROR)
            else:
                done.append(item)
        return done

    def carry_out(
        self, request: HttpRequest, items: Iterable[A], move: Callable[[A], None]
    ) -> None:
        """Move each to one and the same state, and say so."""
        moved = self.attempt(request, items, move)
        for item in moved:
            self.log_change(request, item, self._state_of(item))
        news = [self._state_of(item) for item in moved]
        if len(moved) > NAMED:
            names = {"count": len(moved), "state": State(moved[0].state).label}
            news = [_("%(count)d versions are now “%(state)s”.") % names]
        for sentence in news:
            self.message_user(request, sentence, messages.SUCCESS)

    def _state_of(self, item: A) -> str:
        return _("“%(item)s” is now “%(state)s”.") % {
            "item": item,
            "state": State(item.state).label,
        }
