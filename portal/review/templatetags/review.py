from collections.abc import Mapping, Sequence
from typing import Any
from uuid import uuid4

from django import template
from django.urls import reverse

from agents.catalog.models import Team
from agents.catalog.queries import published
from agents.checking.checker import Verdict
from agents.runs.actions import LONGEST_REQUEST
from agents.runs.models import Run
from agents.runs.queries import newest_runs
from agents.teams.definition import Assistant
from governance.accounts.languages import CHOICES, active_language
from governance.sources import Source
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Text
from portal.chart.labels import label_of
from portal.review import presenters
from portal.review.offers import Offer, fitting, offers_of

register = template.Library()

RECENT_RUNS = 5


@register.inclusion_tag("review/panel.html", takes_context=True)
def assistants_panel(
    context: template.Context, patient: Patient, encounter: Encounter | None
) -> dict[str, Any]:
    """A team has a button of its own where its members do more together than apart."""
    user = context["user"]
    members = published(user)
    teams: dict[Team, list[Offer]] = {}
    for team, skill in members:
        if offers := offers_of(skill.assistant, by=user):
            teams.setdefault(team, []).extend(offers)
    every = [offer for offers in teams.values() for offer in offers]
    assistants = {skill.slug: skill.assistant for _, skill in members}
    runs = newest_runs(patient, encounter, RECENT_RUNS, by=user)
    return {
        "csrf_token": context["csrf_token"],
        "may": context["may"],
        "user": user,
        "patient": patient,
        "encounter": encounter,
        "languages": CHOICES,
        "longest": LONGEST_REQUEST,
        "fitting": fitting(every, encounter, by=user) if encounter and every else [],
        "teams": [(team, offers, _works_as_one(team, offers)) for team, offers in teams.items()],
        "key": uuid4(),
        "runs": [(run, _title(run, assistants)) for run in runs],
    }


def _works_as_one(team: Team, offers: Sequence[Offer]) -> bool:
    """It has stages, or is a set of checks. Nobody wants ten documents at once."""
    are_checks = len(offers) > 1 and not any(offer.assistant.is_document for offer in offers)
    return len(team.stages) > 1 or are_checks


def _title(run: Run, assistants: Mapping[str, Assistant]) -> Text | None:
    if assistant := assistants.get(run.grant.purpose):
        return assistant.variant(run.variant).title
    return run.team.title if run.team else None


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
register.filter("retold", presenters.retold)
register.filter("contradicted", presenters.contradicted)
register.filter("marked", presenters.marked)
register.filter("excerpt", presenters.excerpt)
register.filter("whole", presenters.whole)
