"""Who takes part when a version is tried, in force or not."""

from functools import cached_property
from uuid import UUID

from django.utils.translation import gettext as _

from agents.catalog.models import Skill, Team
from agents.catalog.queries import ALIVE, Lineup
from agents.tools.registry import tools_of
from governance.approval.models import State
from governance.audit.refusals import Refusal


class Bench:
    """One hospital's skills and tools, read once however many lineups are made of them."""

    def __init__(self, organisation_id: UUID) -> None:
        self._ours = {"organisation": organisation_id, "state__in": ALIVE}
        self._tools = tools_of(organisation_id)

    @cached_property
    def skills(self) -> list[Skill]:
        return list(Skill.objects.filter(**self._ours))

    def lineup_of(self, item: Skill | Team) -> Lineup:
        """Refuses what could not run."""
        if isinstance(item, Skill):
            _refuse(self._blockers(item))
            lineup = Lineup(item.slug, None, self._stages_for(item))
        else:
            _refuse(item.faults())
            lineup = Lineup(item.slug, item, [list(map(self._member, s)) for s in item.stages])
        _refuse([fault for s in lineup.skills if s is not item for fault in self._blockers(s)])
        return lineup

    def _blockers(self, skill: Skill) -> list[str]:
        """The short name of one that was approved is its own for good."""
        return skill.blockers() if skill.is_undecided else skill.faults(self._tools)

    def _stages_for(self, skill: Skill) -> list[list[Skill]]:
        """One that builds on others is tried in its place among them."""
        teams = Team.objects.filter(stages__contains=[[skill.slug]], **self._ours)
        if not (skill.assistant.in_team and (team := teams.first())):
            return [[skill]]
        return [[skill if s == skill.slug else self._member(s) for s in st] for st in team.stages]

    def _member(self, slug: str) -> Skill:
        """The version in force, which a team would use; failing that, the newest."""
        if versions := [skill for skill in self.skills if skill.slug == slug]:
            return max(versions, key=lambda each: (each.state == State.APPROVED, each.number))
        raise Refusal(_("There is no assistant named “%s”.") % slug, code="blocked")


def _refuse(blockers: list[str]) -> None:
    if blockers:
        raise Refusal(" ".join([_("It cannot be tried as it stands."), *blockers]), code="blocked")
