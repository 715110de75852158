import gzip
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from governance.access.models import PatientRight
from governance.audit.models import Act, Event
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Kind
from portal.chart import files, report
from portal.chart.actions import import_charts
from portal.chart.models import FactVersion
from tests.portal.chart import resources as r

CHART = [r.patient(), r.encounter(), r.observation(), r.medicine(), r.note(text="青霉素过敏。")]
UUID = "0b9f6a3e-5c1d-4e8a-9b7f-2d4c6e8a0b1c"


@pytest.fixture
def load(hospital, care_team):
    return lambda *paths: import_charts(paths, by=hospital, care_team=care_team)


def lines(resources):
    return "".join(json.dumps(each, ensure_ascii=False) + "\r\n\r\n" for each in resources)


def test_the_same_chart_in_any_form_changes_nothing(send, load, tmp_path):
    send(*CHART)
    versions = FactVersion.objects.count()
    pretty = json.dumps(
        r.bundle(*CHART, base="https://his.example/fhir"),
        indent=1,
        sort_keys=True,
        ensure_ascii=False,
    )
    forms = {
        "reversed.NDJSON": lines(CHART[::-1]).encode("utf-8-sig"),
        "gbk.ndjson.gz": gzip.compress(lines(CHART).encode("gbk")),
        "lines.json": lines(each | {"meta": {"versionId": "7"}} for each in CHART).encode("utf-16"),
        "pretty.json.txt": pretty.encode("utf-16"),
        "pretty.json": pretty.encode("gbk"),
        "array.json": json.dumps(CHART).encode(),
    }
    for name, content in forms.items():
        (tmp_path / name).write_bytes(content)
        result = load(tmp_path / name)
        assert (name, result.unchanged, result.rejected) == (name, len(CHART), [])
    assert FactVersion.objects.count() == versions


def test_decimals_keep_their_digits(admitted, load, charted, tmp_path):
    (tmp_path / "k.json").write_text(json.dumps(r.observation(value=4.25)).replace("4.25", "4.20"))
    load(tmp_path / "k.json")
    assert str(charted(Kind.OBSERVATION)[0].quantity) == "4.20 mmol/L"


@pytest.mark.parametrize("is_together", [True, False])
@pytest.mark.parametrize(
    ("subject", "encounter"),
    [
        (r.ref("Patient/p1/_history/2"), r.ref("Encounter/e1/_history/1")),
        (
            r.ref("https://his.example/fhir/Patient/p1"),
            r.ref("https://his.example/fhir/Encounter/e1"),
        ),
        (r.ref(f"urn:uuid:{UUID}"), r.ref(f"urn:uuid:{UUID.upper()}")),
        (r.ref(f"Patient?identifier={r.RECORDS}%7C100001"), r.ref("Encounter?identifier=zy|7")),
        ({"identifier": {"system": r.RECORDS, "value": "100001"}}, {"identifier": {"value": "7"}}),
    ],
)
def test_every_form_of_reference(subject, encounter, is_together, load, charted, tmp_path):
    first = r.bundle(r.patient(), r.encounter(identifier=[{"system": "zy", "value": "7"}]))
    for entry in first["entry"]:
        entry["fullUrl"] = f"urn:uuid:{UUID}"
    (tmp_path / "z.json").write_text(json.dumps(first))
    late = r.write(
        tmp_path / "a.ndjson", r.observation(at="2027", subject=subject, encounter=encounter)
    )
    for paths in [[tmp_path]] if is_together else [[tmp_path / "z.json"], [late]]:
        assert load(*paths).rejected == []
    assert charted(Kind.OBSERVATION)[0].encounter == str(Encounter.objects.get().id)


def test_names_come_from_earlier_imports(send, charted):
    product = r.resource("Medication", "7", {"code": {"text": "华法林"}}, {})
    writer = r.resource("Practitioner", "d", {"name": [{"text": "李医生"}]}, {})
    order = r.medicine(
        name=None, medicationReference=r.ref("Medication/7"), requester=r.ref("Practitioner/d")
    )
    dose = {"resourceType": "MedicationAdministration", "id": "g", "subject": r.ref("Patient/p1")}
    dose |= {"medicationCodeableConcept": r.coded("W3"), "request": r.ref("MedicationRequest/m1")}
    send(r.patient(), product, writer)
    send(order)
    send(dose)
    assert [(f.name, f.author) for f in charted(Kind.MEDICINE)] == [
        ("华法林", ""),
        ("华法林", "李医生"),
    ]


def test_another_systems_medication_is_not_borrowed(send, load, tmp_path):
    product = r.resource("Medication", "7", {"code": {"text": "华法林"}}, {})
    order = r.medicine(name=None, medicationReference=r.ref("Medication/7"))
    ours = r.write(tmp_path / "ours.json", r.patient(), product)
    theirs = r.write(tmp_path / "theirs.json", r.patient(name="Ann Lee", system="other"), order)
    load(ours)
    for paths in ([theirs], [ours, theirs], [theirs]):
        assert "was not found" in load(*paths).rejected[0].why


