"""The admin's lists and a compliance officer's take as many statements for many rows as for few."""

from copy import copy
from uuid import uuid4

import pytest
from django.contrib import admin
from django.db import connection, models
from django.test.utils import CaptureQueriesContext

from governance.access.actions import create_care_team, open_in_emergency, restrict
from governance.accounts.models import Organisation, Role
from governance.accounts.roles import set_roles
from governance.approval.models import Approvable, State
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.budgets.models import Budget, DailyUse
from governance.subjects.models import Patient
from portal.compliance.models import Measure
from portal.feedback.models import Day
from portal.inquiries.cases.actions import open_case
from portal.interop.models import Link
from portal.signin.models import Account
from portal.worklist.models import Policy
from tests.admin_pages import Visitor
from tests.governance.access.test_scoped_admin import pages, run  # noqa: F401
from tests.people import hire

OFFICERS = [
    *("/compliance/", "/compliance/overview/", "/compliance/changes/", "/compliance/cases/"),
    *(f"/compliance/queues/{slug}/" for slug in ("emergencies", "overrides", "volume")),
    *("/compliance/documents/?q=王", "/compliance/who-saw/?about={patient}"),
    *("/access/restricted/", "/access/roles/", "/patients/{patient}/access/"),
]


@pytest.fixture
def of_the_admin(pages, it):  # noqa: F811
    def add_rows(number):
        author = hire(it.organisation, f"author{number}", Role.IT)
        for model in admin.site._registry.keys() - {Organisation, Account, DailyUse, Day}:
            _another(model.objects.order_by("pk").first(), number, author).save()

    return it, ["/admin/", *pages[0]], add_rows


@pytest.fixture
def of_compliance(hospital, compliance, it, bare_stay):
    def add_rows(number):
        doctor = hire(hospital, f"doctor{number}", Role.DOCTOR)
        create_care_team(f"Team {number}", members=[doctor], by=hospital)
        Policy.objects.create(
            organisation=hospital, department=hospital.departments.create(name=number)
        )
        wristband = {"name": f"王{number}", "record_number": str(number)}
        patient = Patient.objects.create(id=uuid4(), organisation=hospital, **wristband)
        open_in_emergency(**wristband, reason="Collapsed in the corridor", by=doctor)
        open_case(patient.id, reference=str(number), matter="A delay", by=compliance)
        restrict(patient.id, by=compliance)
        audit.record(Act.CHART_READ, by=doctor, patient_id=bare_stay.patient_id)
        audit.record(Act.OVERRODE, by=doctor, patient_id=patient.id, holds=[])
        day = {"day": "2026-03-01", "measure": Measure.PATIENTS, "reached": 99}
        audit.record(Act.UNUSUAL_VOLUME, by=doctor, **day)
        open_case(bare_stay.patient_id, reference=f"{number}b", matter="A fall", by=compliance)
        set_roles(doctor, [Role.DOCTOR, Role.NURSE], by=it)

    return compliance, [each.format(patient=bare_stay.patient_id) for each in OFFICERS], add_rows


@pytest.mark.django_db
@pytest.mark.parametrize("lists", ["of_the_admin", "of_compliance"])
def test_statements_do_not_grow_with_rows(lists, request):
    person, addresses, add_rows = request.getfixturevalue(lists)
    client = Visitor(person).client

    def statements(address):
        with CaptureQueriesContext(connection) as made:
            assert client.get(address).status_code == 200, address
        return len(made)

    add_rows(1)
    few = {address: statements(address) for address in addresses}
    add_rows(2)
    add_rows(3)
    many = {address: statements(address) for address in addresses}
    assert {page: (few[page], count) for page, count in many.items() if count > few[page]} == {}


def _another(row, number, author):
    """Under another name, by another person, and for a link in force."""
    new = copy(row)
    new.pk, new._state.adding = row._meta.pk.get_default(), True
    for field in row._meta.fields:
        if field.name in ("name", "username", "key"):
            is_text = not isinstance(field, models.UUIDField)
            setattr(new, field.name, f"{getattr(row, field.name)}{number}" if is_text else uuid4())
        elif field.one_to_one:
            (linked := _another(getattr(row, field.name), number, author)).save()
            setattr(new, field.name, linked)
    if isinstance(new, Approvable):
        new.author, new.state, new.number = author, State.IN_REVIEW, 100 + number
    if isinstance(new, Link):
        new.state, new.slug = State.APPROVED, f"link-{number}"
        assert new.line
    if isinstance(new, Policy):
        new.department = author.organisation.departments.create(name=f"Ward {number}")
    if isinstance(new, Budget):
        new.scope, new.period, new.person = "person", "day", author
    if hasattr(new, "thread"):
        new.thread = uuid4()
    return new
