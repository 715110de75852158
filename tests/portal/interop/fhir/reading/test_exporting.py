import gzip
import json
from datetime import timedelta

import pytest
from django.utils import timezone

from portal.chart.models import FactVersion
from portal.interop.fhir.reading import manifests
from portal.interop.fhir.taking.intake import Intake
from tests.portal.interop.fhir.sources import a_source, charted, parked, patient, poll, result

TYPES = ["Patient", "Observation"]


@pytest.fixture
def source(hospital, ehr):
    return a_source(hospital, address=ehr.base, types=TYPES, method="export")


def offer(ehr, at=None, **sections):
    """Each section of the manifest as one file. Nothing else can be had of the server."""
    ehr.manifest, at = {"transactionTime": ehr.now.isoformat()}, at or ehr
    for name, bodies in sections.items():
        at.files[f"files/{name}"] = "\n".join(
            b if isinstance(b, str) else json.dumps(b) for b in bodies
        )
        item = {"type": name, "url": f"{at.base}/files/{name}", "count": len(bodies)}
        ehr.manifest.setdefault("output" if name in TYPES else name, []).append(item)
    ehr.held.clear()


def kick_offs(ehr):
    return [path for path in ehr.asked if "$export" in path]


def test_an_export_is_awaited_read_and_deleted_and_the_next_asks_only_for_changes(source, ehr):
    offer(ehr, Observation=[result(ehr, "1"), result(ehr, "2")], Patient=[patient(ehr)])
    ehr.files["files/Observation"] = gzip.compress(ehr.files["files/Observation"].encode())
    ehr.fails("job", (202, "", {"Retry-After": 600}))
    assert not poll(source)
    assert source.line.due_at > timezone.now() + timedelta(minutes=9)
    assert not poll(source)
    assert charted().keys() == {"1", "2"}
    assert ehr.asked[-1] == "DELETE job"
    assert ehr.headers[0]["Prefer"] == "respond-async"

    ehr.now += timedelta(hours=1)
    entry = {"request": {"method": "DELETE", "url": "Observation/1"}}
    offer(ehr, deleted=[{"resourceType": "Bundle", "type": "transaction", "entry": [entry]}])
    assert not poll(source)
    assert charted().keys() == {"2"}
    assert kick_offs(ehr) == [
        "$export?_type=Patient%2CObservation",
        "$export?_type=Patient%2CObservation&_since=2026-02-28T23%3A55%3A03Z",
    ]


def test_after_a_crash_it_goes_on_from_its_place_in_the_file(source, ehr, monkeypatch):
    offer(ehr, Patient=[patient(ehr)], Observation=[result(ehr, id_) for id_ in "123"])
    take, taken = Intake.take, []

    def crash_once(intake, bodies):
        bodies = list(bodies)
        taken.extend(body["id"] for body in bodies)
        if taken == ["p", "1", "2"] and bodies:
            raise MemoryError
        take(intake, bodies)

    monkeypatch.setattr(manifests, "CHUNK", 1)
    monkeypatch.setattr(Intake, "take", crash_once)
    assert "An error in Countersign" in poll(source)
    assert not poll(source)
    assert taken == ["p", "1", "2", "2", "3"]
    assert charted().keys() == {"1", "2", "3"}
    assert (len(kick_offs(ehr)), ehr.asked.count("files/Patient")) == (1, 1)


def test_a_download_that_breaks_off_is_made_again_and_a_bad_line_is_parked(source, ehr):
    offer(ehr, Patient=[patient(ehr)], Observation=['{"resourceType": "Obs', result(ehr, "1")])
    ehr.fails("files/Observation", (200, "{", {"Content-Length": 99, "Connection": "close"}))
    assert not poll(source)
    assert charted().keys() == {"1"}
    assert [each.body.strip() for each in parked()] == ['{"resourceType": "Obs']


@pytest.mark.parametrize(
    ("path", "answers", "said"),
    [
        ("job", [(500,)] * 3, "failed on the FHIR server"),
        ("job", [(404,)], "HTTP 404"),
        ("job", [(200, {})], "not the manifest"),
        ("files/Observation", [(410,)], "HTTP 410"),
        ("files/Observation", [(200, '{"resourceType": "Basic"}')], "has 1 resources"),
    ],
)
def test_an_export_that_failed_or_expired_is_asked_for_again(source, ehr, path, answers, said):
    offer(ehr, Patient=[patient(ehr)], Observation=[result(ehr, "1"), result(ehr, "2")])
    ehr.fails(path, *answers)
    assert said in poll(source)
    assert source.line.due_at > timezone.now() + timedelta(minutes=14)
    assert not poll(source)
    assert charted().keys() == {"1", "2"}
    assert ["_since" in each for each in kick_offs(ehr)] == [False, False]


def test_after_an_error_file_what_came_is_kept_and_no_mark_moves(source, ehr):
    error = {"resourceType": "OperationOutcome", "issue": [{"severity": "error"}]}
    offer(ehr, Patient=[patient(ehr)], error=[error])
    assert "incomplete" in poll(source)
    poll(source)
    assert charted("patient").keys() == {"p"}
    assert [json.loads(each.body) for each in parked()] == [error]
    assert "_since" not in kick_offs(ehr)[-1]


def test_a_server_that_exports_only_patients_is_followed_by_search(hospital, ehr):
    source = a_source(hospital, address=ehr.base, types=TYPES, method="both")
    offer(ehr, Patient=[patient(ehr)])
    ehr.interferes = lambda path: (400,) if path.startswith("$export") else None
    assert not poll(source)
    assert source.line.due_at <= timezone.now()
    result(ehr, "left-out", after=-3600)
    assert not poll(source)
    assert charted().keys() == {"left-out"}
    assert any(path.startswith("Patient?_lastUpdated=ge") for path in ehr.asked)


@pytest.mark.parametrize("is_approved", [False, True])
def test_files_on_another_machine(hospital, ehr, elsewhere, monkeypatch, is_approved):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_EHR", "a-token")
    proof = {"authentication": "bearer", "key": "ehr"}
    files = elsewhere.origin if is_approved else ""
    source = a_source(hospital, address=ehr.base, method="export", files_address=files, **proof)
    offer(ehr, at=elsewhere, Patient=[patient(ehr)])
    assert bool(poll(source)) is not is_approved
    assert FactVersion.objects.exists() is is_approved
    assert [headers["Authorization"] for headers in elsewhere.headers] == [None] * is_approved
