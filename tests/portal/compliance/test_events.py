from datetime import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from governance.audit import actions as audit
from governance.audit.models import Act, Event
from tests.portal.chart.pages.wards import links_in, person, text_of


@pytest.fixture
def trail(as_, compliance):
    def trail(**filters):
        response = as_(compliance).get("/compliance/", filters)
        return [entry.event for entry in response.context["entries"]]

    return trail


@pytest.mark.parametrize("who", ["doctor", "nurse", "outsider", "it", "reviewer", "superuser"])
@pytest.mark.parametrize("page", ["/compliance/", "/compliance/changes/"])
def test_only_a_compliance_officer_looks(as_, request, who, page):
    user = request.getfixturevalue(who)
    assert as_(user).get(page).status_code == 403
    assert Event.objects.filter(actor=user, act=Act.REFUSED).exists()


def test_another_hospitals_events_and_people_stay_its_own(trail, outsider, as_, compliance):
    theirs = audit.record(Act.REFUSED, by=outsider, code="absent")
    assert theirs not in trail()
    assert trail(actor=outsider.id) == []
    assert "outsider" not in as_(compliance).get("/compliance/").text


def test_looking_is_on_record_without_the_name_that_was_typed(trail, patient, compliance):
    trail(patient="王建国")
    trail(about=patient.id)
    looks = Event.objects.filter(act=Act.TRAIL_READ, actor=compliance).order_by("id")
    assert [(look.patient, look.detail) for look in looks] == [
        (None, {"filters": ["patient"]}),
        (patient, {"filters": ["about"]}),
    ]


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
    assert trail(act="refused", since="0001-01-01", until="9999-12-31") == events[::-1]


@pytest.mark.parametrize(
    "filters",
    [{"since": "soon"}, {"tab": "x"}, {"about": "x"}, {"before": "1e99"}, {"patient": "\x00"}],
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
    assert len(queries) < 40
    assert not any("OFFSET" in query["sql"] or "COUNT(" in query["sql"] for query in queries)


def test_an_opened_source_opens_again_and_names_stay_text(admit, as_, compliance, doctor):
    patient = admit(person(name="<i>李雷</i>"))
    source = f"/sources/patient/{patient.id}/1/"
    as_(doctor).get(source)
    page = as_(compliance).get("/compliance/", {"about": patient.id})
    assert "doctor Opened a source <i>李雷</i>" in text_of(page)
    assert "<i>" not in page.text
    assert links_in(page, "/sources/") == [source]
    assert as_(compliance).get(source).status_code == 200
