import pytest

from governance.access.actions import open_in_emergency
from governance.accounts.models import Role
from governance.audit import actions as audit
from governance.audit.chain import seal, verify
from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from portal.documents import actions
from portal.documents.holds import Held
from tests.people import hire
from tests.portal.chart.pages.wards import links_in, text_of
from tests.trail import tamper
from tests.ward import texts_of

pytestmark = pytest.mark.usefixtures("checkpoint_folder")

FINDING = {"is_justified": "no", "note": "<b>Spoke to the head of the ward.</b>"}


@pytest.fixture
def waiting(as_, compliance):
    def waiting(slug, query=""):
        queue = f"/compliance/queues/{slug}/"
        return [url for url in links_in(as_(compliance).get(queue + query), queue) if url != queue]

    return waiting


@pytest.fixture
def gate_override(reviewer):
    event = audit.record(Act.GATE_OVERRIDDEN, by=reviewer, version="summary v2", reason="Urgent")
    return f"/compliance/queues/overrides/{event.id}/"


def test_an_emergency_waits_until_an_officer_closes_it(as_, compliance, stranger, patient, waiting):
    open_in_emergency(record_number="0012345", name="王建国", reason="昏迷，无家属", by=stranger)
    as_(stranger).get(f"/patients/{patient.id}/")
    assert "Emergency access 1 to review" in text_of(as_(compliance).get("/compliance/overview/"))
    [item] = waiting("emergencies")
    page = text_of(as_(compliance).get(item))
    assert "昏迷，无家属" in page
    assert "stranger Read a chart" in page
    as_(compliance).post(item, FINDING)
    assert (waiting("emergencies"), waiting("emergencies", "?closed=1")) == ([], [item])
    seal()
    assert verify().damage is None
    tamper("UPDATE access_pass SET reason = 'Better words'")
    assert verify().damage.row == f"audit.event {Event.objects.get(act=Act.EMERGENCY_OPENED).id}"


def test_a_queue_names_its_patients_on_record_and_keeps_a_restricted_charts_words(
    as_, compliance, stranger, patient, waiting
):
    open_in_emergency(record_number="0012345", name="王建国", reason="服毒", by=stranger)
    [item] = waiting("emergencies")
    listed = Event.objects.get(act=Act.PATIENTS_LISTED, actor=compliance)
    assert listed.detail["patients"] == [str(patient.id)]
    as_(compliance).post(item, {"is_justified": "yes", "note": "确系服毒"})
    Patient.objects.update(is_restricted=True)
    page = text_of(as_(compliance).get(item))
    assert ("服毒" in page, "needs a named grant" in page) == (False, True)


def test_a_hold_that_was_overridden_waits_once(run, chart, doctor, as_, compliance, waiting):
    draft = run()
    chart.correct("low", status="corrected", valueQuantity={"value": 4.1, "unit": "mmol/L"})

    def adopt(base, texts, reasons):
        edit = actions.Edit(base=base, texts=texts, reasons=reasons)
        actions.adopt(draft.id, edit, patient_id=chart.patient.id, assistant=None, by=doctor)

    with pytest.raises(Held) as held:
        adopt(0, texts := texts_of(draft), {})
    adopt(0, texts, {hold.key: "已电话核实" for hold in held.value.holds})
    adopt(1, {"course": texts["course"] + "患者无不适。"}, {})
    [item] = waiting("overrides")
    page = text_of(as_(compliance).get(item))
    assert all(words in page for words in ("A source that has changed", "3.1", "已电话核实"))
    Patient.objects.update(is_restricted=True)
    assert "3.1 mmol" not in (page := text_of(as_(compliance).get(item)))
    assert "已电话核实" not in page


def test_an_item_is_closed_once_with_a_note_that_is_sealed(as_, compliance, gate_override, waiting):
    client = as_(compliance)
    assert "Urgent" in client.post(gate_override, FINDING | {"note": " "}).text
    assert waiting("overrides") == [gate_override]
    assert client.post(gate_override, FINDING).status_code == 302
    again = text_of(client.post(gate_override, {"is_justified": "yes", "note": "Too late"}))
    assert all(words in again for words in ("already closed", FINDING["note"], "Too late"))
    assert waiting("overrides") == []
    closed = Event.objects.get(act=Act.CONCERN_CLOSED)
    assert closed.detail == {"person": "reviewer", "of_act": "gate_overridden", "justified": False}
    seal()
    tamper("UPDATE compliance_closure SET is_justified = true")
    assert verify().damage.row == f"audit.event {closed.id}"


def test_no_one_closes_their_own_item_or_another_hospitals(as_, reviewer, outsider, gate_override):
    reviewer.roles.append(Role.COMPLIANCE)
    reviewer.save()
    assert "Another officer must" in as_(reviewer).post(gate_override, FINDING).text
    theirs = as_(hire(outsider.organisation, "theirs", Role.COMPLIANCE))
    assert theirs.post(gate_override, FINDING).status_code == 404
    for nowhere in ("nothing/", "emergencies/1/", "overrides/x/", f"volume/{'9' * 30}/"):
        assert theirs.get(f"/compliance/queues/{nowhere}").status_code == 404
    assert not Event.objects.filter(act=Act.CONCERN_CLOSED).exists()
