from collections.abc import Iterable

from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from portal.documents.models import Line

register = template.Library()


@register.filter
def replay_links(lines: Iterable[Line]) -> SafeString:
    """Not a loop in a template, since one page of a recall may hold thousands."""
    folder = reverse("inquiries:sentence", args=[0]).removesuffix("0/")
    links = ((folder, line.id, line.text) for line in lines)
    return format_html_join("", '<a href="{}{}/">{}</a>', links)
