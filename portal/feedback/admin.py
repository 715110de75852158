from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from governance.access.scoped_admin import ScopedAdmin, actor
from governance.audit.refusals import Forbidden
from portal.feedback.examples import exporting
from portal.feedback.models import Day
from portal.feedback.usage.forms import AXES, Choice
from portal.feedback.usage.presenters import dashboard
from portal.feedback.usage.queries import groups_for

PERIODS = (7, 30, 90, 365)


@admin.register(Day)
class UsageAdmin(ScopedAdmin[Day]):
    open_to = exporting.OPEN_TO

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Day | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("", view(self.changelist_view), name="feedback_day_changelist"),
            path("examples/", view(require_POST(self.export_view)), name="feedback_day_export"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise Forbidden
        by = actor(request)
        choice = Choice(request.GET, by.organisation)
        context = self.admin_site.each_context(request) | {
            "title": _("Is it helping?"),
            "choice": choice,
            "axes": AXES,
            "periods": [(days, str(choice.start_of_last(days))) for days in PERIODS],
            "examples": exporting.exportable(by).count(),
        }
        if choice.is_valid():
            is_over_time = choice.cleaned_data["by"] == "time"
            context |= dashboard(groups_for(choice, by=by), is_over_time=is_over_time)
        status = 400 if choice.errors else 200
        return render(request, "admin/feedback/dashboard.html", context, status=status)

    def export_view(self, request: HttpRequest) -> HttpResponse:
        name = content_disposition_header(as_attachment=True, filename="training-examples.jsonl")
        headers = {"Content-Type": "application/jsonl; charset=utf-8", "Content-Disposition": name}
        return HttpResponse(exporting.export(by=actor(request)), headers=headers)
