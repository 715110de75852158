"""The small hospital that is copied: an object for every route, and the demo's patients, each
with the work that a stay or a visit leaves behind."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from django.test.utils import setup_test_environment, teardown_test_environment

from governance.access.actions import create_care_team
from governance.access.rights import patients_open_to
from governance.accounts.models import Organisation, Role
from portal.demo import hospital as demo
from portal.documents import actions as documents
from portal.pharmacy.actions import review_prescription
from portal.worklist import actions as worklist
from portal.worklist.actions.reminding import findings_in
from tests.benchmarks.draft.author import Author
from tests.people import hire
from tests.routes.hospital import WHO, furnish
from tests.ward import Chart, run_on, texts_of

ROLES = {
    **dict.fromkeys(["doctor", "trainee", "stranger"], Role.DOCTOR),
    **{role.value: role for role in (Role.NURSE, Role.IT, Role.REVIEWER, Role.COMPLIANCE)},
}
TESTS = {  # A usual value, and its unit.
    **dict.fromkeys(["血钠", "血氯"], (120, "mmol/L")),
    **dict.fromkeys(["血钾", "血糖", "尿素", "总胆固醇"], (4.5, "mmol/L")),
    **dict.fromkeys(["肌酐", "尿酸"], (100, "umol/L")),
    **dict.fromkeys(["血红蛋白", "白蛋白", "总蛋白"], (70, "g/L")),
    **dict.fromkeys(["白细胞", "血小板", "中性粒细胞"], (9, "10^9/L")),
    **dict.fromkeys(["谷丙转氨酶", "谷草转氨酶", "碱性磷酸酶", "肌酸激酶"], (35, "U/L")),
    **dict.fromkeys(["心率", "呼吸"], (40, "次/分")),
}
DRUGS = ["阿司匹林肠溶片 100mg 口服 qd", "阿托伐他汀钙片 20mg 口服 qn", "呋塞米片 20mg 口服 qd"]
STAY_DAYS = 25


def found(model):
    model.reply = Author()
    hospital = Organisation.objects.create(slug="demo", name="Hospital", is_demo=True)
    people = {
        name: hire(hospital, name, role, is_trainee=name == "trainee")
        for name, role in ROLES.items()
    }
    members = [people[name] for name in ("doctor", "trainee", "nurse")]
    team = create_care_team("Team", members=members, by=hospital)
    visitor = hire(Organisation.objects.create(slug="other", name="Other"), "visitor")
    with TemporaryDirectory() as folder:
        chart = _long_stay(Chart(f"{WHO}-1", "王建国", Path(folder), team))
        setup_test_environment()  # It fills in the admin's forms as the tests do.
        world = furnish(people, visitor, chart, model)
        teardown_test_environment()
    demo.load()
    for patient in templates_of(people["doctor"]):
        _work_on(patient, people["doctor"])
    return world


def templates_of(doctor):
    return patients_open_to(doctor).filter(record_number__startswith="DEMO-", is_restricted=False)


def _long_stay(chart):
    """The timed patient has ten times the facts of the average one."""
    random, start = Random(0), datetime(2026, 3, 1, tzinfo=UTC)
    for half_day in range(2 * STAY_DAYS):
        day = (start + timedelta(half_day / 2)).date().isoformat()
        for n, (test, (usual, unit)) in enumerate(TESTS.items()):
            value = round(usual * random.uniform(0.9, 1.1), 1)
            chart.result(f"r{half_day}-{n}", test, value, day, flag="N", unit=unit)
        text = f"患者一般情况可，无胸闷气促。第{half_day}次查房，继续目前治疗。"
        chart.note(f"n{half_day}", "日常病程记录", text, f"{day}T09:00:00+08:00")
    for n, drug in enumerate(DRUGS):
        order = {"status": "active", "intent": "order", "authoredOn": "2026-03-01"}
        chart.put("MedicationRequest", f"m{n}", medicationCodeableConcept={"text": drug}, **order)
    return chart


def _work_on(patient, doctor):
    newest = patient.encounters.filter(part_of=None).first()
    is_visit = newest is None or newest.kind == "outpatient"
    run = run_on(patient, "outpatient-note" if is_visit else "discharge-record", by=doctor)
    for key in list(findings_in(run, None))[:2]:
        worklist.remind_from(run.id, key, patient_id=patient.id, by=doctor)
    review_prescription(DRUGS, patient_id=patient.id, by=doctor)
    edit = documents.Edit(base=0, texts=texts_of(run))
    saved = documents.adopt(run.id, edit, patient_id=None, assistant=None, by=doctor)
    if not is_visit and newest.is_open:
        return
    documents.sign(saved.document_id, version=1, despite_faults=True, patient_id=None, by=doctor)
