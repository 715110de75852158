from uuid import uuid4

import pytest
from django.db import connection
from django.db.models.functions import Now
from django.test.utils import CaptureQueriesContext

from governance.access.actions import restrict
from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from portal.chart.entries import Unreadable
from portal.interop import actions, parking, roster
from portal.interop.feeding import refuse_mended_merge
from portal.interop.fhir.models import FhirSource
from portal.interop.mentions import patients_in
from portal.interop.models import Line, Parked
from tests.admin_pages import Visitor, page_of, text_of
from tests.portal.chart import resources as r
from tests.portal.chart.conftest import send  # noqa: F401
from tests.portal.interop.fhir.sources import a_source

BODY = "王建国 <b>\nbad"


@pytest.fixture
def link(hospital):
    return a_source(hospital)


@pytest.fixture
def taken(monkeypatch):
    """What went through: anything that does not say "bad"."""

    def replay(_link, body):
        if "bad" in body:
            raise Unreadable(f"It says {body}")
        bodies.append(body)

    monkeypatch.setattr(FhirSource, "replay", replay)
    return (bodies := [])


def test_a_resend_waits_once_and_a_good_copy_ends_the_wait(link):
    parking.park(link, "first", "Why.", key="7")
    parking.park(link, "second", "Why.", key="7")
    assert [each.body for each in parking.waiting()] == ["second"]
    parking.settle(link, ["7"])
    assert not parking.waiting()


def test_one_that_came_early_goes_through_by_itself(link, taken):
    for body in ("early", "bad"):
        parking.park(link, body, "No patient.", is_early=True)
    parking.park(link, "left to a person", "Why.")
    Parked.objects.exclude(retry_at=None).update(retry_at=Now())
    parking.retry_early()
    parking.retry_early()
    assert taken == ["early"]
    assert parking.waiting().count() == 2


def test_only_opening_it_shows_a_message_and_that_is_on_the_trail(link, it):
    parked, visitor = parking.park(link, BODY, f"Of {BODY}", label="ADT^A01"), Visitor(it)
    for page in ("/admin/interop/parked/", page_of(parked)):
        assert "ADT^A01" in visitor.read(page)
        assert "王建国" not in visitor.read(page)
    assert "王建国 &lt;b&gt;" in visitor.post(page_of(parked, "mend")).text
    assert Event.objects.get(act=Act.MESSAGE_READ).actor == it


def test_staff_are_led_to_their_own_hospitals_messages_only(link, it, outsider):
    parked, visitor = parking.park(link, BODY, "Why."), Visitor(it)
    Line.objects.create(organisation=outsider.organisation, slug="theirs").parked.create()
    assert "Messages that could not be read: 1" in visitor.read("/admin/")
    listed = visitor.read(f"/admin/interop/parked/?link={link.slug}")
    assert page_of(parked, "mend") in listed
    assert "theirs" not in listed
    assert page_of(parked, "mend") not in visitor.read("/admin/interop/parked/?link=theirs")


def test_a_correction_is_kept_beside_the_original_until_it_goes_through(link, taken, it):
    parked, visitor = parking.park(link, BODY, "Why."), Visitor(it)
    assert "It says still bad" in text_of(visitor.post(page_of(parked, "mend"), text="still bad"))
    assert "has gone through" in text_of(visitor.post(page_of(parked, "mend"), text="good"))
    parked.refresh_from_db()
    assert (taken, parked.body, parked.state) == (["good"], BODY, "settled")
    assert visitor.post(page_of(parked, "mend"), text="again").status_code == 409


def test_many_are_replayed_or_discarded_together(link, taken, it):
    good, bad = (parking.park(link, body, "Why.") for body in ("good", "bad"))
    for action, parked in (("replay_selected", good), ("discard_selected", bad)):
        Visitor(it).post("/admin/interop/parked/", action=action, _selected_action=parked.id)
    parking.retry_early()
    assert dict(Parked.objects.values_list("body", "state")) == {
        "good": "settled",
        "bad": "discarded",
    }


