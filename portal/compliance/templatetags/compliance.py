from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from agents.teams.definition import DRUG_KNOWLEDGE
from governance.sources import Source
from portal.compliance.details import SOURCE_KINDS
from portal.review.templatetags.review import source_url

register = template.Library()


@register.filter
def source_links(sources: Iterable[Source]) -> SafeString:
    """Not a loop in a template, since one tool call may have returned thousands."""
    kinds = {kind: str(label) for kind, label in SOURCE_KINDS.items()}
    return format_html_join(" ", "{}", ([_link(s, kinds.get(s.kind, s.kind))] for s in sources))


def _link(source: Source, kind: str) -> str:
    words = f"{kind} {source.id[:8]} v{source.version}"
    if source.kind == DRUG_KNOWLEDGE:  # "The drug rules in force" is no record.
        return words
    return format_html('<a href="{}">{}</a>', source_url(source), words)
