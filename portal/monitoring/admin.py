from decimal import Decimal
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.db.models import F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from agents.runs.actions import TooLate, cancel
from agents.runs.ledger import ledger_of
from agents.runs.models import Run, State
from governance.access.listing import Newest
from governance.access.rights import Right, require
from governance.access.scoped_admin import ScopedAdmin, actor, may
from governance.gateway.models import ModelCall
from portal.monitoring import filters, workers
from portal.monitoring.load import load_of
from portal.monitoring.timeline import timeline

SUMMARY = ["purpose", "standing", "requested", "seconds", "tokens", "cost"]


@admin.register(Run)
class RunAdmin(ScopedAdmin[Run]):
    open_to = (Right.MANAGE, Right.APPROVE)
    change_list_template = "admin/runs/runs.html"
    change_form_template = "admin/runs/run.html"
    list_display = ["short_id", *SUMMARY]
    list_filter = [
        *(filters.Now, "state", filters.ByStage),
        *(filters.ByFailure, filters.ByAssistant, filters.ByDeployment),
    ]
    paginator = Newest
    search_fields = ["id"]
    search_help_text = _("A run's id, or its beginning.")
    show_full_result_count = False
    fields = tuple(SUMMARY)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return "-created_at", "-id"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        calls = ModelCall.objects.filter(grant=OuterRef("grant")).order_by().values("grant")
        tokens = calls.annotate(sum=Sum(F("input_tokens") + F("output_tokens"))).values("sum")
        runs = super().get_queryset(request).defer("request", "failure")
        return runs.annotate(
            purpose=F("grant__purpose"),
            is_batch=F("grant__is_batch"),
            tokens=Subquery(tokens),
            cost=Subquery(calls.annotate(sum=Sum("cost")).values("sum")),
            now=Now(),
        )

    def get_search_results(
        self, request: HttpRequest, runs: QuerySet[Run], search_term: str
    ) -> tuple[QuerySet[Run], bool]:
        """A range of ids, which the primary key can serve."""
        if not (digits := search_term.strip().replace("-", "")):
            return runs, False
        try:
            return runs.filter(id__range=[UUID(digits.ljust(32, end)) for end in "0f"]), False
        except ValueError:
            return runs.none(), False

    @admin.display(description=_("run"))
    def short_id(self, run: Run) -> str:
        return str(run.id)[:8]

    @admin.display(description=_("purpose"))
    def purpose(self, run: Any) -> str:
        return str(run.purpose)

    @admin.display(description=_("state"))
    def standing(self, run: Any) -> str:
        is_stalled = run.state == State.RUNNING and run.due_at < run.now
        return render_to_string("admin/runs/state.html", {"run": run, "is_stalled": is_stalled})

    @admin.display(description=_("requested"))
    def requested(self, run: Run) -> str:
        return f"{timezone.localtime(run.created_at):%Y-%m-%d %H:%M:%S}"

    @admin.display(description=_("seconds"))
    def seconds(self, run: Any) -> str:
        return f"{((run.ended_at or run.now) - run.created_at).total_seconds():.1f}"

    @admin.display(description=_("tokens"))
    def tokens(self, run: Any) -> int:
        return int(run.tokens or 0)

    @admin.display(description=_("cost"))
    def cost(self, run: Any) -> str:
        return f"{run.cost or Decimal(0):.4f}"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        loads = load_of(actor(request).organisation_id)
        counts = loads[False].counts + loads[True].counts
        counts["batch"] = loads[True].counts.total()
        context = {
            "title": _("Live runs"),
            "tiles": [(name, title, counts[name]) for name, (title, _q) in filters.NOW.items()],
            "workers": workers.living(),
            "most_listed": Newest.most,
        }
        return super().changelist_view(request, context)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.cancel_view))
        return [path("<uuid:run_id>/cancel/", view, name="runs_run_cancel"), *super().get_urls()]

    def cancel_view(self, request: HttpRequest, run_id: UUID) -> HttpResponse:
        require(actor(request), Right.MANAGE)
        try:
            cancel(run_id, by=actor(request))
        except TooLate as refusal:
            self.message_user(request, str(refusal), messages.WARNING)
        return redirect("admin:runs_run_change", run_id)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        run = context["original"]
        columns = [getattr(self, name) for name in SUMMARY]
        context |= {
            "title": _("Run %(id)s") % {"id": run.id},
            "subtitle": None,
            "summary": [(column.short_description, column(run)) for column in columns],
            "may_cancel": may(request, Right.MANAGE),
            "timeline": timeline(ledger_of(run), now=run.now),
            "later": run.attempts.order_by("created_at").only("id", "state", "attempt_of"),
        }
        return super().render_change_form(request, context, *args, **kwargs)
