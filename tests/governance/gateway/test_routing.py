from dataclasses import replace

import pytest

from governance.approval.actions import approve, propose, retire
from governance.gateway import local
from governance.gateway.chat import Attempt, Message, ModelFailure
from governance.gateway.classes import DataClass
from governance.gateway.models import DataPolicy, ModelCall
from governance.gateway.queries import in_order_of_use
from governance.gateway.tiers import FALLS, Tier
from tests.governance.gateway.conftest import (
    ANSWER,
    PROMPT,
    code_of,
    first_choice,
    in_turn,
    text_in,
)
from tests.scripted_model import Reply, ScriptedModel, deploy, text_of


@pytest.fixture
def outside(scripted_model, hospital, reviewer):
    return deploy(scripted_model, hospital, reviewer, is_outside=True)


def policy(deployment, purpose="discharge-record"):
    scope = {"purposes": [purpose], "classes": DataClass.values}
    new = DataPolicy(slug=purpose, deployment=deployment, basis="Contract", **scope)
    return propose(new, by=deployment.organisation)


def test_why_there_is_no_model(grant, hospital, scripted_model):
    deploy(scripted_model, hospital)
    assert code_of(first_choice, grant) == "no_model"
    local.downloading("Qwen3", None)
    assert code_of(first_choice, grant) == "downloading"
    local.failed("No route to the model hub.")
    assert code_of(first_choice, grant) == "download_failed"


def test_the_hospitals_own_come_first_in_their_order(grant, hospital, reviewer, scripted_model, it):
    [embedded] = local.ready(
        base_url=scripted_model.base_url, model="small", context_tokens=4096, stand_in=True
    )
    approve(embedded, by=reviewer)
    late = deploy(scripted_model, hospital, reviewer, slug="a", priority=500)
    early = deploy(scripted_model, hospital, reviewer, slug="z", priority=20)
    deploy(scripted_model, hospital, reviewer, slug="cloud", priority=1, is_outside=True)
    for expected in (early, late, embedded):
        assert first_choice(grant) == expected
        retire(expected, by=it)


def test_nothing_leaves_without_an_approved_policy_for_the_purpose(
    outside, grant, ask, reviewer, it, scripted_model
):
    approve(policy(outside, "pre-visit-brief"), by=reviewer)
    ours = policy(outside)
    assert code_of(first_choice, grant) == code_of(ask) == "no_policy"
    assert not scripted_model.requests
    approve(ours, by=reviewer)
    ask()
    assert grant.model_calls.get().policy == ours
    retire(ours, by=it)
    assert code_of(ask) == "no_policy"


def test_a_policy_follows_new_versions_only_to_the_same_recipient(
    outside, grant, hospital, reviewer, scripted_model
):
    approve(policy(outside), by=reviewer)
    tuned = deploy(scripted_model, hospital, reviewer, is_outside=True, timeout_seconds=20)
    assert first_choice(grant) == tuned
    with ScriptedModel() as elsewhere:
        for change in ({"base_url": elsewhere.base_url}, {"model": "another"}):
            deploy(scripted_model, hospital, reviewer, is_outside=True, **change)
            with pytest.raises(ModelFailure, match="no approved policy"):
                first_choice(grant)


def test_among_equals_a_model_inside_the_hospital_comes_first(hospital, reviewer, scripted_model):
    outside = deploy(scripted_model, hospital, reviewer, slug="a", is_outside=True)
    inside = deploy(scripted_model, hospital, reviewer, slug="z")
    assert list(in_order_of_use(hospital.id)) == [inside, outside]


@pytest.mark.parametrize(
    ("tiers", "chosen"),
    [
        ("small main reviewer", "small main reviewer"),
        ("main", "main main main"),
        ("small reviewer", "small reviewer reviewer"),
        ("small main", "small main main"),
    ],
)
def test_work_falls_to_the_nearest_tier(grant, hospital, reviewer, scripted_model, tiers, chosen):
    for tier in tiers.split():
        deploy(scripted_model, hospital, reviewer, slug=tier, tier=tier)
    assert [first_choice(grant, tier).slug for tier in FALLS[Tier.SMALL]] == chosen.split()


def test_a_fallback_gets_a_prompt_that_fits_it(call, hospital, reviewer, scripted_model):
    large = deploy(scripted_model, hospital, reviewer, slug="a", model="large")
    small = deploy(scripted_model, hospital, reviewer, slug="b", context_tokens=1024)
    half = Reply('{"text": "half"}', finish="length")
    scripted_model.reply = lambda request: half if request["model"] == "large" else ANSWER

    def fitted(deployment):
        return replace(PROMPT, messages=[Message("user", "字" * (deployment.context_tokens // 2))])

    pieces = list(call(fitted))
    assert [piece.deployment for piece in pieces if isinstance(piece, Attempt)] == [large, small]
    assert text_in(pieces) == ANSWER
    assert [len(text_of(request)) for request in scripted_model.requests] == [16_384, 512]


def test_no_failure_sends_work_out_of_the_hospital(
    ask, issue, outside, hospital, reviewer, scripted_model, it
):
    approve(policy(outside), by=reviewer)
    inside = deploy(scripted_model, hospital, reviewer, slug="inside", priority=1)
    scripted_model.reply = Reply(status=401)
    assert code_of(ask) == "unauthorised"
    retire(inside, by=it)
    assert code_of(ask) == "withdrawn"
    assert not outside.calls.exists()
    assert first_choice(issue()) == outside


def test_an_outside_model_falls_back_inside_or_under_a_policy(
    ask, outside, hospital, reviewer, scripted_model
):
    approve(policy(outside), by=reviewer)
    deploy(scripted_model, hospital, reviewer, slug="uncovered", is_outside=True, priority=11)
    inside = deploy(scripted_model, hospital, reviewer, slug="inside", priority=12)
    scripted_model.reply = in_turn(Reply(status=402), ANSWER)
    assert ask() == ANSWER
    assert [call.deployment for call in ModelCall.objects.all()] == [outside, inside]


def test_a_stand_in_hides_no_failure(ask, deployment, reviewer, scripted_model):
    [embedded] = local.ready(
        base_url=scripted_model.base_url, model="small", context_tokens=4096, stand_in=True
    )
    approve(embedded, by=reviewer)
    scripted_model.reply = in_turn(Reply(status=402), ANSWER)
    assert code_of(ask) == "unpaid"


def test_a_call_follows_its_deployment_into_a_new_version(
    call, deployment, hospital, reviewer, scripted_model, it
):
    scripted_model.reply = in_turn(Reply(status=503), ANSWER, Reply(status=503))
    pieces = call()
    next(pieces)
    newer = deploy(scripted_model, hospital, reviewer, timeout_seconds=20)
    assert text_in(pieces) == ANSWER
    assert newer.calls.get().outcome == "ok"
    pieces = call()
    next(pieces)
    retire(newer, by=it)
    assert code_of(text_in, pieces) == "withdrawn"