def test_results_inside_a_report_follow_it(admitted, send, charted):
    inside = [r.observation("k", at=None, subject=None), r.observation("na", "血钠", 131)]
    panel = r.report(contained=inside, result=[r.ref("#k"), r.ref("#na")])
    send(panel)
    assert [(f.name, f.at.day) for f in charted(Kind.OBSERVATION)] == [
        ("血钾", "2026-03-02"),
        ("血钠", "2026-03-02"),
    ]
    send(panel | {"result": [r.ref("#k")]})
    assert [(f.name, f.source.version) for f in charted(Kind.OBSERVATION)] == [("血钾", 1)]


def test_a_fault_is_listed_and_stops_nothing(admitted, load, charted, tmp_path):
    faults = {
        "not valid JSON": '{"resourceType": "Observation", "id": ',
        "no resourceType": "42",
        "nested more deeply": '{"resourceType": "Observation", "a": ' + "[" * 300 + "]" * 300 + "}",
        "than any FHIR resource": "[" * 100_000,
        "not text": json.dumps(r.observation("o2", "\ud800")),
        "is not a date": json.dumps(r.observation("o3", at="03/02/2026")),
        "Patient/nobody": json.dumps(r.observation("o4", subject=r.ref("Patient/nobody"))),
        "not a Patient": json.dumps(r.observation("o5", subject=r.ref("Group/1"))),
        "longer than": json.dumps(r.observation("o" * 5000)),
    }
    good = json.dumps(r.observation(name="血\0钾")), json.dumps({"resourceType": "Claim"})
    (path := tmp_path / "a.ndjson").write_text("\n".join([*faults.values(), *good]))
    result = load(path)
    why = dict(result.rejected)
    assert [cause for n, cause in enumerate(faults, 1) if cause not in why[f"{path}:{n}"]] == []
    assert (result.created, result.skipped, charted(Kind.OBSERVATION)[0].name) == (1, 1, "血钾")


def test_files_that_cannot_be_read_say_why(load, tmp_path):
    contents = {
        "plan.md": (b"# Origin", "Only FHIR"),
        "cut.json.gz": (gzip.compress(json.dumps(r.patient()).encode())[:-20], "cut short"),
        "empty.json": (b"", "empty"),
        "note.txt": (b"Stable.", "--patient"),
        "pretty.json": (b'{\n\n"resourceType": "Patient",\n}', "line 4"),
    }
    for name, (content, _cause) in contents.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "README.md").write_text("# About this export")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    why = dict(load(tmp_path, tmp_path / "missing.json").rejected)
    assert "no such file" in why.pop(str(tmp_path / "missing.json"))
    assert {
        name: cause in why.pop(str(tmp_path / name)) for name, (_, cause) in contents.items()
    } == dict.fromkeys(contents, True)
    assert why == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"{" + b" " * 2**21, "limit of 1 MB"), (b"\n" * 2**21, "unpacks to more")],
    ids=["line", "file"],
)
def test_a_gzip_bomb_is_refused(content, cause, load, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_DOCUMENT", 2**20)
    (tmp_path / "bomb.ndjson.gz").write_bytes(gzip.compress(content))
    assert cause in load(tmp_path).rejected[0].why


def test_endless_rejections_are_counted(load, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MAX_LISTED", 2)
    (tmp_path / "a.ndjson").write_text("{}\n" * 5)
    assert load(tmp_path).rejected[2:] == [("…", "3 more were rejected, and are not listed.")]


def test_patients_are_admitted_in_a_few_statements(load, tmp_path, care_team):
    def statements(name, numbers):
        path = r.write(tmp_path / name, *(r.patient(f"p{n}", number=f"N{n}") for n in numbers))
        with CaptureQueriesContext(connection) as queries:
            assert load(path).created == len(numbers)
        return len(queries)

    assert statements("few.ndjson", range(2)) >= statements("many.ndjson", range(2, 60))
    assert PatientRight.objects.filter(group=care_team.group).count() == 60
    for act in (Act.CHART_IMPORTED, Act.RIGHTS_CHANGED):
        events = Event.objects.filter(act=act).exclude(patient=None)
        assert len(events) == len({each.patient_id for each in events}) == 60


def test_a_patient_whom_one_batch_has_under_two_numbers_is_one(load, tmp_path):
    both = [{"system": r.RECORDS, "value": number} for number in ("200002", "100001")]
    later = r.patient("p2", identifier=both, gender="female")
    result = load(r.write(tmp_path / "a.ndjson", r.patient(), r.patient("p3", number="3"), later))
    assert (len(result.patients), result.created, result.updated) == (2, 2, 1)
    assert Patient.objects.get(id=result.patients[0]).sex == "female"


def test_a_cds_hooks_request_is_told_where_to_go(load, shared_data):
    requests = sorted((shared_data / "fhir" / "cds-hooks-requests").glob("*.json"))
    result = load(*requests)
    assert [where for where, why in result.rejected if "CDS Hooks" in why] == [*map(str, requests)]
    assert (len(requests), result.charted) == (7, 0)
