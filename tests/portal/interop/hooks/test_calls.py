"""Calls as record systems really send them, well formed or not."""

import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from portal.interop.hooks.models import Caller
from tests.portal.interop.hooks.calling import (
    AMIODARONE,
    WARFARIN,
    bundle,
    call,
    order,
    standing,
    valid_cards,
)
from tests.portal.interop.launch.doors import RecordSystem


def test_a_call_saved_another_way_gets_the_same_cards(post, stocked):
    text = json.dumps(call("order-sign", AMIODARONE, orders=WARFARIN), ensure_ascii=False)

    def summaries(*sent):
        return [card["summary"] for card in post("order-sign", *sent).json()["cards"]]

    clean = summaries(text.encode())
    assert summaries(text.encode("utf-8-sig")) == clean
    assert summaries(text, "application/json; charset=gbk") == clean
    assert "UTF-8" in post("order-sign", text.encode("gbk")).json()["detail"]


def test_a_malformed_call_is_refused_with_its_cause(post):
    many = [order(str(n), "氯雷他定") for n in range(101)]
    for hook, body, cause in [
        ("order-sign", b"{", "not valid JSON"),
        ("order-sign", b"[]", "JSON object"),
        ("order-sign", b"[" * 100_000, "nested"),
        ("order-sign", b" " * 3 * 2**20, "2.5 MB"),
        ("order-sign", call("patient-view"), "only the hook order-sign"),
        ("order-sign", call("order-sign", context={"userId": None}), "context.userId"),
        ("order-sign", call("order-sign", context={"patientId": "Group/1"}), "context.patientId"),
        ("order-sign", call("order-sign", *many), "up to 100"),
        ("order-select", call("order-select", AMIODARONE), "context.selections"),
        ("order-select", call("order-select", context={"selections": ["a"]}), "context.selections"),
    ]:
        refused = post(hook, body)
        assert (refused.status_code in (400, 413), cause in refused.json()["detail"]) == (
            True,
            True,
        )
    assert "context.selections" in Caller.objects.get().line.fault


def places(node):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


ODD = [None, "", "\0", "\ud800", 7, 10**30, True, [], [[]], [7], {}, {"a": 1}, "Patient/p7", "#"]


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_value_anywhere_gets_cards_or_a_cause(post, stocked, on_warfarin, doctor, data):
    stay = {"resourceType": "Encounter", "id": "e7", "identifier": [{"value": "1"}]}
    about = {"selections": ["MedicationRequest/d1"], "encounterId": "e7"}
    body = call("order-select", AMIODARONE, context=about, orders=bundle(WARFARIN), encounter=stay)
    body = json.loads(json.dumps(body))
    node, key = data.draw(st.sampled_from(list(places(body))))
    node[key] = data.draw(st.sampled_from(ODD))
    answer = post("order-select", json.dumps(body))
    assert valid_cards(answer.json()) if answer.status_code == 200 else answer.json()["detail"]


def test_every_published_example_is_answered_or_refused(post, stocked, shared_data):
    outcomes = {}
    with RecordSystem() as theirs:
        for file in sorted((shared_data / "fhir/cds-hooks-requests").glob("*.json")):
            body = json.loads(file.read_text()) | {"fhirServer": theirs.base}
            answer = post(body["hook"], body).json()
            outcomes[file.stem] = answer.get("detail") or standing(valid_cards(answer))["summary"]
    assert not theirs.asked
    assert "context.draftOrders" in outcomes.pop("spec-1-order-sign")
    assert "context.patientId" in outcomes.pop("spec-4-patient-view")
    assert [each.startswith("Not ") for each in outcomes.values()] == [True] * 5
    # One of its results names another patient.
    unread = [name for name, said in outcomes.items() if "could not be read: " in said]
    assert unread == ["opioid-rec-10-patient-view-2-illicit-drugs"]
