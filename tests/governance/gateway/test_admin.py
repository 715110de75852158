import re
from html import unescape

import pytest

from agents.catalog.actions import sync
from governance.audit.models import Act, Event
from governance.gateway import addresses, local
from governance.gateway.classes import DataClass
from governance.gateway.models import DataPolicy, Deployment
from tests.admin_pages import Visitor, errors_of, page_of, text_of
from tests.scripted_model import Reply, deploy

ADD = "/admin/gateway/deployment/add/"
ADD_POLICY = "/admin/gateway/datapolicy/add/"


@pytest.fixture
def add(it, scripted_model):
    usual = {"server": "vllm", "base_url": scripted_model.base_url, "model": "Qwen/Qwen3-32B"}
    return lambda button="_save", **fields: Visitor(it).fill(ADD, button, **usual | fields)


def test_a_vllm_is_one_form_and_one_approval(add, reviewer, scripted_model, grant, ask):
    page = add(base_url=f"127.0.0.1：{scripted_model.server_port}")
    assert "one of these reviewers approves it: reviewer." in text_of(page)
    deployment = Deployment.objects.get()
    assert (deployment.state, deployment.is_outside) == ("in_review", False)
    Visitor(reviewer).post(page_of(deployment, "decide"), decision="approve")
    assert ask() == "{}"
    assert scripted_model.requests[0]["model"] == "Qwen/Qwen3-32B"


def test_deepseek_is_one_form_and_a_policy(
    add, it, reviewer, hospital, scripted_model, grant, ask, monkeypatch
):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_DEEPSEEK", "sk-0123456789")
    sync(hospital)
    page = add(server="deepseek", model="", key_name="deepseek")
    assert "gets no patient data without a data policy" in text_of(page)
    deployment = Deployment.objects.get()
    Visitor(it).fill(
        f"{ADD_POLICY}?deployment={deployment.id}&slug=deepseek",
        purposes=["discharge-record"],
        classes=DataClass.values,
        basis="Contract 12",
    )
    assert scripted_model.base_url in Visitor(reviewer).read(page_of(DataPolicy.objects.get()))
    for item in (DataPolicy.objects.get(), deployment):
        Visitor(reviewer).post(page_of(item, "decide"), decision="approve")
    ask()
    [request] = scripted_model.requests
    assert request["thinking"] == {"type": "disabled"}
    assert request["response_format"] == {"type": "json_object"}
    assert scripted_model.headers[0]["Authorization"] == "Bearer sk-0123456789"
    kept = [list(rows.values()) for rows in (Deployment.history, Event.objects, grant.model_calls)]
    assert "sk-0123" not in str(kept) + Visitor(it).read(f"{ADD}?from={deployment.id}")


@pytest.mark.parametrize(
    ("fields", "is_outside"),
    [
        ({"server": "llama_cpp"}, False),
        ({"server": "other"}, True),
        ({"server": "other", "location": "inside"}, False),
        ({"location": "outside"}, True),
        ({"server": "ollama", "model": "gpt-oss:120b-cloud"}, True),
    ],
)
def test_inside_is_presumed_only_of_a_self_hosted_server(add, fields, is_outside):
    add(**fields)
    assert Deployment.objects.get().is_outside == is_outside


def test_an_address_beyond_the_network_is_never_inside(add, scripted_model, monkeypatch):
    monkeypatch.setattr(addresses, "PRIVATE", ())
    secure = scripted_model.base_url.replace("http", "https")
    assert "needs https" in errors_of(add())
    assert "not on the hospital's own" in errors_of(add(base_url=secure, location="inside"))
    add(base_url=secure)
    assert Deployment.objects.get().is_outside


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"server": "deepseek", "location": "inside"}, "vendor's cloud"),
        ({"server": "embedded"}, "valid choice"),
        ({"key_name": "sk-pasted-by-mistake"}, "valid choice"),
        ({"key_name": "DATABASE_URL"}, "valid choice"),
        ({"model": ""}, "required"),
        ({"server": "other", "base_url": ""}, "required"),
        ({"context_tokens": 512}, "1024"),
        ({"job": "embedding", "context_tokens": 8}, "64"),
        ({"job": "reranking", "server": "ollama"}, "does not offer"),
        ({"reasoning_tokens": 20_000}, "half of the context"),
        ({"input_price": -1}, "greater than or equal to 0"),
        ({"question_prefix": "query: "}, "Only an embedding model"),
    ],
)
def test_a_mistake_is_named_and_nothing_saved(add, fields, message):
    assert message in errors_of(add(**fields))
    assert not Deployment.objects.exists()