def test_nobody_opens_a_chart_to_themselves_by_a_correction(link, it, bare_stay, monkeypatch):
    def replay(link, number):
        roster.place(link, [roster.Placement(bare_stay.patient_id, attending=[number])])

    monkeypatch.setattr(FhirSource, "replay", replay)
    parked = parking.park(link, "1001", "Why.")
    assert "Someone else" in text_of(Visitor(it).post(page_of(parked, "mend"), text="it"))
    assert not bare_stay.patient.rights.filter(group__user=it)


def test_what_a_person_dealt_with_waits_again_only_if_it_has_changed(link, taken, it):
    discarded, mended = (parking.park(link, f"bad {key}", "Why.", key=key) for key in "12")
    actions.discard([discarded.id], by=it)
    actions.replay(mended.id, text="good", by=it)
    for key in "12":
        parking.park(link, f"bad {key}", "Why.", key=key)
    assert not parking.waiting()
    assert parking.park(link, "bad too", "Why.", key="1") == parking.waiting().get()


def test_no_worker_replays_a_correction_as_the_record_systems_word(link, it, monkeypatch):
    monkeypatch.setattr(FhirSource, "replay", lambda link, body: refuse_mended_merge())
    parked = parking.park(link, "early", "No patient.", is_early=True)
    assert actions.replay(parked.id, text="a merge", by=it)
    parking.park(link, "early", "No patient.", is_early=True)
    assert parking.waiting().get().retry_at is None
    assert parking.try_again(parking.waiting().get())


@pytest.mark.parametrize(
    "body",
    [
        "PID|1||100001^^^HIS||王建国",
        '{"住院号": "１００００１"}',
        '{"subject": {"reference": "https://ehr.example/Patient/p1"}}',
        '{"resourceType": "Patient", "id": "p1"}',
        "患者住院号100001.",
        '{"就诊号": "ZY-0042"}',
        '{"encounter": {"reference": "Encounter/e1"}}',
        '{"resourceType": "Condition", "id": "c1"}',
        "PID|1||||王^建国",
        "NTE|1||患者王建国今日出院",
    ],
)
def test_opening_is_in_the_patients_trail_and_refused_for_a_restricted_chart(
    link,
    it,
    compliance,
    send,  # noqa: F811
    body,
):
    stay = r.encounter(identifier=[{"system": "urn:visit", "value": "ZY-0042"}])
    other = r.patient("p2", "李四", number="200002")
    [patient_id, _other] = send(r.patient(), other, stay, r.condition()).patients
    page = page_of(parking.park(link, body, "The cause."), "mend")
    assert "The cause." in Visitor(it).post(page).text
    assert Event.objects.get(act=Act.MESSAGE_READ).patient_id == patient_id
    restrict(patient_id, by=compliance)
    refused = Visitor(it).post(page)
    assert refused.status_code == 409
    assert "The cause." not in refused.text


def test_a_name_or_a_short_number_counts_where_nothing_surer_does(hospital, compliance, send):  # noqa: F811
    send(r.patient(), r.patient("p2", "Ann O'Neil", number="7"), r.patient("p3", "李四", number=""))
    restrict(hospital.patients.get(name="李四").id, by=compliance)
    expected = {
        "PID|||||O'NEIL^Ann": {"Ann O'Neil"},
        '{"name": [{"family": "O\'Neil", "given": ["Ann"]}]}': {"Ann O'Neil"},
        "PID|||7": {"Ann O'Neil"},
        "PID|7||100001\rPV1|||||||O'Neil^Ann": {"王建国"},
        "PID|||100001||李^四": {"王建国", "李四"},
        "PID|||100001||王^建国\rPV1|||||||李^四": {"王建国"},
        "PID|||999999||赵^六": set(),
    }
    found = {body: {each.name for each in patients_in(body, hospital)} for body in expected}
    assert found == expected


def test_a_name_is_looked_up_without_reading_every_patient(hospital):
    many = (Patient(id=uuid4(), organisation=hospital, name=f"P{n}") for n in range(3000))
    Patient.objects.bulk_create(many)
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {Patient._meta.db_table}")
        with CaptureQueriesContext(connection) as asked:
            patients_in("PID|||999999||赵^六", hospital)
        cursor.execute(f"EXPLAIN {asked[-1]['sql']}")
        assert "patients_by_name" in str(cursor.fetchall())
