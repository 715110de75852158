from typing import Any

from django import template
from django.apps import apps
from django.contrib import admin
from django.db.models import QuerySet

from governance.approval.admin import ApprovableAdmin
from governance.approval.models import State

register = template.Library()

SHOWN = 10  # Of each kind. Its own list has the rest.
FEW = 2  # With more, those that no person submitted are only counted.


@register.inclusion_tag("admin/approval/awaiting.html", takes_context=True)
def awaiting_review(context: template.RequestContext) -> dict[str, Any]:
    """The versions in review, of every kind that has an `ApprovableAdmin`."""
    request = context.request
    pages = [
        admin.site.get_model_admin(m) for m in apps.get_models() if admin.site.is_registered(m)
    ]
    kinds = [
        _kind(page.get_queryset(request).filter(state=State.IN_REVIEW), page.list_select_related)
        for page in pages
        if isinstance(page, ApprovableAdmin) and page.has_view_permission(request)
    ]
    return {
        "kinds": [kind for kind in kinds if kind["items"]],
        "stocks": [kind for kind in kinds if kind["count"] and not kind["items"]],
        "may": context["may"],
    }


def _kind(waiting: QuerySet[Any], related: Any) -> dict[str, Any]:
    """Hundreds come with a new installation, and must not bury what a colleague has submitted."""
    count = waiting.count()
    listed = waiting.exclude(author=None) if count > FEW else waiting
    items = listed.select_related(*related)[:SHOWN] if count else []
    return {"opts": waiting.model._meta, "items": items, "count": count}
