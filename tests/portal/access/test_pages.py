from django.template import Context, Template

from governance.access.actions import invite
from governance.access.models import Pass
from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from tests.admin_pages import Visitor, text_of

REASON = "请协助处理<b>低钾</b>"


def test_a_consultation_from_invitation_to_its_end(bare_stay, doctor, stranger):
    chart, host, guest = f"/patients/{bare_stay.patient_id}/", Visitor(doctor), Visitor(stranger)
    assert "valid choice" in text_of(
        host.post(f"{chart}access/", holder="user-0", days=2, reason="a")
    )
    host.post(f"{chart}access/", holder=f"user-{stranger.id}", days=2, reason=REASON)
    listed = guest.get("/patients/")
    assert REASON in text_of(listed)
    assert REASON not in listed.text
    assert "Your consultation, until" in guest.read(chart)
    assert "Your consultation" not in host.read(chart)
    assert "Invite to a consultation" not in guest.read(f"{chart}access/")
    assert "has ended" in text_of(guest.post(f"{chart}access/{Pass.objects.get().id}/end/"))
    assert guest.get(chart).status_code == 404


def test_the_list_of_consultations_is_on_record(bare_stay, doctor, stranger):
    invite(bare_stay.patient_id, stranger, days=1, reason=REASON, by=doctor)
    Template("{% load access %}{% passes_held %}").render(Context({"user": stranger}))
    listed = Event.objects.get(act=Act.PATIENTS_LISTED, actor=stranger)
    assert listed.detail["patients"] == [str(bare_stay.patient_id)]


def test_the_care_team_sees_an_emergency_in_the_banner(bare_stay, nurse, stranger):
    Patient.objects.update(record_number="ZY001")
    chart, visitor = f"/patients/{bare_stay.patient_id}/", Visitor(stranger)
    typed = {"record_number": "ZY001", "name": "王建国", "reason": "心脏骤停"}
    missed = visitor.post("/access/emergency/", **typed | {"name": "李四"})
    assert (missed.status_code, "心脏骤停" in missed.text) == (404, True)
    assert visitor.post("/access/emergency/", **typed).redirect_chain == [(chart, 302)]
    assert "Emergency access: stranger, until" in Visitor(nurse).read(chart)
    visitor.post(f"{chart}access/{Pass.objects.get().id}/end/")
    assert "Opened in an emergency by stranger" in Visitor(nurse).read(chart)


def test_compliance_restricts_a_chart_and_names_its_doctor(bare_stay, compliance, doctor):
    chart, officer = f"/patients/{bare_stay.patient_id}/", Visitor(compliance)
    assert f"{chart}access/" not in officer.read("/access/restricted/")
    assert f"{chart}access/" in officer.read("/access/restricted/?q=建国")
    officer.post(f"{chart}access/restrict/")
    assert f"{chart}access/" in officer.read("/access/restricted/")
    assert Visitor(doctor).get(chart).status_code == 404
    page = officer.post(f"{chart}access/", holder=f"user-{doctor.id}", days=30, reason=REASON)
    assert REASON not in text_of(page)
    assert "Restricted chart" in Visitor(doctor).read(chart)
    assert "is lifted" in text_of(Visitor(doctor).post(f"{chart}access/lift/"))
