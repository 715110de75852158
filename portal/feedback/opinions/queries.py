"""The caller has opened the run."""

from django.db.models import QuerySet

from agents.catalog.models import Skill
from agents.runs.models import Run
from portal.feedback.models import Objection, Rating


def ratings_of(run: Run, skill: Skill) -> QuerySet[Rating]:
    return Rating.objects.filter(run=run, skill=skill)


def objections_to(run: Run, skill: Skill) -> list[Objection]:
    found = list(Objection.objects.filter(run=run, skill=skill).select_related("by", "sentence"))
    for objection in found:
        objection.run, objection.skill = run, skill
    return found
