"""What a version is to be compared with, on which cases, and through which models."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import groupby

from agents.catalog.models import Skill, Team
from agents.catalog.queries import Lineup, teams_with
from governance.approval.forms import content_fields
from governance.approval.models import State
from governance.approval.queries import approved, versions_of
from governance.audit.refusals import Refusal
from governance.gateway.failures import ModelFailure
from governance.gateway.jobs import Job
from governance.gateway.models import Deployment
from governance.gateway.queries import chat_models, policy_allowing
from governance.gateway.routing import for_tier
from governance.gateway.tiers import Tier
from portal.releases.models import Case, Release
from portal.trials.actions import lineup_to_try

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
    cases = approved(Case, item.organisation_id).order_by("assistant", "slug")
    suites = {slug: list(each) for slug, each in groupby(cases, lambda case: case.assistant)}
    if not suites:
        return Plan([])
    if isinstance(item, Deployment):
        pairings = list(_of_deployment(item, suites))
        return Plan([p for p in pairings if is_allowed(item, p.new.lineup.purpose)] or pairings)
    return Plan(
        list(_of_skill(item, suites) if isinstance(item, Skill) else _of_team(item, suites))
    )


def is_allowed(deployment: Deployment, purpose: str) -> bool:
    """A case may have begun as a real chart, so it too leaves the hospital only under a policy."""
    with suppress(ModelFailure):
        policy_allowing(deployment, purpose)
        return True
    return False


def _of_skill(skill: Skill, suites: dict[str, list[Case]]) -> Iterator[Pairing]:
    """Alone on its own cases, and in its place in each team that has cases."""
    live = _last_in_force(skill)
    if skill.slug in suites and (new := _side(skill)):
        yield Pairing(suites[skill.slug], new, _side(live))
    for team in teams_with(skill.slug, skill.organisation_id):
        if team.slug in suites and (side := _side(team)):
            before = _with(side, live) if isinstance(live, Skill) else None
            yield Pairing(suites[team.slug], _with(side, skill), before)


def _of_team(team: Team, suites: dict[str, list[Case]]) -> Iterator[Pairing]:
    """Whole, on its own cases and on its members', so that dropping a member shows."""
    live = _last_in_force(team)
    slugs = dict.fromkeys(
        [team.slug, *team.members, *(live.members if isinstance(live, Team) else ())]
    )
    cases = [case for slug in slugs for case in suites.get(slug, ())]
    if cases and (new := _side(team)):
        yield Pairing(cases, new, _side(live))


def _of_deployment(new: Deployment, suites: dict[str, list[Case]]) -> Iterator[Pairing]:
    """Against its own last version or else, under a new name, the model whose work it joins."""
    in_force = chat_models(new.organisation_id)
    own = next((each for each in in_force if each.slug == new.slug), None)
    if new.job != Job.CHAT or new.tier == Tier.ENTAILMENT or (own and _answers_alike(own, new)):
        return
    after = [new, *(each for each in in_force if each != own)]
    after.sort(key=lambda each: (each.priority, each.is_outside, each.slug))
    ours = new.organisation_id
    work: list[Skill | Team] = [*approved(Skill, ours), *approved(Team, ours)]
    for item in work:
        if not (item.slug in suites and (side := _side(item))):
            continue
        if any(tier == new.tier or for_tier(after, tier)[0] == new for tier in _tiers(side.lineup)):
            live = own if own and is_allowed(own, item.slug) else next(iter(side.models), None)
            before = Side(side.lineup, [live], live) if live and not live.is_stand_in else None
            yield Pairing(suites[item.slug], Side(side.lineup, [new], new), before)


def _last_in_force(item: Skill | Team) -> Skill | Team | None:
    """Even if it is retired, or retiring it first would be a way round the gate."""
    decided = versions_of(item).filter(state__in=[State.APPROVED, State.RETIRED])
    return decided.filter(number__lt=item.number).first()


def _side(item: Skill | Team | None) -> Side | None:
    """None for what could not run."""
    with suppress(Refusal):
        return _routed(lineup_to_try(item)) if item else None
    return None


def _with(side: Side, member: Skill) -> Side:
    stages = [[member if s.slug == member.slug else s for s in st] for st in side.lineup.stages]
    return _routed(replace(side.lineup, stages=stages))


def _routed(lineup: Lineup) -> Side:
    in_force = chat_models(lineup.skills[0].organisation_id)
    usable = [each for each in in_force if is_allowed(each, lineup.purpose)]
    return Side(lineup, [for_tier(usable, tier)[0] for tier in _tiers(lineup) if usable])


def _tiers(lineup: Lineup) -> list[str]:
    assistants = (skill.assistant for skill in lineup.skills)
    return sorted({each.tier for each in assistants if any(field.task for field in each.fields)})


def _answers_alike(one: Deployment, other: Deployment) -> bool:
    names = {field.name for field in content_fields(Deployment)} - CHANGE_NO_ANSWER
    return all(getattr(one, name) == getattr(other, name) for name in names)


def _names(versions: Iterable[object]) -> list[str]:
    return sorted(set(map(str, versions)))
