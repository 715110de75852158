"""What a version is to be compared with, on which cases, and through which models."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from itertools import groupby
from uuid import UUID

from agents.catalog.models import Skill, Team
from agents.catalog.queries import Lineup, teams_with
from governance.approval.forms import content_fields
from governance.approval.models import State
from governance.approval.queries import approved, versions_of
from governance.audit.refusals import Refusal
from governance.gateway.jobs import Job
from governance.gateway.models import Deployment
from governance.gateway.queries import chat_models, policies_covering
from governance.gateway.routing import for_tier
from governance.gateway.tiers import Tier
from portal.releases.models import Case, Release
from portal.trials.bench import Bench

PRODUCT = version("countersign")
CHANGE_NO_ANSWER = {
    *("title", "key_name", "concurrency"),
    *("input_price", "cached_price", "output_price"),
}


@dataclass(frozen=True, slots=True)
class Side:
    lineup: Lineup
    models: list[Deployment]  # That should answer it. None: code alone writes.
    pinned: Deployment | None = None

    @property
    def versions(self) -> list[Release]:
        return [each for each in (self.lineup.team, *self.lineup.skills, self.pinned) if each]


@dataclass(frozen=True, slots=True)
class Pairing:
    cases: list[Case]
    new: Side
    live: Side | None


@dataclass(frozen=True, slots=True)
class Plan:
    pairings: list[Pairing]
    lacks_policy: bool = False  # Its model is outside, and may be sent none of this work.

    @property
    def cases(self) -> list[Case]:
        return [case for pairing in self.pairings for case in pairing.cases]

    @property
    def compares(self) -> bool:
        return any(pairing.live for pairing in self.pairings)

    @property
    def basis(self) -> dict[str, list[str]]:
        """A result counts only while all this is the same. A version's content is frozen."""
        sides = [side for each in self.pairings for side in (each.new, each.live) if side]
        new = _names(v for each in self.pairings for v in each.new.versions)
        live = _names(v for each in self.pairings if each.live for v in each.live.versions)
        return {
            "new": new,
            "live": [name for name in live if name not in new],
            "cases": _names(self.cases),
            "models": _names(model for side in sides for model in side.models),
            "product": [PRODUCT],
        }


def plan_for(item: Release) -> Plan:
    cases = approved(Case, item.organisation_id).defer("chart").order_by("assistant", "slug")
    suites = {slug: list(each) for slug, each in groupby(cases, lambda case: case.assistant)}
    if not suites:
        return Plan([])
    planner = _Planner(item.organisation_id, suites)
    if not isinstance(item, Deployment):
        return Plan(
            list(planner.of_skill(item) if isinstance(item, Skill) else planner.of_team(item))
        )
    pairings = list(planner.of_deployment(item))
    allowed = [each for each in pairings if planner.allows(item, each.new.lineup.purpose)]
    return Plan(allowed or pairings, lacks_policy=not allowed)


class _Planner:
    """A new model meets every assistant, so what they share is read once."""

    def __init__(self, organisation_id: UUID, suites: dict[str, list[Case]]) -> None:
        self._ours, self._suites = organisation_id, suites
        self._bench, self._in_force = Bench(organisation_id), chat_models(organisation_id)
        self._policies = cache(policies_covering)

    def allows(self, deployment: Deployment, purpose: str) -> bool:
        """A case may have begun as a real chart, so it too leaves only under a policy."""
        return not deployment.is_outside or any(
            purpose in policy.purposes for policy in self._policies(deployment)
        )

    def of_skill(self, skill: Skill) -> Iterator[Pairing]:
        """Alone on its own cases, and in its place in each team that has cases."""
        live = _last_in_force(skill)
        if skill.slug in self._suites and (new := self._side(skill)):
            yield Pairing(self._suites[skill.slug], new, self._side(live))
        for team in teams_with(skill.slug, self._ours):
            if team.slug in self._suites and (side := self._side(team)):
                before = self._with(side, live) if isinstance(live, Skill) else None
                yield Pairing(self._suites[team.slug], self._with(side, skill), before)

    def of_team(self, team: Team) -> Iterator[Pairing]:
        """Whole, on its own cases and on its members', so that dropping a member shows."""
        live = _last_in_force(team)
        slugs = [team.slug, *team.members, *(live.members if isinstance(live, Team) else ())]
        cases = [case for slug in dict.fromkeys(slugs) for case in self._suites.get(slug, ())]
        if cases and (new := self._side(team)):
            yield Pairing(cases, new, self._side(live))

    def of_deployment(self, new: Deployment) -> Iterator[Pairing]:
        """Against its own last version or else, under a new name, the model whose work it joins."""
        own = next((each for each in self._in_force if each.slug == new.slug), None)
        if new.job != Job.CHAT or new.tier == Tier.ENTAILMENT or (own and _answers_alike(own, new)):
            return
        after = [new, *(each for each in self._in_force if each != own)]
        after.sort(key=lambda each: (each.priority, each.is_outside, each.slug))
        skills = (skill for skill in self._bench.skills if skill.state == State.APPROVED)
        work: list[Skill | Team] = [*skills, *approved(Team, self._ours)]
        for item in work:
            if not (item.slug in self._suites and (side := self._side(item))):
                continue
            if any(t == new.tier or for_tier(after, t)[0] == new for t in _tiers(side.lineup)):
                live = own if own and self.allows(own, item.slug) else next(iter(side.models), None)
                before = Side(side.lineup, [live], live) if live and not live.is_stand_in else None
                yield Pairing(self._suites[item.slug], Side(side.lineup, [new], new), before)

    def _side(self, item: Skill | Team | None) -> Side | None:
        """None for what could not run."""
        with suppress(Refusal):
            return self._routed(self._bench.lineup_of(item)) if item else None
        return None

    def _with(self, side: Side, member: Skill) -> Side:
        stages = [[member if s.slug == member.slug else s for s in st] for st in side.lineup.stages]
        return self._routed(replace(side.lineup, stages=stages))

    def _routed(self, lineup: Lineup) -> Side:
        usable = [each for each in self._in_force if self.allows(each, lineup.purpose)]
        return Side(lineup, [for_tier(usable, tier)[0] for tier in _tiers(lineup) if usable])


def _last_in_force(item: Skill | Team) -> Skill | Team | None:
    """Even if it is retired, or retiring it first would be a way round the gate."""
    decided = versions_of(item).filter(state__in=[State.APPROVED, State.RETIRED])
    return decided.filter(number__lt=item.number).first()


def _tiers(lineup: Lineup) -> list[str]:
    assistants = (skill.assistant for skill in lineup.skills)
    return sorted({each.tier for each in assistants if any(field.task for field in each.fields)})


def _answers_alike(one: Deployment, other: Deployment) -> bool:
    names = {field.name for field in content_fields(Deployment)} - CHANGE_NO_ANSWER
    return all(getattr(one, name) == getattr(other, name) for name in names)


def _names(versions: Iterable[object]) -> list[str]:
    return sorted(set(map(str, versions)))
