from datetime import timedelta

import pytest
from django.db import DatabaseError, transaction
from django.db.models import F
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from governance.access import actions
from governance.access.models import Basis, Pass
from governance.access.rights import Right, opening, patients_open_to
from governance.accounts.actions import move_person
from governance.accounts.models import Role
from governance.audit.models import Event
from governance.audit.refusals import Absent, Forbidden, Refusal
from tests.people import hire

WHY = {"days": 2, "reason": "请会诊：王建国胸痛"}


@pytest.fixture
def patient(bare_stay):
    return bare_stay.patient_id


def basis(person, patient, right=Right.READ):
    found = opening(patient, right, by=person)
    return found and found[1]


def refused(action, *args, **options):
    with pytest.raises(Refusal) as raised:
        action(*args, **options)
    return raised.value.code


def expire():
    Pass.objects.update(ends_at=F("ends_at") - timedelta(days=400))


def test_a_consultation_opens_one_chart_until_it_expires(patient, doctor, stranger):
    actions.invite(patient, stranger, **WHY, by=doctor)
    assert basis(stranger, patient, Right.DRAFT) == Basis.CONSULTATION
    assert "王建国" not in str(list(Event.objects.values_list("detail")))
    expire()
    assert not basis(stranger, patient)


def test_a_teams_consultation_follows_its_members(patient, doctor, stranger, hospital):
    team = actions.create_care_team("肾内科", members=[stranger], by=hospital)
    actions.invite(patient, team, **WHY, by=doctor)
    assert basis(stranger, patient) == Basis.CONSULTATION
    actions.set_members(team, [], by=hospital)
    assert not basis(stranger, patient)


def test_who_may_invite_and_whom(
    patient, doctor, trainee, nurse, stranger, it, outsider, care_team
):
    guest = hire(doctor.organisation, "guest", Role.DOCTOR)
    assert refused(actions.invite, patient, guest, **WHY, by=stranger) == "absent"
    actions.invite(patient, stranger, **WHY, by=doctor)
    for host in (trainee, nurse, stranger):
        assert refused(actions.invite, patient, guest, **WHY, by=host) == "forbidden"
    for unfit in (doctor, care_team, it, outsider):
        assert refused(actions.invite, patient, unfit, **WHY, by=doctor) == "no_guest"
    for wrong in ({"days": 0}, {"days": 15}, {"reason": " "}, {"reason": "x" * 501}):
        assert refused(actions.invite, patient, guest, **WHY | wrong, by=doctor)
    assert not basis(guest, patient)


def test_ending_the_newest_invitation_leaves_no_older_one(patient, doctor, stranger, nurse):
    actions.invite(patient, stranger, days=14, reason="a", by=doctor)
    newest = actions.invite(patient, stranger, **WHY, by=doctor)
    with pytest.raises(Forbidden):
        actions.end(newest.id, patient_id=patient, by=nurse)
    actions.end(newest.id, patient_id=patient, by=stranger)
    assert not basis(stranger, patient)


def test_the_database_lets_a_pass_be_shortened_and_no_more(patient, doctor, stranger):
    actions.invite(patient, stranger, **WHY, by=doctor)
    for change in ({"ends_at": F("ends_at") + timedelta(1)}, {"person": doctor}, {"reason": ""}):
        with pytest.raises(DatabaseError), transaction.atomic():
            Pass.objects.update(**change)


def test_a_restricted_chart_opens_by_name_alone(patient, doctor, nurse, stranger, compliance):
    actions.invite(patient, stranger, **WHY, by=doctor)
    actions.restrict(patient, by=doctor)
    assert basis(doctor, patient) == Basis.NAMED
    assert not any(basis(each, patient, Right.REPLAY) for each in (nurse, stranger, compliance))
    assert basis(compliance, patient, Right.AUDIT) == Basis.COMPLIANCE
    assert refused(actions.invite, patient, stranger, **WHY, by=doctor) == "restricted"
    actions.grant_by_name(patient, nurse, **WHY, by=compliance)
    assert basis(nurse, patient) == Basis.NAMED
    actions.lift(patient, by=doctor)
    assert (basis(nurse, patient), basis(stranger, patient)) == (Basis.CARE_TEAM, None)
    actions.restrict(patient, by=compliance)
    assert (basis(nurse, patient), basis(doctor, patient)) == (None, None)


def test_an_officer_needs_a_second_person_to_read_a_restricted_chart(patient, doctor, compliance):
    actions.restrict(patient, by=doctor)
    assert refused(actions.grant_by_name, patient, compliance, **WHY, by=compliance) == "no_guest"
    assert refused(actions.lift, patient, by=compliance) == "own_access"
    actions.grant_by_name(patient, compliance, **WHY, by=doctor)
    assert basis(compliance, patient, Right.REPLAY) == Basis.NAMED
    assert not basis(compliance, patient, Right.READ)


def test_a_shared_teams_charts_are_open_to_its_department(patient, care_team, stranger, it):
    department = it.organisation.departments.create(name="心内科")
    move_person(stranger.id, department, by=it)
    for is_shared in (False, True):
        actions.describe(care_team, name="a", department=department, is_shared=is_shared, by=it)
        assert basis(stranger, patient) == (Basis.DEPARTMENT if is_shared else None)
    move_person(stranger.id, None, by=it)
    assert not basis(stranger, patient)


def test_nobody_opens_charts_to_themselves_through_a_department(patient, care_team, it, outsider):
    department = it.organisation.departments.create(name="心内科")
    shared = {"name": "a", "department": department, "is_shared": True}
    assert refused(move_person, it.id, department, by=it) == "own_access"
    both = hire(it.organisation, "both", Role.IT, Role.DOCTOR, department=department)
    assert refused(actions.describe, care_team, **shared, by=both) == "own_access"
    actions.describe(care_team, **shared, by=it)
    assert refused(actions.hand_over, care_team, [patient], by=both) == "own_access"
    theirs = outsider.organisation.departments.create(name="x")
    with pytest.raises(Absent):
        actions.describe(care_team, **shared | {"department": theirs}, by=it)


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    roles=st.sets(st.sampled_from(Role), min_size=1, max_size=3),
    is_trainee=st.booleans(),
    is_on_team=st.booleans(),
    is_restricted=st.booleans(),
    passes=st.sets(st.sampled_from([Basis.NAMED, Basis.CONSULTATION, Basis.EMERGENCY])),
)
def test_the_list_and_the_single_check_agree(
    bare_stay, care_team, stranger, roles, is_trainee, is_on_team, is_restricted, passes
):
    patient, hospital = bare_stay.patient, stranger.organisation
    stranger.roles, stranger.is_trainee = list(roles), is_trainee
    patient.is_restricted = is_restricted
    with transaction.atomic():
        patient.save()
        stranger.groups.set([care_team.group] if is_on_team else [])
        for each in passes:
            term = {"ends_at": hospital.created_at + timedelta(1), "given_by": stranger}
            patient.passes.create(organisation=hospital, basis=each, person=stranger, **term)
        for right in Right:
            is_listed = patients_open_to(stranger, right).exists()
            assert is_listed == bool(basis(stranger, patient.id, right))
            if is_restricted and right is not Right.AUDIT and Basis.NAMED not in passes:
                assert not is_listed
        transaction.set_rollback(True)
