import pytest

from governance.approval.actions import approve
from governance.gateway import addresses
from portal.chart.models import FactVersion
from portal.interop.fhir.models import FhirSource
from tests.admin_pages import Visitor, errors_of, page_of, text_of
from tests.portal.interop.fhir.sources import MRN, a_source, patient, poll, result

ADD = "/admin/interop_fhir/fhirsource/add/"


def propose(it, ehr, **more):
    typed = {"slug": "ehr", "title": "EHR", "issuer": MRN, "address": f" {ehr.base}/metadata "}
    return Visitor(it).fill(ADD, **typed | more)


def test_a_source_is_proposed_approved_and_shows_how_far_it_has_read(it, reviewer, ehr):
    ehr.lacks = ["CareTeam"]
    propose(it, ehr)
    approve(FhirSource.objects.get(), by=reviewer)
    source = FhirSource.in_force().get()
    assert not poll(source)
    page = Visitor(it).read(page_of(source))
    assert "Not offered by the server</th><td>CareTeam<" in page
    assert "Read up to 2026-03-01" in page


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"authentication": "basic", "key": "ehr"}, "Enter the user name"),
        ({"authentication": "bearer"}, "no API key"),
        ({"authentication": "smart", "client": "us", "key": "ehr"}, "SMART needs a private"),
        ({"group": "ward"}, "cannot keep to a group"),
        ({"method": "both", "since": "2026-01-01"}, "cannot begin at a date"),
    ],
)
def test_what_could_not_work_is_not_put_before_a_reviewer(it, ehr, monkeypatch, typed, said):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_EHR", "s3cret")
    assert said in errors_of(propose(it, ehr, **typed))


def test_a_server_outside_the_hospital_is_refused(it, ehr, monkeypatch):
    monkeypatch.setattr(addresses, "PRIVATE", ())
    assert "must be inside the hospital" in errors_of(propose(it, ehr))


def test_the_connection_test_names_what_will_not_work_and_shows_no_patient(hospital, it, ehr):
    types = ["Patient", "CareTeam", "Condition", "Observation"]
    source = a_source(hospital, address=ehr.base, types=types, issuer="urn:mistyped")
    patient(ehr), result(ehr, "1")
    ehr.lacks, ehr.ignores = ["CareTeam"], ["_lastUpdated"]
    ehr.fails("Condition", (403,))
    page = text_of(Visitor(it).post(page_of(source, "test")))
    for said in (
        "can be read: Patient, Observation.",
        "refused: Condition.",
        "does not offer these: CareTeam.",
        "fetches them all: Patient, Observation.",
        f"of urn:mistyped. They have: {MRN}.",
    ):
        assert said in page
    assert "王建国" not in page
    assert not FactVersion.objects.exists()
    ehr.fails("", (401,))
    assert "did not accept the credentials" in text_of(Visitor(it).post(page_of(source, "test")))


@pytest.mark.parametrize("where", ["address", "token_address"])
def test_a_secret_in_use_is_tested_only_where_it_is_approved(
    hospital, it, ehr, elsewhere, monkeypatch, where
):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_EHR", "s3cret")
    proof = {"authentication": "oauth", "client": "us", "key": "ehr", "types": ["Patient"]}
    proof |= {"address": ehr.base, "token_address": f"{ehr.base}/token"}
    a_source(hospital, **proof)
    moved = a_source(hospital, number=2, state="draft", **proof | {where: elsewhere.base})
    assert "approve the new address first" in text_of(Visitor(it).post(page_of(moved, "test")))
    assert not ehr.headers + elsewhere.headers
    stays = a_source(hospital, number=3, state="draft", **proof)
    ehr.files["token"] = {"access_token": "t"}
    assert "can be read: Patient" in text_of(Visitor(it).post(page_of(stays, "test")))
