import json
from functools import partial

import pytest

from governance.access.grants import GrantLapsed
from governance.approval.actions import retire
from governance.audit.models import Act, Event
from governance.audit.refusals import Refusal
from governance.gateway import addresses
from governance.gateway.embedding import embed
from governance.gateway.models import Disclosure
from governance.gateway.reranking import rerank
from tests.governance.gateway.test_embedding import failure_of
from tests.scripted_model import Reply, deploy, let_out

SECRET = "王建国 血钾 3.1"
CALLS = {"embedding": embed, "reranking": partial(rerank, SECRET)}


@pytest.fixture
def allow(reviewer):
    def allow(deployment, *purposes):
        return let_out(deployment, reviewer, *purposes)

    return allow


@pytest.fixture
def outside(scripted_model, hospital, reviewer):
    return partial(deploy, scripted_model, hospital, reviewer, is_outside=True)


def calls_on_record():
    return list(Event.objects.filter(act=Act.MODEL_CALLED).order_by("id"))


@pytest.mark.parametrize("job", CALLS)
def test_nothing_leaves_without_a_policy_for_the_library_and_the_run(
    job, outside, allow, grant, doctor, scripted_model
):
    deployment = outside(job=job)
    call = partial(CALLS[job], [SECRET] * 11, deployment=deployment)
    assert failure_of(call) == "no_policy"
    with pytest.raises(Refusal, match="must include the library"):
        allow(deployment, grant.purpose)
    allow(deployment, "library")
    assert failure_of(call, grant=grant) == "no_policy"
    assert not scripted_model.requests

    call(by=doctor)
    allow(deployment, "library", grant.purpose)
    call(grant=grant)
    searched, drafted = calls_on_record()
    assert (searched.actor, searched.patient, searched.detail["purpose"]) == (
        doctor,
        None,
        "library",
    )
    assert (drafted.patient, drafted.detail["policy"]) == (grant.patient, "p v3")
    assert SECRET not in str([searched.detail, drafted.detail])


def test_inside_only_a_runs_call_is_on_record(embedder, grant):
    embed([SECRET], deployment=embedder)
    embed([SECRET], deployment=embedder, grant=grant)
    assert [event.detail["grant"] for event in calls_on_record()] == [str(grant.id)]


def test_a_call_that_fails_is_on_record_too(outside, allow, scripted_model):
    allow(deployment := outside(job="embedding"), "library")
    scripted_model.spoil = lambda _: {}
    assert failure_of(embed, [SECRET], deployment=deployment) == "malformed"
    assert len(calls_on_record()) == 1


@pytest.mark.parametrize("retired", ["withdrawn", "no_policy"])
def test_retiring_stops_a_call_between_its_batches(
    retired, outside, allow, reviewer, scripted_model
):
    policy = allow(deployment := outside(job="embedding"), "library")

    class Passages(list):
        def __getitem__(self, batch):
            if batch.start:
                retire(deployment if retired == "withdrawn" else policy, by=reviewer)
            return super().__getitem__(batch)

    assert failure_of(embed, Passages([SECRET] * 30), deployment=deployment) == retired
    assert len(scripted_model.requests) == 1


def test_what_is_not_approved_for_this_person_gets_nothing(
    embedder, scripted_model, hospital, outsider, grant, doctor
):
    waiting = deploy(scripted_model, hospital, job="embedding")
    assert failure_of(embed, [SECRET], deployment=waiting) == "withdrawn"
    assert failure_of(embed, [SECRET], deployment=embedder, by=outsider) == "withdrawn"
    doctor.roles = []
    doctor.save()
    with pytest.raises(GrantLapsed):
        embed([SECRET], deployment=embedder, grant=grant)
    assert not scripted_model.requests


def test_an_inside_address_that_now_leads_outside_gets_nothing(
    embedder, scripted_model, monkeypatch
):
    monkeypatch.setattr(addresses, "PRIVATE", ())
    assert failure_of(embed, [SECRET], deployment=embedder) == "not_inside"
    assert not scripted_model.requests


@pytest.mark.parametrize("job", CALLS)
def test_a_question_leaves_without_names_and_is_kept_as_it_left(
    job, outside, allow, grant, reviewer, scripted_model
):
    deployment = outside(job=job)
    with pytest.raises(Refusal, match="passages and questions"):
        let_out(deployment, reviewer, "library", without=["request"])
    allow(deployment, "library", grant.purpose)
    question, options = "建国 13800138000 血钾 3.1", {"deployment": deployment, "grant": grant}
    if job == "embedding":
        embed([question], as_question=True, **options)
    else:
        rerank(question, ["低钾血症"], **options)
    [sent], kept = scripted_model.requests, Disclosure.objects.get()
    assert "[NAME_1] [PHONE_1] 血钾 3.1" in str(sent)
    assert (kept.request, kept.outcome, json.loads(kept.reply)["model"]) == (sent, "ok", "scripted")


@pytest.mark.parametrize("job", CALLS)
def test_a_passing_fault_is_tried_again(job, outside, allow, scripted_model):
    allow(deployment := outside(job=job), "library")
    call, faults = partial(CALLS[job], ["a"], deployment=deployment), [Reply(status=503)] * 2
    scripted_model.spoil = lambda body: faults.pop() if faults else body
    assert (len(call()), len(scripted_model.requests)) == (1, 3)
    for reply in (Reply(status=400), Reply(status=429, headers={"Retry-After": "999"})):
        faults.append(reply)
        assert failure_of(call) in ("bad_request", "busy")
    assert len(scripted_model.requests) == 5
