"""Against SEKMET (Apache-2.0), a whole hospital system that we did not write: its store, search,
paging, history, bulk export and token endpoint, and the workflows that make its resources."""

import json
from base64 import b64encode

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from django.contrib.messages import ERROR

from portal.chart.models import FactVersion
from portal.interop.fhir.client import connect
from portal.interop.fhir.faults import Refusal
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.probe import probe
from portal.interop.fhir.reading import progress
from portal.interop.fhir.signing import public_keys
from portal.interop.models import Posting
from tests.portal.interop.fhir.sources import STAFF, a_source, charted, parked, poll
from tests.portal.interop.sekmet import running_sekmet


def _one_line(key):
    form = serialization.Encoding.DER, serialization.PrivateFormat.PKCS8
    return b64encode(key.private_bytes(*form, serialization.NoEncryption())).decode()


def _keys():
    return {
        "us": "s3cret",
        "ec": _one_line(ec.generate_private_key(ec.SECP384R1())),
        "rsa": _one_line(rsa.generate_private_key(65537, 2048)),
    }


def _ways_in(keys):
    clients = [{"client_id": n, "jwks": json.loads(public_keys(keys[n]))} for n in ("ec", "rsa")]
    clients.append({"client_id": "us", "client_secret": "s3cret"})
    ways = {"users": {"us": "s3cret"}, "tokens": ["s3cret"], "smart_clients": clients}
    return {"types": ["basic", "bearer", "smart"], **ways}


@pytest.fixture
def sekmet(tmp_path, monkeypatch):
    for name, key in (keys := _keys()).items():
        monkeypatch.setenv(f"COUNTERSIGN_MODEL_KEY_{name.upper()}", key)
    with running_sekmet(tmp_path, ("us", "s3cret"), server_auth=_ways_in(keys)) as server:
        yield server


def _each_way_in_works(base):
    for way, who in {"basic": "us", "bearer": "us", "oauth": "us", "smart": "rsa"}.items():
        with connect(FhirSource(address=base, authentication=way, client=who, key=who)) as server:
            assert server.get("Patient").json()["total"] == 2
    with connect(FhirSource(address=base)) as server, pytest.raises(Refusal, match="401"):
        server.get("Patient")


def test_a_hospital_is_exported_and_then_followed(hospital, it, sekmet, monkeypatch):
    base = str(sekmet.base_url.join("/fhir"))
    sekmet.run("adt.facility")
    for number in "12":
        sekmet.run("adt.register_patient", mrn=number)
    (kept,), (duplicate,) = (sekmet.ids("Patient", identifier=number) for number in "12")
    sekmet.run("adt.admit", patient=kept)
    sekmet.run("clinical.vitals", patient=duplicate)
    _each_way_in_works(base)

    proof = {"authentication": "smart", "client": "ec", "key": "ec"}
    source = a_source(hospital, address=base, method="both", staff_system=STAFF, **proof)
    assert ERROR not in [result.level for result in probe(source, by=it)]
    while not source.line.place.get("has_exported"):
        assert not poll(source)
    vitals = sekmet.ids("Observation")
    assert charted().keys() == set(vitals)
    assert _caring() == {"Ward 4A - Internal Medicine", "Gregory House P-1001"}

    (stay,) = sekmet.ids("Encounter")
    sekmet.run("adt.transfer", encounter=stay)
    sekmet.run("orders.full_lab_cycle", patient=kept, encounter=stay)
    sekmet.run("meds.prescribe", patient=kept, encounter=stay)
    sekmet.run("adt.merge_patients", survivor=kept, merged=duplicate)
    sekmet.delete(f"/fhir/Observation/{vitals[0]}").raise_for_status()
    monkeypatch.setattr(progress, "COUNT", 5)
    assert not poll(source)
    assert charted().keys() == set(sekmet.ids("Observation"))
    assert charted("medicine").keys() == set(sekmet.ids("MedicationRequest")) != set()
    assert len({fact.patient_id for fact in charted().values()}) == 1
    assert _caring() == {"Ward 5B - Surgery", "Gregory House P-1001"}

    before = FactVersion.objects.count()
    assert not poll(source)
    assert FactVersion.objects.count() == before
    assert not parked()


def _caring():
    return set(Posting.objects.filter(ends_at=None).values_list("team__name", flat=True))
