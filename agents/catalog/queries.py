from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.catalog.faults import stands_alone
from agents.catalog.models import Skill, Team
from agents.teams.shipped import TEAMS
from governance import statements
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.approval.models import State
from governance.approval.queries import approved
from governance.audit.refusals import Refusal

ALIVE = (State.DRAFT, State.IN_REVIEW, State.APPROVED)


@dataclass(frozen=True, slots=True)
class Lineup:
    """The versions that one run will use, stage by stage."""

    purpose: str  # The slug that was asked for.
    team: Team | None  # None in the trial of one assistant.
    stages: list[list[Skill]]

    @property
    def skills(self) -> list[Skill]:
        return [skill for stage in self.stages for skill in stage]

    @property
    def lead(self) -> str:
        """The slug of the member that merges the candidates."""
        return self.team.leader if self.team and len(self.skills) > 1 else self.skills[0].slug

    @property
    def optional(self) -> frozenset[str]:
        """Members whose failure makes the run partial. A run cannot do without its lead."""
        optional = frozenset(self.team.optional if self.team else ())
        return optional & {skill.slug for skill in self.skills} - {self.lead}


class NotPublished(Refusal):
    status = 400

    def __init__(self, slug: str) -> None:
        message = _("“%s” is not an approved assistant or team in this hospital.") % slug
        super().__init__(message, code="not_published")


def published(by: User) -> list[tuple[Team, Skill]]:
    """Each assistant that is approved, has a place in an approved team, and can work alone."""
    in_force = statements.rows(_in_force, by.organisation_id)
    return list(_placed(frozenset(id_ for (id_,) in in_force)))


def _in_force(organisation_id: UUID) -> QuerySet[Skill, Any]:
    skills, teams = approved(Skill, organisation_id), approved(Team, organisation_id)
    return skills.order_by().values_list("id").union(teams.order_by().values_list("id"), all=True)


@lru_cache(maxsize=4)
def _placed(ids: frozenset[UUID]) -> list[tuple[Team, Skill]]:
    """An approved version never changes, so each is read and checked only once."""
    skills = {skill.slug: skill for skill in Skill.objects.filter(id__in=ids)}
    places = {team.slug: place for place, team in enumerate(TEAMS)}  # The hospital's own first.
    return [
        (team, skills.pop(slug))
        for team in sorted(Team.objects.filter(id__in=ids), key=lambda t: places.get(t.slug, -1))
        for slug in team.members
        if slug in skills and stands_alone(skills[slug].assistant)
    ]


def lineup_of_assistant(slug: str, *, by: User) -> Lineup:
    skill = statements.first(_skills, by.organisation_id, [slug])
    if skill and stands_alone(skill.assistant):
        for team in statements.every(approved, Team, by.organisation_id):
            if slug in team.members:
                alone = Lineup(slug, team, [[skill]])
                return lineup_of_team(team.slug, by=by) if skill.assistant.in_team else alone
    raise NotPublished(slug)


def _skills(organisation_id: UUID, slugs: list[str]) -> QuerySet[Skill]:
    return approved(Skill, organisation_id).filter(slug__in=statements.any_of(slugs))


def lineup_of_team(slug: str, *, by: User) -> Lineup:
    """A team runs whole or not at all: a missing member could be the one that checks the rest."""
    team = approved(Team, by.organisation_id).filter(slug=slug).first()
    if team is None:
        raise NotPublished(slug)
    skills = {s.slug: s for s in statements.every(_skills, by.organisation_id, list(team.members))}
    if missing := [member for member in team.members if member not in skills]:
        raise NotPublished(missing[0])
    return Lineup(slug, team, [[skills[member] for member in stage] for stage in team.stages])


def assistants_by_slug(organisation_id: UUID) -> dict[str, str]:
    """The name of each that is in force or may yet be, as its newest such version has it."""
    skills = Skill.objects.filter(organisation=organisation_id, state__in=ALIVE).distinct("slug")
    return {skill.slug: f"{skill.title[active_language()]} ({skill.slug})" for skill in skills}


def teams_with(slug: str, organisation_id: UUID) -> list[Team]:
    """The teams in force that cannot run without this assistant."""
    return [team for team in approved(Team, organisation_id) if slug in team.members]


def skills_reading(tool: str, organisation_id: UUID) -> list[Skill]:
    """The assistants in force that read this tool."""
    return list(
        approved(Skill, organisation_id).filter(definition__scope__contains=[{"tool": tool}])
    )
