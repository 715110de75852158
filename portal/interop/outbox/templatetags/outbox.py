from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from governance import statements
from portal.documents.models import Document, Version
from portal.interop.outbox.models import Kind, Letter, State
from portal.interop.outbox.posting import destinations_for
from portal.interop.outbox.queries import deliveries_of

register = template.Library()

WATCHED = timedelta(minutes=1)  # A page that asked for longer would keep its session from lapsing.


@register.inclusion_tag("interop/outbox/deliveries.html")
def deliveries_panel(document: Document) -> dict[str, Any]:
    deliveries, lately = deliveries_of(document), timezone.now() - WATCHED
    letters = (each.letter for each in deliveries)
    is_live = any(each.state == State.WAITING and each.posted_at > lately for each in letters)
    return {"document": document, "deliveries": deliveries, "is_live": is_live}


@register.simple_tag
def may_be_sent(version: Version) -> bool:
    """Whether some destination takes documents for signing, and has not been sent this one."""
    document = version.document
    sent = Letter.objects.filter(thread=document.id, number=version.number, kind=Kind.FOR_SIGNING)
    takers = statements.every(destinations_for, Kind.FOR_SIGNING, document.organisation_id)
    slugs = {each.slug for each in takers}
    return bool(slugs and slugs - set(sent.values_list("line__slug", flat=True)))


@register.simple_tag(takes_context=True)
def refused_messages(context: template.Context) -> int:
    ours = Letter.objects.filter(line__organisation=context["user"].organisation_id)
    return ours.filter(state=State.REFUSED).count()