def test_the_same_model_twice_is_two_deployments(add):
    add()
    add(priority=20)
    slugs = Deployment.objects.values_list("slug", "number")
    assert set(slugs) == {("vllm-qwen-qwen3-32b", 1), ("vllm-qwen-qwen3-32b-2", 1)}


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"status": "ready"}, "The model answered in"),
        (Reply("key sk-1 is bad", status=401), "(unauthorised, HTTP 401)"),
    ],
)
def test_a_form_can_be_tried_without_saving_it(add, scripted_model, reply, message):
    scripted_model.reply = reply
    page = text_of(add("_test"))
    assert message in page
    assert "Qwen/Qwen3-32B" in page
    assert not Deployment.objects.exists()
    assert Event.objects.get(act=Act.MODEL_CALLED).patient is None


def test_a_reviewer_can_try_what_awaits_them(hospital, reviewer, scripted_model):
    scripted_model.reply = {"status": "ready"}
    address = page_of(deploy(scripted_model, hospital), "test")
    assert Visitor(reviewer).get(address).status_code == 405
    assert "The model answered in" in text_of(Visitor(reviewer).post(address))


def test_the_embedded_model_can_be_tuned_but_not_pointed_elsewhere(it, scripted_model):
    [first] = local.ready(
        base_url=scripted_model.base_url, model="small", context_tokens=4096, stand_in=True
    )
    Visitor(it).fill(f"{ADD}?from={first.id}", timeout_seconds=60, model="other", server="vllm")
    second = Deployment.objects.get(number=2)
    assert (second.slug, second.model, second.timeout_seconds) == ("embedded", "small", 60)
    assert (second.is_embedded, second.is_stand_in, second.is_outside) == (True, True, False)


def test_the_list_says_what_a_run_will_use(it, reviewer, hospital, scripted_model):
    local.downloading("Qwen3", 0.42)
    page = Visitor(it).read("/admin/gateway/deployment/")
    assert "No model is approved" in page
    assert "Qwen3 is being downloaded. 42%" in page
    deploy(scripted_model, hospital, reviewer, is_outside=True)
    assert "No approved data policy" in Visitor(it).read("/admin/gateway/deployment/")


def test_a_policy_cannot_name_another_hospitals_deployment(it, hospital, outsider, scripted_model):
    sync(hospital)
    theirs = deploy(scripted_model, outsider.organisation, is_outside=True, model="their-model")
    page = Visitor(it).fill(
        ADD_POLICY, slug="p", deployment=theirs.id, purposes=["discharge-record"], basis="x"
    )
    assert "valid choice" in errors_of(page)
    assert "their-model" not in text_of(page)


@pytest.mark.parametrize(("job", "path"), [("embedding", "embeddings"), ("reranking", "rerank")])
def test_a_search_model_is_tried_and_saved_in_the_same_form(add, scripted_model, job, path):
    fields = {"job": job, "base_url": f"{scripted_model.base_url}/{path}"}
    assert "The model answered in" in text_of(add("_test", **fields))
    scripted_model.spoil = lambda _: {}
    assert "(malformed)" in text_of(add("_test", **fields))
    add(**fields)
    deployment = Deployment.objects.get()
    assert (deployment.job, deployment.context_tokens) == (job, 512)


def test_a_model_that_tells_nothing_apart_is_noticed(add, scripted_model):
    scripted_model.spoil = lambda body: {"data": [i | {"embedding": [1]} for i in body["data"]]}
    assert "did not prefer" in text_of(add("_test", job="embedding"))


def test_a_new_version_keeps_its_job_and_a_prefix_its_space(it, embedder):
    Visitor(it).fill(f"{ADD}?from={embedder.id}", job="chat", question_prefix="query: ")
    second = Deployment.objects.get(number=2)
    assert (second.job, second.question_prefix) == ("embedding", "query: ")


def test_an_outside_embedding_model_is_led_to_a_policy_for_the_library(add, it):
    page = add(job="embedding", location="outside").content.decode()
    link = unescape(re.search(r'href="([^"]+)">Write a policy', page)[1])
    Visitor(it).fill(link, basis="Contract 12")
    assert DataPolicy.objects.get().purposes == ["library"]
