from typing import Any

from django import template

from governance.access.rights import Right
from governance.access.scoped_admin import actor, may
from portal.launcher.checklist import steps_for

register = template.Library()


@register.inclusion_tag("admin/checklist.html", takes_context=True)
def checklist(context: template.RequestContext) -> dict[str, Any]:
    request = context.request
    is_theirs = may(request, Right.MANAGE, Right.APPROVE)
    return {"steps": steps_for(actor(request)) if is_theirs else []}
