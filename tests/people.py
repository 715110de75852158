"""Fixtures for a hospital and the people in it."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest

from governance.access.actions import create_care_team, entrust
from governance.accounts.models import Organisation, Role, User
from governance.subjects.models import Encounter, Patient


def hire(organisation, username, *roles, **more):
    return User.objects.create_user(username, organisation=organisation, roles=list(roles), **more)


@pytest.fixture
def hospital(db):
    return Organisation.objects.create(slug="hospital", name="第一医院")


@pytest.fixture
def care_team(hospital):
    return create_care_team("心内科一组", members=[], by=hospital)


def _member(username, role, **more):
    @pytest.fixture(name=username)
    def fixture(hospital, care_team):
        user = hire(hospital, username, role, **more)
        user.groups.add(care_team.group)
        return user

    return fixture


def _employee(username, role):
    return pytest.fixture(name=username)(lambda hospital: hire(hospital, username, role))


doctor = _member("doctor", Role.DOCTOR)
colleague = _member("colleague", Role.DOCTOR)
trainee = _member("trainee", Role.DOCTOR, is_trainee=True)
nurse = _member("nurse", Role.NURSE)
stranger = _employee("stranger", Role.DOCTOR)  # Of this hospital, but not on the care team.
it = _employee("it", Role.IT)
reviewer = _employee("reviewer", Role.REVIEWER)
compliance = _employee("compliance", Role.COMPLIANCE)


@pytest.fixture
def outsider(hospital):
    """A doctor of another hospital."""
    other = Organisation.objects.create(slug="other", name="Other Hospital")
    return hire(other, "outsider", Role.DOCTOR)


@pytest.fixture
def bare_stay(hospital, care_team):
    """A patient of the care team and an open stay, with nothing in the chart."""
    patient = Patient.objects.create(id=uuid4(), organisation=hospital, name="王建国")
    entrust(care_team, [patient.id], by=hospital)
    start = datetime(2026, 3, 1, 2, tzinfo=UTC)
    return Encounter.objects.create(
        id=uuid4(), patient=patient, kind=Encounter.Kind.INPATIENT, is_open=True, start=start
    )
