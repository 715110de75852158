"""A clinician's lists take as many statements for many rows as for one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agents.catalog.queries import lineup_of_assistant
from agents.runs.actions import request_run
from governance.accounts.models import Role
from governance.sources import Source
from knowledge.facts import Finding, Proof, Severity, Shown
from portal.chart.models import FactVersion
from portal.consult.models import Conversation
from portal.documents.models import TraineeSignature
from portal.pharmacy.actions import review_prescription
from portal.worklist.actions import remind
from tests.people import hire
from tests.portal.pharmacy.conftest import CLASH, stocked  # noqa: F401
from tests.portal.records.conftest import admit, settled  # noqa: F401
from tests.ward import api_for, skills  # noqa: F401

EVERYONES = [
    *("/patients/", "/patients/?q=王", "/board/", "/worklist/", "/worklist/?view=team"),
    *("/api/v1/patients/", "/api/v1/board/", "/api/v1/items/", "/api/v1/items/?view=team"),
]
DOCTORS = ["/", "/assistants/discharge-record/", "/prescriptions/", "/records/", "/consult/"]
LISTS = {
    Role.DOCTOR: [*EVERYONES, *DOCTORS, "/api/v1/countersignatures/", "/api/v1/conversations/"],
    Role.NURSE: [*EVERYONES, "/"],
    Role.PHARMACIST: ["/pharmacy/", "/prescriptions/", "/patients/"],
}


@pytest.mark.parametrize("role", LISTS)
@pytest.mark.usefixtures("skills", "stocked")
def test_statements_do_not_grow_with_rows(role, request, hospital, care_team, trainee, client):
    doctor = hire(hospital, "chief", Role.DOCTOR, Role.REVIEWER)
    reader = doctor if role is Role.DOCTOR else hire(hospital, "reader", role)
    care_team.group.user_set.add(doctor, reader)
    client.force_login(reader)
    api = api_for(reader)

    def statements(address, patient):
        ask = (api if address.startswith("/api/") else client).get
        ask(address)
        with CaptureQueriesContext(connection) as made:
            page = ask(address).content.decode()
        assert patient.name in page or str(patient.id) in page, address
        return len(made)

    def counts_after(*keys):
        patients = [_busy_patient(key, request, doctor, trainee) for key in keys]
        return {address: statements(address, patients[-1]) for address in LISTS[role]}

    assert counts_after("甲") == counts_after("乙", "丙")


def _busy_patient(key, request, doctor, trainee):
    stay = request.getfixturevalue("admit")(30, key=str(ord(key)), name=f"王{key}")
    stay.result("low", "血钾", 2.1, "2026-03-02", flag="LL")
    patient = request.getfixturevalue("settled")(stay.load).patient
    result = FactVersion.objects.get(patient=patient, name="血钾")
    critical = Finding(
        kind="critical_result",
        severity=Severity.CRITICAL,
        text="血钾危急值。",
        sources=(Source(result.kind, str(result.fact_id), 1),),
        proof=Proof(Shown.ACKNOWLEDGED),
    )
    remind(critical, patient=patient, encounter=None, by=doctor)
    review_prescription(CLASH, patient_id=patient.id, by=doctor)
    request_run(
        lineup_of_assistant("discharge-record", by=doctor), patient_id=patient.id, by=doctor
    )
    stay.saved("progress", "日常病程记录", {"course": "好转。"}, by=doctor)
    signed = stay.saved("transfer", "转科记录", {"course": "好转。"}, by=trainee)
    TraineeSignature.objects.create(version=signed, signer=trainee)
    Conversation.objects.create(owner=doctor, patient=patient, asked_at=timezone.now())
    return patient
