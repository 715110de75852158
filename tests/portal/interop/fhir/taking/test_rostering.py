import json
from datetime import timedelta

import pytest
from django.utils import timezone

from governance.accounts.models import Role, User
from governance.accounts.roles import awaited_by
from portal.interop import actions
from portal.interop.models import Posting, Unit
from tests.portal.interop.fhir.sources import STAFF, a_source, parked, patient, poll, to

TYPES = ["Practitioner", "PractitionerRole", "CareTeam", "Encounter"]


@pytest.fixture
def source(hospital, ehr):
    ehr.put("Organization", "heart", name="心内科", partOf=to("Organization/hospital"))
    return a_source(hospital, address=ehr.base, staff_system=STAFF, types=TYPES)


def practitioner(ehr, id_, number=None, **more):
    numbers = [{"system": "urn:licences", "value": "x"}, {"system": STAFF, "value": number or id_}]
    ehr.put("Practitioner", id_, identifier=numbers, name=[{"text": "李医生"}], **more)


def stay(ehr, *beds, **more):
    places = [{"location": to(f"Location/{bed}"), "status": "completed"} for bed in beds]
    for last in places[-1:]:
        last["status"] = "active"
    usual = {"status": "in-progress", "class": {"code": "IMP"}, "subject": to("Patient/p")}
    ehr.put("Encounter", "e", **usual | {"location": places} | more)


def later(source, ehr):
    """A poll, which the next will not overlap."""
    ehr.now += timedelta(hours=1)
    assert not poll(source)
    ehr.now += timedelta(hours=1)


def caring():
    return set(Posting.objects.filter(ends_at=None).values_list("team__name", flat=True))


def test_a_practitioner_gets_an_account_a_post_asks_for_a_role_and_deletion_closes_it(source, ehr):
    practitioner(ehr, "d1")
    ehr.put("Practitioner", "outside", name=[{"text": "外院医生"}])
    later(source, ehr)
    post = {"practitioner": to("Practitioner/d1"), "organization": to("Organization/heart")}
    ehr.put("PractitionerRole", "r", code=[{"text": "主治医师"}], **post)
    ehr.put("PractitionerRole", "was", code=[{"text": "nurse"}], period={"end": "2020"}, **post)
    later(source, ehr)
    person = User.objects.get(organisation=source.organisation)
    assert (person.username, person.department.name, person.roles) == ("d1", "心内科", [])
    assert list(awaited_by(person)) == [Role.DOCTOR]
    practitioner(ehr, "duplicate", "d1", active=False)
    later(source, ehr)
    assert User.objects.get(username="d1").is_active
    ehr.delete("Practitioner/d1")
    later(source, ehr)
    assert not User.objects.get(username="d1").is_active


def test_a_chart_follows_its_stay_from_ward_to_ward(source, ehr):
    patient(ehr), practitioner(ehr, "d1"), practitioner(ehr, "clerk")
    for n in "12":
        ehr.put("Location", f"w{n}", name=f"{n}病区", physicalType={"coding": [{"code": "wa"}]})
        bed = {"physicalType": {"coding": [{"code": "bd"}]}, "partOf": to(f"Location/w{n}")}
        ehr.put("Location", f"b{n}", name="A", **bed)
    people = [
        {"type": [{"coding": [{"code": code}]}], "individual": to(f"Practitioner/{id_}")}
        for code, id_ in (("ATND", "d1"), ("REF", "clerk"))
    ]
    stay(ehr, "b1", participant=people)
    later(source, ehr)
    assert caring() == {"1病区", "李医生 d1"}
    stay(ehr, "b1", "b2")
    later(source, ehr)
    assert caring() == {"2病区"}
    members = [{"member": to("Practitioner/clerk")}]
    ehr.put(
        "CareTeam", "t", subject=to("Patient/p"), encounter=to("Encounter/e"), participant=members
    )
    later(source, ehr)
    assert caring() == {"2病区", "李医生 clerk"}
    ehr.delete("Encounter/e")
    later(source, ehr)
    assert not Posting.objects.filter(ends_at__gt=timezone.now()).exists()
    assert not caring()


def test_an_old_stay_opens_no_chart_and_ends_the_care_that_it_began(source, ehr):
    patient(ehr), ehr.put("Location", "w", name="1病区")
    ended = {"status": "finished", "period": {"start": "2020-01-01", "end": "2020-01-05"}}
    stay(ehr, "w", **ended)
    later(source, ehr)
    assert not Posting.objects.exists()
    stay(ehr, "w")
    later(source, ehr)
    assert caring() == {"1病区"}
    stay(ehr, "w", **ended)
    later(source, ehr)
    assert Posting.objects.get().ends_at.year == 2020


def test_a_care_team_of_no_one_patient_is_a_team(source, ehr):
    practitioner(ehr, "d1")
    members = [
        {"member": to("Practitioner/d1")},
        {"member": {"identifier": {"system": STAFF, "value": "d2"}}},
        {"member": {"identifier": {"system": STAFF, "value": "d3"}}, "period": {"end": "2020"}},
    ]
    ehr.put("CareTeam", "t", name="心内一组", participant=members)
    later(source, ehr)
    assert Unit.objects.get(team__name="心内一组").numbers == ["d1", "d2"]
    ehr.delete("CareTeam/t")
    later(source, ehr)
    assert Unit.objects.get(team__name="心内一组").numbers == []


def test_a_corrected_practitioner_never_passes_for_the_servers_word(source, ehr, it):
    patient(ehr), practitioner(ehr, "d1", "no spaces allowed")
    later(source, ehr)
    (waiting,) = parked()
    numbers = {"identifier": [{"system": STAFF, "value": "it"}]}
    assert not actions.replay(
        waiting.id, text=json.dumps(json.loads(waiting.body) | numbers), by=it
    )
    stay(ehr, participant=[{"individual": to("Practitioner/d1")}])
    later(source, ehr)
    assert Posting.objects.exists()
    assert not it.groups.exists()
