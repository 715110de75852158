import csv
from datetime import datetime
from hashlib import sha256

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from governance.audit import actions as audit
from governance.audit.models import Act, Event
from portal.compliance import exports
from tests.portal.chart.pages.wards import links_in, person, text_of
from tests.trail import tamper


@pytest.fixture
def trail(as_, compliance):
    def trail(**filters):
        response = as_(compliance).get("/compliance/", filters)
        return [entry.event for entry in response.context["entries"]]

    return trail


@pytest.mark.parametrize("who", ["doctor", "nurse", "outsider", "it", "reviewer", "superuser"])
def test_only_a_compliance_officer_looks(as_, request, who):
    client = as_(user := request.getfixturevalue(who))
    pages = ["", "?export=csv", "changes/", "who-saw/", "overview/", "queues/volume/1/"]
    assert {client.get(f"/compliance/{page}").status_code for page in pages} == {403}
    assert Event.objects.filter(actor=user, act=Act.REFUSED).count() == len(pages)


def test_another_hospitals_events_and_people_stay_its_own(trail, outsider, as_, compliance):
    theirs = audit.record(Act.REFUSED, by=outsider, code="absent")
    assert theirs not in trail()
    assert trail(actor=outsider.id) == []
    assert "outsider" not in as_(compliance).get("/compliance/").text


def test_looking_is_on_record_without_the_name_that_was_typed(trail, patient, compliance):
    trail(patient="王建国")
    trail(person="ｃｏｍｐｌ", tab="reads", since="2026/3/1")
    looks = Event.objects.filter(act=Act.TRAIL_READ, actor=compliance).order_by("id")
    assert [(look.patient, look.detail) for look in looks] == [
        (patient, {}),
        (None, {"person": "compliance", "tab": "reads", "since": "2026-03-01 00:00+08:00"}),
    ]


def test_two_patients_of_one_name_are_never_mixed(as_, compliance, patient, admit):
    namesake = admit(person("q", "王建国", "777"))
    page = as_(compliance).get("/compliance/", {"patient": "王建国"})
    assert page.context["entries"] == []
    assert links_in(page, "about=") == [f"?about={each.id}" for each in (patient, namesake)]


def test_filters_combine(trail, patient, admit, doctor, nurse):
    other = admit(person("q", "李梅", "777"))
    wanted = audit.record(Act.CHART_READ, patient, by=doctor, patient_id=patient.id)
    audit.record(Act.CHART_READ, other, by=doctor, patient_id=other.id)
    audit.record(Act.CHART_READ, patient, by=nurse, patient_id=patient.id)
    refusal = audit.record(Act.REFUSED, by=doctor, patient_id=patient.id)
    for typed in ("建国", "００１２３４５"):
        assert trail(tab="reads", actor=doctor.id, patient=typed) == [wanted]
    assert trail(act="chart_read", actor=doctor.id, about=patient.id) == [wanted]
    assert trail(tab="refusals") == [refusal]


def test_days_are_the_organisations(trail, hospital):
    times = ["02-28T23:59:59", "03-01T00:00:00", "03-01T23:59:59.5", "03-02T00:00:00"]
    events = [
        Event.objects.create(
            organisation=hospital, act=Act.REFUSED, at=datetime.fromisoformat(f"2020-{time}+08:00")
        )
        for time in times
    ]
    assert trail(since="2020-03-01", until="2020-03-01") == [events[2], events[1]]
    minute = {"since_time": "23:59", "until_time": "23:59"}
    assert trail(since="2020-03-01", until="2020-03-01", **minute) == [events[2]]
    assert trail(act="refused", since="0001-01-01", until="9999-12-31") == events[::-1]


@pytest.mark.parametrize(
    "filters",
    [
        *(
            {"since": "soon"},
            {"since_time": "08:00"},
            {"since": "2026-02-01", "until": "2026-01-01"},
        ),
        *({"tab": "x"}, {"about": "x"}, {"before": "1e99"}, {"before": "9" * 30}),
        *({"patient": "\x00"}, {"person": "nobody", "export": "csv"}, {"deployment": "x"}),
    ],
)
def test_a_filter_that_cannot_be_read_is_an_error_and_not_ignored(as_, compliance, filters):
    response = as_(compliance).get("/compliance/", filters)
    assert response.context["entries"] == []
    assert 'role="alert"' in response.text


def test_pages_neither_count_nor_offset_nor_shift(as_, compliance, doctor, patient):
    made = [audit.record(Act.REFUSED, by=doctor, patient_id=patient.id) for _ in range(101)]
    client, seen, following = as_(compliance), [], ["?tab=refusals"]
    with CaptureQueriesContext(connection) as queries:
        while following:
            page = client.get(f"/compliance/{following[0]}")
            seen += [entry.event for entry in page.context["entries"]]
            following = links_in(page, "before=")
            audit.record(Act.REFUSED, by=doctor)
    assert seen == made[::-1]
    assert len(queries) < 50
    of_events = [query["sql"] for query in queries if "audit_event" in query["sql"]]
    assert not any("OFFSET" in sql or "COUNT(" in sql for sql in of_events)


def test_an_opened_source_opens_again_and_names_stay_text(admit, as_, compliance, doctor):
    patient = admit(person(name="<i>李雷</i>"))
    source = f"/sources/patient/{patient.id}/1/"
    as_(doctor).get(source)
    page = as_(compliance).get("/compliance/", {"about": patient.id})
    assert "doctor Opened a source <i>李雷</i>" in text_of(page)
    assert "<i>" not in page.text
    assert links_in(page, "/sources/") == [source]
    assert as_(compliance).get(source).status_code == 200


def test_an_event_still_names_its_account_when_people_are_tampered_with(as_, compliance, nurse):
    audit.record(Act.SIGNED_IN, by=nurse)
    tamper("UPDATE audit_event SET target_type = 'runs.run', target_id = 'x'")
    tamper("UPDATE accounts_user SET username = 'innocent' WHERE username = 'nurse'")
    assert "Account then: nurse" in text_of(as_(compliance).get("/compliance/"))
    Event.objects.create(
        organisation=nurse.organisation, actor_id=10**9, account="gone", act="tried"
    )
    assert "gone Account then: gone Tried" in text_of(as_(compliance).get("/compliance/"))


def test_an_export_is_the_whole_selection_and_is_on_record(as_, compliance, doctor, patient):
    for _ in range(60):
        audit.record(Act.CHART_READ, patient, by=doctor, patient_id=patient.id)
    asked = {"about": patient.id, "act": "chart_read", "export": "csv"}
    file = as_(compliance).get("/compliance/", asked).content
    rows = list(csv.DictReader(file.decode("utf-8-sig").splitlines()))
    told = [(row["Account"], row["Patient"], row["Record number"], row["Basis"]) for row in rows]
    assert told == [("doctor", "王建国", "'0012345", "Care team")] * 60
    event = Event.objects.get(act=Act.EXPORTED, actor=compliance, patient=patient)
    assert event.detail["sha256"] == sha256(file).hexdigest()


def test_an_export_that_is_too_large_is_refused_and_never_cut(as_, compliance, doctor, monkeypatch):
    monkeypatch.setattr(exports, "MOST_ROWS", 2)
    for _ in range(3):
        audit.record(Act.SIGNED_IN, by=doctor)
    page = as_(compliance).get("/compliance/", {"export": "xlsx"})
    assert (page.status_code, "at most 2 rows" in page.text) == (400, True)
    assert not Event.objects.filter(act=Act.EXPORTED).exists()
