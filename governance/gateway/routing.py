"""Which deployments a run's call may go to, and in what order."""

from governance.access.models import Grant
from governance.gateway.failures import ModelFailure
from governance.gateway.models import Deployment, ModelCall
from governance.gateway.pins import pinned
from governance.gateway.queries import address_of, chat_models, policy_allowing, why_none
from governance.gateway.tiers import FALLS, Tier


def route(grant: Grant, tier: str) -> list[Deployment]:
    """The first choice, then its fallbacks. With none, why the first of all may not be used."""
    usable, failures = [], []
    only = None if tier == Tier.ENTAILMENT else pinned(grant)
    for deployment in for_tier([only] if only else chat_models(grant.organisation_id, tier), tier):
        try:
            policy_allowing(deployment, grant.purpose)
            address_of(deployment)
        except ModelFailure as failure:
            failures.append(failure)
        else:
            usable.append(deployment)
    if any(each.is_outside for each in usable) and _began_inside(grant, tier):
        usable = [each for each in usable if not each.is_outside]
        failures.append(ModelFailure("withdrawn"))
    if not usable:
        raise failures[0] if failures else why_none()
    return with_fallbacks(usable)


def for_tier(in_order: list[Deployment], tier: str) -> list[Deployment]:
    able = (each for each in in_order if each.tier in FALLS[tier])
    return sorted(able, key=lambda each: (each.is_embedded, FALLS[tier].index(each.tier)))


def with_fallbacks(usable: list[Deployment]) -> list[Deployment]:
    """No failure sends work out of the hospital, or hides behind a stand-in's nonsense."""
    return usable[:1] + [
        each
        for each in usable[1:]
        if not each.is_stand_in and (usable[0].is_outside or not each.is_outside)
    ]


def _began_inside(grant: Grant, tier: str) -> bool:
    calls = ModelCall.objects.filter(grant=grant, tier=tier)
    return calls.values_list("deployment__is_outside", flat=True).first() is False
