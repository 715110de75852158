from governance.access.actions import open_in_emergency
from governance.audit import actions as audit
from governance.audit.models import Act, Event
from tests.portal.chart.pages.wards import text_of


def test_who_saw_a_patient_on_what_basis_and_how_often(
    as_, patient, doctor, nurse, stranger, it, compliance
):
    chart = f"/patients/{patient.id}/"
    as_(nurse).get("/patients/")
    for reader in (doctor, doctor, it, stranger):
        as_(reader).get(chart)
    open_in_emergency(record_number="0012345", name="王建国", reason="Unconscious", by=stranger)
    as_(stranger).get(chart)
    audit.record(Act.MODEL_CALLED, by=doctor, patient_id=patient.id, deployment="cloud v2")

    page = as_(compliance).get("/compliance/who-saw/", {"patient": "００１２３４５"})
    found = [(str(v.person), [b for b, _ in v.bases], v.counts) for v in page.context["viewers"]]
    assert found == [
        ("stranger", ["emergency"], {"reads": 2, "refusals": 1}),
        ("doctor", ["care_team"], {"reads": 2}),
        ("None", [], {"writes": 1}),
        ("it", [], {"refusals": 1}),
        ("nurse", [], {"lists": 1}),
    ]
    reads = Event.objects.filter(actor=doctor, act=Act.CHART_READ).order_by("at")
    assert [page.context["viewers"][1].first, page.context["viewers"][1].last] == [
        e.at for e in reads
    ]
    assert [(each["deployment"], each["count"]) for each in page.context["models"]] == [
        ("cloud", 1)
    ]

    file = as_(compliance).get("/compliance/who-saw/", {"about": patient.id, "export": "csv"})
    assert '"compliance","compliance","","Compliance"' in file.text.splitlines()[1]
    earlier = as_(compliance).get(
        "/compliance/who-saw/", {"about": patient.id, "until": "2001-01-01"}
    )
    assert "no one who saw this patient" in text_of(earlier)
