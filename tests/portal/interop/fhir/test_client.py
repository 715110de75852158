from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.utils import timezone

from governance.gateway import addresses
from portal.interop.fhir.client import connect
from portal.interop.fhir.faults import FhirFault, Outage, Refusal
from portal.interop.fhir.models import FhirSource


@pytest.fixture
def server(ehr, monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_EHR", "s3cret")
    ehr.files |= {"token": {"access_token": "t", "expires_in": 300}, "Patient/p": {"id": "p"}}
    proof = {"client": "us", "key": "ehr", "token_address": f"{ehr.base}/token"}
    with connect(FhirSource(address=ehr.base, authentication="oauth", **proof)) as connected:
        yield connected


def test_a_token_is_kept_until_it_is_refused_and_then_renewed_once(server, ehr):
    server.get("Patient/p"), server.get("Patient/p")
    ehr.fails("Patient", (401,))
    assert server.get("Patient/p").json() == {"id": "p"}
    assert ehr.asked.count("POST token") == 2
    ehr.fails("Patient", *[(401,)] * 3)
    with pytest.raises(Refusal, match="credentials"):
        server.get("Patient/p")
    assert ehr.asked.count("POST token") == 3


def test_a_write_is_sent_once_and_says_whether_it_may_have_been_heard(server, ehr):
    for path, may_have_heard in (("token", False), ("Patient", True)):
        ehr.fails(path, "hang up")
        with pytest.raises(Outage) as raised:
            server.send("POST", "Patient", {"resourceType": "Patient"})
        assert raised.value.may_have_heard is may_have_heard
    assert ehr.asked.count("POST Patient") == 1


def test_retry_after_may_be_a_date(server, ehr):
    soon = format_datetime(timezone.now() + timedelta(minutes=2), usegmt=True)
    ehr.fails("Patient", (503, "", {"Retry-After": soon}))
    with pytest.raises(Outage) as raised:
        server.get("Patient/p")
    assert 100 < raised.value.wait <= 120


def test_credentials_follow_no_link_or_redirect_to_another_origin(server, ehr, elsewhere):
    there = elsewhere.origin.removeprefix("http://")
    for link in (elsewhere.base, f"//{there}/fhir", f"{ehr.origin}@{there}/fhir"):
        with pytest.raises(FhirFault, match="not followed"):
            server.get(link)
    ehr.fails("Patient", (302, "", {"Location": elsewhere.base}))
    with pytest.raises(Refusal, match="another address"):
        server.get("Patient/p")
    assert not elsewhere.asked


def test_nothing_is_sent_once_the_address_leads_outside(server, ehr, monkeypatch):
    monkeypatch.setattr(addresses, "PRIVATE", ())
    with pytest.raises(FhirFault, match="outside the hospital"):
        server.get("Patient/p")
    assert not ehr.asked
