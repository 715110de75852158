from datetime import timedelta
from functools import partial

import pytest
from django.db import DatabaseError

from governance.access import actions
from governance.access.actions.emergencies import MOST_MISSES, NoMatch, TooOften
from governance.access.models import EmergencyAccess
from governance.access.rights import Right, patients_open_to
from governance.accounts.models import Role
from governance.audit.models import Act, Event
from governance.audit.refusals import Absent, Forbidden, Refusal
from governance.subjects.models import Patient
from tests.agents.runs.test_actions import at_once
from tests.people import hire


@pytest.fixture
def break_in(bare_stay, stranger):
    Patient.objects.update(record_number="ZY001")
    usual = {"record_number": "ZY001", "name": "王建国", "reason": "王建国心脏骤停", "by": stranger}
    return partial(actions.open_in_emergency, **usual)


def test_it_opens_one_chart_for_an_hour_and_cannot_be_passed_on(break_in, stranger):
    access = break_in()
    assert access.ends_at - access.starts_at == pytest.approx(
        timedelta(hours=1), abs=timedelta(0, 1)
    )
    assert list(patients_open_to(stranger, Right.DRAFT)) == [access.patient]
    assert not patients_open_to(stranger, Right.SHARE)
    event = Event.objects.get(act=Act.EMERGENCY_OPENED, actor=stranger, patient=access.patient)
    assert "王建国" not in str(event.detail)


@pytest.mark.parametrize(
    ("known", "typed"),
    [
        ("王建国", "王 建国"),
        ("Ann O'Neil", "o’neil, ＡＮＮ"),
        ("买买提·艾力", "买买提艾力"),
        ("", "无名氏"),
    ],
)
def test_a_wristband_is_matched_as_people_type_it(break_in, known, typed):
    Patient.objects.update(name=known)
    assert break_in(record_number=" ｚｙ 001", name=typed)


def test_every_miss_gets_one_answer_and_goes_on_record(break_in, doctor, outsider, bare_stay):
    def answer(**wrong):
        with pytest.raises(NoMatch) as raised:
            break_in(**wrong)
        return str(raised.value)

    answers = {answer(name="王"), answer(record_number="ZY00"), answer(by=outsider)}
    actions.restrict(bare_stay.patient_id, by=doctor)
    assert len(answers | {answer()}) == 1
    sought = Event.objects.filter(detail__code="no_match").order_by("id").values_list("patient")
    assert [bool(patient) for (patient,) in sought] == [True, False, False, True]
    assert not EmergencyAccess.objects.exists()


def test_guesses_made_at_once_are_counted_too(transactional_db, break_in):
    answers = at_once(*[partial(break_in, name="李四")] * (MOST_MISSES + 2))
    assert sum(isinstance(answer, NoMatch) for answer in answers) == MOST_MISSES
    with pytest.raises(TooOften):
        break_in()


def test_it_needs_a_clinician_and_a_reason(break_in, it, compliance):
    for person in (it, compliance):
        with pytest.raises(Forbidden):
            break_in(by=person)
    with pytest.raises(Refusal, match="reason"):
        break_in(reason=" \n")


def test_someone_else_reviews_it_once_and_an_unjustified_one_ends(
    break_in, compliance, hospital, outsider, doctor
):
    both = hire(hospital, "both", Role.DOCTOR, Role.COMPLIANCE)
    review = partial(actions.review_emergency, break_in(by=both).id, is_justified=False, note="无")
    with pytest.raises(Refusal, match="Someone else"):
        review(by=both)
    with pytest.raises(Forbidden):
        review(by=doctor)
    with pytest.raises(Absent):
        review(by=hire(outsider.organisation, "theirs", Role.COMPLIANCE))
    with pytest.raises(Refusal, match="reason"):
        review(note="", by=compliance)
    assert review(by=compliance).is_justified is False
    assert not patients_open_to(both)
    with pytest.raises(Refusal, match="already"):
        review(is_justified=True, by=compliance)
    with pytest.raises(DatabaseError):
        EmergencyAccess.objects.update(is_justified=True)
