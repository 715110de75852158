from typing import Any
from uuid import uuid4

from django import template
from django.urls import reverse

from agents.catalog.queries import published
from agents.checking.checker import Verdict
from agents.runs.queries import runs_about
from governance.accounts.languages import CHOICES, active_language
from governance.sources import Source
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Text
from portal.chart.labels import label_of
from portal.review import presenters

register = template.Library()

RECENT_RUNS = 5


@register.inclusion_tag("review/panel.html", takes_context=True)
def assistants_panel(
    context: template.Context, patient: Patient, encounter: Encounter | None
) -> dict[str, Any]:
    """The assistants that a doctor can ask, those that fit this encounter first.

    A team is offered where it has stages, since its members then do more together than apart.
    """
    user, kind = context["user"], encounter.kind if encounter else ""
    members = [
        (t, skill.assistant) for t, skill in published(user) if skill.assistant.needs_patient
    ]
    assistants = [assistant for _, assistant in members]
    offers = [(a, not a.encounter_kinds or kind in a.encounter_kinds) for a in assistants]
    titles = {assistant.slug: assistant.title for assistant in assistants}
    runs = runs_about(patient, by=user).filter(grant__encounter=encounter).select_related("team")
    return {
        "may": context["may"],
        "csrf_token": context["csrf_token"],
        "patient": patient,
        "encounter": encounter,
        "languages": CHOICES,
        "offers": sorted(offers, key=lambda offer: not offer[1]),
        "teams": list(dict.fromkeys(team for team, _ in members if len(team.stages) > 1)),
        "key": uuid4(),
        "runs": [
            (r, titles.get(r.grant.purpose, r.team and r.team.title)) for r in runs[:RECENT_RUNS]
        ],
    }


@register.filter
def local(text: Text) -> str:
    return text[active_language()]


@register.filter
def source_url(source: Source) -> str:
    url = reverse("review:source", args=[source.kind, source.id, source.version])
    return f"{url}?span={source.span[0]}-{source.span[1]}#cited" if source.span else url


@register.filter
def verdict(value: str) -> str:
    return str(presenters.VERDICTS[Verdict(value)])


register.filter("label", label_of)
register.filter("origin", presenters.origin)
register.filter("contradicted", presenters.contradicted)
register.filter("marked", presenters.marked)
register.filter("excerpt", presenters.excerpt)
register.filter("whole", presenters.whole)
