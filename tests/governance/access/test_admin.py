from uuid import uuid4

import pytest

from governance.access.models import CareTeam
from governance.access.rights import patients_open_to
from governance.accounts.models import Role
from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from tests.admin_pages import Visitor, errors_of, page_of, text_of
from tests.people import hire


def admit(organisation, *numbers):
    return [
        Patient.objects.create(
            id=uuid4(), organisation=organisation, name="王建国", record_number=n
        )
        for n in numbers
    ]


def test_patients_are_handed_over_and_taken_back_by_number(it, stranger, hospital):
    first, *others = admit(hospital, "ZY001", "ZY002", "ZY 3", "ｚｙ４")
    page = Visitor(it).fill(
        "/admin/access/careteam/add/",
        name="神经内科",
        members=[stranger.id],
        handed="zy001，ＺＹ００２ ZY4\r\n\r\nZY 3、ZY001",
    )
    assert "newly in this team's care: 4." in text_of(page)
    assert set(patients_open_to(stranger)) == {first, *others}
    page = Visitor(it).fill(page_of(CareTeam.objects.get()), taken="ZY001")
    assert "no longer in this team's care: 1." in text_of(page)
    assert set(patients_open_to(stranger)) == set(others)
    events = Event.objects.filter(act=Act.RIGHTS_CHANGED, patient=first, actor=it).order_by("id")
    assert [event.detail["care"] for event in events] == ["began", "ended"]


@pytest.mark.parametrize(("typed", "cause"), [("A, THEIRS", ": THEIRS."), ("A, B", "Several")])
def test_a_doubtful_number_changes_nothing(it, doctor, care_team, hospital, outsider, typed, cause):
    admit(hospital, "A", "B", "B")
    admit(outsider.organisation, "THEIRS")
    assert cause in errors_of(Visitor(it).fill(page_of(care_team), handed=typed))
    assert not patients_open_to(doctor)


def test_members_come_from_this_hospital(it, care_team, outsider):
    page = Visitor(it).fill(page_of(care_team), members=[outsider.id])
    assert "valid choice" in errors_of(page)
    assert "outsider" not in text_of(page)


def test_nobody_opens_charts_to_themselves(hospital, care_team, bare_stay):
    both = hire(hospital, "both", Role.IT, Role.DOCTOR)
    page = Visitor(both).fill(page_of(care_team), members=[both.id])
    assert "Someone else must add you" in text_of(page)
    assert not patients_open_to(both)
    both.groups.add(care_team.group)
    [patient] = admit(hospital, "A")
    page = Visitor(both).fill(page_of(care_team), handed="A")
    assert "A</textarea>" in text_of(page)
    assert patient not in patients_open_to(both)
    assert Event.objects.filter(act=Act.REFUSED, detail__code="own_access").count() == 2
