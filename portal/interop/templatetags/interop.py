from django import template

from governance.access.scoped_admin import actor
from portal.interop import parking

register = template.Library()


@register.simple_tag(takes_context=True)
def waiting_messages(context: template.RequestContext) -> int:
    ours = actor(context.request).organisation_id
    return parking.waiting().filter(line__organisation=ours).count()
