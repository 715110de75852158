import pytest

from tests.portal.interop.hooks.calling import BASE, approve_caller, token, valid_cards
from tests.portal.interop.launch.doors import load_from
from tests.portal.pharmacy.conftest import pharmacist, stocked  # noqa: F401
from tests.ward import Chart


@pytest.fixture
def caller(reviewer):
    return approve_caller(reviewer)


@pytest.fixture
def post(client, caller):
    def sent(path, body, content_type="application/json", **more):
        signed = {"Authorization": f"Bearer {token(f'http://testserver/cds-services/{path}')}"}
        return client.post(f"/cds-services/{path}", body, content_type, headers=signed, **more)

    return sent


@pytest.fixture
def cards(post, stocked, doctor):  # noqa: F811
    def answered(body):
        answer = post(body["hook"], body)
        assert answer.status_code == 200, answer.content.decode()
        return valid_cards(answer.json())

    return answered


@pytest.fixture
def on_warfarin(care_team, tmp_path):
    chart = Chart("A001", "王建国", tmp_path, care_team)
    chart.resources["stay"] |= {"status": "in-progress", "period": {"start": "2026-03-01"}}
    drug = {"medicationCodeableConcept": {"text": "华法林 3mg po qd"}}
    chart.put("MedicationRequest", "w", status="active", intent="order", **drug)
    return load_from(BASE, chart)
