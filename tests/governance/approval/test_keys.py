"""Where a named key may go before a second person has agreed."""

import pytest
from django.apps import apps

from agents.tools.models import ToolServer
from governance.approval.actions import approve, propose, reject, retire
from governance.approval.keys import new_addresses
from governance.approval.models import Approvable, State
from governance.audit.models import Act, Event
from governance.audit.refusals import Refusal
from governance.gateway.models import Deployment
from portal.interop.fhir.models import FhirSource
from portal.interop.launch.models import SignedLink, SmartLaunch
from portal.interop.outbox.models import Destination, Webhook
from portal.interop.views.models import View
from portal.printing.models import Printer
from tests.admin_pages import Visitor, page_of, text_of
from tests.scripted_model import deploy

HOME, AWAY = "http://127.0.0.1:1", "http://127.0.0.1:2"
ADD = "/admin/gateway/deployment/add/"
KINDS = [
    (Deployment, {"key_name": "ehr", "context_tokens": 4096}, "base_url"),
    (ToolServer, {"key_name": "ehr"}, "address"),
    (Printer, {"key": "ehr", "width": 1, "depth": 1, "height": 1}, "address"),
    (View, {"key": "ehr"}, "address"),
    (SmartLaunch, {"key": "ehr"}, "address"),
    (Webhook, {"key": "new", "old_key": "ehr"}, "address"),
    (Destination, {"key": "ehr", "authentication": "basic"}, "address"),
    (Destination, {"key": "ehr", "authentication": "smart"}, "token_address"),
    (FhirSource, {"key": "ehr", "authentication": "oauth"}, "token_address"),
    (FhirSource, {"key": "ehr", "authentication": "bearer"}, "files_address"),
]


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_EHR", "s3cret")


def stored(model, organisation, **fields):
    usual = {"slug": "ehr", "number": 1, "state": State.APPROVED}
    return model.objects.create(organisation=organisation, **usual | fields)


def using_the_key(organisation, address=HOME, **more):
    proof = {"key": "ehr", "authentication": "bearer", "address": address}
    return stored(FhirSource, organisation, **proof | more)


def new_for(address, organisation, key="ehr"):
    return new_addresses(Deployment(organisation=organisation, base_url=address, key_name=key))


def test_every_kind_that_names_an_api_key_is_tried_here():
    kinds = (model for model in apps.get_models() if issubclass(model, Approvable))
    keyed = {m for m in kinds if {"key", "key_name"} & {f.name for f in m._meta.fields}}
    assert keyed - {SignedLink} == {model for model, *_ in KINDS}  # Its keys are kept apart.


@pytest.mark.parametrize(("model", "fields", "where"), KINDS)
def test_each_kind_guards_its_key_and_is_held_to_the_rule(hospital, model, fields, where):
    stored(model, hospital, **fields, **{where: f"{HOME}/fhir"})
    assert new_for(f"{HOME}/v1", hospital) == {}
    assert new_for(f"{AWAY}/v1", hospital) == {"ehr": AWAY}
    assert new_for(f"{AWAY}/v1", hospital, key="unused") == {}
    assert new_addresses(model(organisation=hospital, **fields, **{where: AWAY}))["ehr"] == AWAY


def test_an_origin_is_the_scheme_the_host_and_the_port(hospital):
    using_the_key(hospital, "https://ehr.example/fhir")
    stored(View, hospital, key="ehr", address="mysql+pymysql://reader@db.example/his")
    same = ["https://EHR.example:443/v1", "mysql+pymysql://other@db.example/lis"]
    others = ["http://ehr.example", "https://ehr.example:8443", "https://ehr.example.test"]
    others += ["https://ehr.example@away.example", "https://db.example", "https://ehr.example:80"]
    assert [each for each in same + others if new_for(each, hospital)] == others


@pytest.mark.parametrize(
    "idle",
    [{"token_address": AWAY}, {"address": AWAY, "authentication": "none"}],
)
def test_an_address_that_never_gets_the_key_is_not_approved_for_it(hospital, idle):
    using_the_key(hospital, **idle)
    assert new_for(AWAY, hospital) == {"ehr": AWAY}


def test_retiring_frees_no_key_and_closes_its_address(hospital, it):
    retire(using_the_key(hospital), by=it)
    assert (new_for(AWAY, hospital), new_for(HOME, hospital)) == ({"ehr": AWAY}, {"ehr": HOME})


def test_another_hospitals_key_is_guarded_too(hospital, outsider):
    using_the_key(outsider.organisation)
    assert (new_for(AWAY, hospital), new_for(HOME, hospital)) == ({"ehr": AWAY}, {"ehr": HOME})


def test_only_an_approval_opens_an_address(hospital, it, reviewer):
    using_the_key(hospital)
    server = {"slug": "mine", "protocol": "http", "address": AWAY, "key_name": "ehr"}
    reject(propose(ToolServer(**server), by=it), by=reviewer)
    waiting = propose(ToolServer(**server), by=it)
    with pytest.raises(Refusal, match="will go to a new address"):
        approve(waiting, by=reviewer)
    assert new_for(AWAY, hospital) == {"ehr": AWAY}
    approve(waiting, by=reviewer, confirmed=["key:ehr"])
    assert new_for(AWAY, hospital) == {}


def test_a_new_key_is_tested_anywhere_and_one_in_use_is_not(hospital, it, scripted_model):
    typed = {"server": "vllm", "base_url": scripted_model.base_url, "model": "m", "key_name": "ehr"}
    assert "The model answered" in text_of(Visitor(it).fill(ADD, "_test", **typed))
    assert scripted_model.headers[0]["Authorization"] == "Bearer s3cret"

    using_the_key(hospital)
    scripted_model.headers.clear()
    page = Visitor(it).fill(ADD, "_test", **typed)
    assert "a reviewer must approve the new address first" in text_of(page)
    assert page.context["adminform"].form["model"].value() == "m"
    assert not scripted_model.headers
    assert Event.objects.get(act=Act.REFUSED, actor=it).detail == {"code": "new_address"}


def test_the_reviewer_confirms_the_address_and_only_then_can_test_it(
    hospital, reviewer, scripted_model
):
    using_the_key(hospital)
    deployment, second = deploy(scripted_model, hospital, key_name="ehr"), Visitor(reviewer)
    page = text_of(second.post(page_of(deployment, "test")))
    assert "Nothing was sent." in page
    assert not scripted_model.headers
    origin = scripted_model.base_url.removesuffix("/v1")
    assert f'value="key:ehr" required> The key “ehr” will go to a new address: {origin}.' in page
    second.post(page_of(deployment, "decide"), decision="approve", confirmed="key:ehr")
    assert "The model answered" in text_of(second.post(page_of(deployment, "test")))
