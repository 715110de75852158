from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from governance.access.actions import entrust
from governance.access.models import CareTeam
from governance.access.rights import patients_open_to
from governance.accounts import roles
from governance.accounts.models import Role, User
from portal.chart.merging import merge
from portal.interop import roster
from portal.interop.models import Posting
from portal.interop.roster import Placement, Staff, Team
from tests.people import hire
from tests.portal.chart import resources as r
from tests.portal.chart.conftest import send  # noqa: F401
from tests.portal.interop.fhir.sources import a_source


@pytest.fixture
def link(hospital):
    return a_source(hospital)


@pytest.fixture
def wards(link, hospital):
    """A doctor on each of two wards."""
    roster.staff(link, [Team("一病区", "心内科", ["A1"]), Team("二病区", "心内科", ["B1"])])
    doctors = [hire(hospital, number, Role.DOCTOR) for number in ("A1", "B1")]
    roster.staff(link, [Team("一病区", "心内科", ["a1"]), Team("二病区", "", ["Ｂ１"])])
    return doctors


def days_pass(days):
    Posting.objects.update(ends_at=F("ends_at") - timedelta(days))
    roster.end_lapsed()


def who_sees(doctors):
    return [patients_open_to(doctor).exists() for doctor in doctors]


def test_a_new_member_of_staff_has_no_password_and_waits_for_their_role(link, hospital):
    roster.staff(link, [Team("一组", members=["1001"])])
    roster.enrol(link, [Staff("１００１", "李明", "心内科", Role.DOCTOR)] * 2)
    person = roster.person_called(hospital, "1001")
    assert (person.name, person.department.name, person.roles) == ("李明", "心内科", [])
    assert roles.awaited_by(person) == [Role.DOCTOR]
    assert not person.has_usable_password()
    assert CareTeam.objects.get(group__user=person).name == "一组"


def test_leaving_closes_the_account_and_the_admins_closing_stands(link):
    def is_active_after(**told):
        roster.enrol(link, [Staff("1001", "李明", **told)])
        return User.objects.get(username="1001").is_active

    assert [is_active_after(), is_active_after(is_active=False), is_active_after()] == [1, 0, 1]
    User.objects.update(is_active=False)
    assert not is_active_after()


def test_a_feed_neither_makes_nor_touches_those_who_govern(link, it, outsider):
    told = [Staff("it", "X", is_active=False), Staff("9", "Y", role=Role.IT)]
    refused = roster.enrol(link, [Staff("outsider", "Z"), Staff("a b", "Z"), *told])
    assert [staff.number for staff, _why in refused] == ["outsider", "a b"]
    assert User.objects.get(id=it.id).is_active
    assert not roles.awaited_by(User.objects.get(username="9"))


def test_members_from_the_admin_outlast_the_feeds(link, wards, stranger):
    team = CareTeam.objects.get(name="一病区")
    team.group.user_set.add(stranger)
    roster.staff(link, [Team("一病区", "心内科", [])])
    assert list(team.group.user_set.all()) == [stranger]


def test_two_departments_may_each_have_a_first_team(link):
    roster.staff(link, [Team("一组", "心内科"), Team("一组", "骨科"), Team("一组", "心内科")])
    assert CareTeam.objects.filter(name="一组").count() == 2


def test_care_follows_a_transfer_and_ends_a_month_after_discharge(link, wards, bare_stay):
    at = Placement(bare_stay.patient_id, "v1", "心内科")
    roster.place(link, [at._replace(ward="一病区 12床")])
    assert who_sees(wards) == [True, False]
    roster.place(link, [at._replace(ward="二病区")] * 2)
    assert who_sees(wards) == [True, True]
    days_pass(4)
    assert who_sees(wards) == [False, True]
    roster.place(link, [Placement(bare_stay.patient_id, "v1", is_over=True)])
    days_pass(29)
    assert who_sees(wards) == [False, True]
    days_pass(2)
    assert who_sees(wards) == [False, False]


def test_what_a_person_gave_is_never_taken(link, wards, bare_stay, hospital):
    entrust(CareTeam.objects.get(name="一病区"), [bare_stay.patient_id], by=hospital)
    roster.place(link, [Placement(bare_stay.patient_id, "v1", ward="一病区", is_over=True)])
    days_pass(31)
    assert who_sees(wards) == [True, False]


def test_an_attending_doctors_colleagues_get_nothing(link, wards, bare_stay, hospital):
    CareTeam.objects.get(name="一病区").group.user_set.add(wards[1])
    roster.place(link, [Placement(bare_stay.patient_id, "v1", attending=["A1"])])
    assert who_sees(wards) == [True, False]


@pytest.mark.parametrize(("days_ago", "is_open"), [(10, True), (400, False)])
def test_history_opens_only_recent_stays(link, wards, send, days_ago, is_open):  # noqa: F811
    ended = (timezone.now() - timedelta(days_ago)).isoformat()
    stay = r.encounter() | {"status": "finished", "period": {"start": ended, "end": ended}}
    [patient_id] = send(r.patient(), stay).patients
    roster.place(link, [Placement(patient_id, "Encounter/e1", ward="一病区")])
    assert who_sees(wards) == [is_open, False]


def test_an_old_stay_with_no_date_of_discharge_opens_no_chart(link, wards, send):  # noqa: F811
    stay = r.encounter(start="2020-01-01", end=None, status="finished")
    [patient_id] = send(r.patient(), stay).patients
    roster.place(link, [Placement(patient_id, "Encounter/e1", ward="一病区", is_over=True)])
    assert who_sees(wards) == [False, False]


def test_a_file_that_ends_a_stay_with_no_date_leaves_a_month(link, wards, send):  # noqa: F811
    [patient_id] = send(r.patient(), r.encounter(start="2020-01-01", end=None)).patients
    at = Placement(patient_id, "Encounter/e1", ward="一病区")
    roster.place(link, [at])
    send(r.encounter(start="2020-01-01", end=None, status="finished"))
    days_pass(29)
    roster.place(link, [at])
    assert who_sees(wards) == [True, False]
    days_pass(2)
    assert who_sees(wards) == [False, False]


@pytest.mark.parametrize("given", [0, 1])
def test_what_a_person_gave_outlasts_a_merge(link, wards, send, hospital, given):  # noqa: F811
    ids = send(r.patient(), r.patient("p2", "无名氏", number="2")).patients
    entrust(CareTeam.objects.get(name="一病区"), [ids[given]], by=hospital)
    over = [Placement(ids[1 - given], ward=ward, is_over=True) for ward in ("一病区", "二病区")]
    roster.place(link, [each._replace(visit=each.ward) for each in over])
    merge(ids[0], into=ids[1], by=hospital)
    days_pass(31)
    assert who_sees(wards) == [True, False]


def test_many_are_placed_in_as_few_statements_as_one(link, wards, send):  # noqa: F811
    ids = send(*(r.patient(f"p{n}", number=str(n)) for n in range(21))).patients

    def statements(some, ward):
        with CaptureQueriesContext(connection) as made:
            roster.place(link, [Placement(id_, "v1", ward=ward) for id_ in some])
        return len(made)

    for ward in ("一病区", "二病区"):
        assert statements(ids[1:], ward) <= statements(ids[:1], ward)
    assert [patients_open_to(each).count() for each in wards] == [21, 21]


def test_a_feed_cannot_close_a_superusers_account(link, hospital):
    User.objects.create_user("root", organisation=hospital, is_superuser=True)
    roster.enrol(link, [Staff("root", "", is_active=False)])
    assert roster.person_called(hospital, "root")
