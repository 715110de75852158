"""Against SEKMET, through a relay that can break. The `emr` fixture validates all that is sent."""

from copy import deepcopy

import pytest

from governance.accounts.models import Role
from governance.audit.models import Act, Event
from portal.documents import actions as documents
from portal.interop import health
from portal.interop.outbox import actions, delivering
from portal.interop.outbox.models import Destination, Letter
from portal.interop.outbox.queries import deliveries_of
from portal.pharmacy.actions import answer, decide, review_prescription
from portal.pharmacy.given import context_from
from portal.pharmacy.models import Move
from tests.admin_pages import Visitor, text_of
from tests.people import hire
from tests.portal.interop.outbox.conftest import later, revise, seen, sign, stored, sweep
from tests.portal.interop.outbox.fhir.filed import (
    change_there,
    in_order,
    name_of,
    notes_after_import,
    text_in,
)
from tests.portal.interop.outbox.relay import LOST
from tests.portal.pharmacy.conftest import ADULT, BLEEDS, CLASH
from tests.portal.pharmacy.shelves import stock
from tests.ward import texts_of, writes_course

OUTBOX = "/admin/interop_outbox/letter/"


def test_a_countersigned_document_arrives_with_who_and_what_wrote_it(
    emr, destine, run, deployment, scripted_model, trainee, doctor, chart, tmp_path, fhir_faults
):
    destine()
    scripted_model.reply = writes_course(("查血钾3.1 mmol/L，予氯化钾口服补钾。", "氯化钾"))
    draft = run(by=trainee)
    edit = documents.Edit(base=0, texts=texts_of(draft))
    version = documents.adopt(draft.id, edit, patient_id=None, assistant=None, by=trainee)
    sign(version, trainee)
    assert sweep() == []
    sign(version, doctor)
    assert sweep() == ["arrived"]

    [document] = stored(emr)
    assert (document["docStatus"], document["type"]["coding"][0]["code"]) == ("final", "18842-5")
    assert document["context"]["encounter"] == [{"reference": emr.stay}]
    assert document["authenticator"]["identifier"] == {
        "system": "urn:test:staff",
        "value": "doctor",
    }
    assert all(section["text"] in text_in(document) for section in version.sections)
    [provenance] = stored(emr, "Provenance", target=name_of(document))
    agents = [
        (
            each["type"]["coding"][0]["code"],
            each["role"][0]["coding"][0]["code"],
            each["who"]["display"],
        )
        for each in provenance["agent"]
    ]
    assert agents == [
        ("author", "author", "trainee"),
        ("attester", "signer", "trainee"),
        ("legal", "countersigner", "doctor"),
        ("assembler", "code", "Countersign"),
        ("assembler", "model", deployment.model),
        ("composer", "sender", "Countersign"),
    ]
    assert "1" in provenance["agent"][4]["role"][0]["text"]
    cited = {s for line in version.lines.all() if line.origin for s in line.origin.sources}
    named = {each["what"]["identifier"]["value"] for each in provenance["entity"]}
    assert named == {f"{s.kind}/{s.id}/{s.version}" for s in cited} != set()
    assert Event.objects.get(act=Act.SENT_OUT).patient_id == chart.patient.id

    assert notes_after_import(emr, chart, tmp_path) == []
    change_there(emr, document, "那边改过。".encode())
    assert notes_after_import(emr, chart, tmp_path) == [("done", "那边改过。")]

    sent = emr.written[0]
    no_type = deepcopy(sent)
    del no_type["content"][0]["attachment"]["contentType"]
    spoilt = {
        "not found in value set": sent | {"docStatus": "signed"},
        "Missing required property": sent | {"content": None},
        "Invalid instant": sent | {"date": "2026-03-01"},
        "Invalid additional property": sent | {"signer": "doctor"},
        "att-1": no_type,
    }
    for fault, resource in spoilt.items():
        assert fault in str(fhir_faults({k: v for k, v in resource.items() if v}))


def test_outages_lost_replies_and_crashes_leave_one_of_each_in_order(
    emr, destine, written, doctor, monkeypatch
):
    destine()
    sign(revise(sign(written, doctor), "患者好转出院。", doctor, "补充"), doctor)
    emr.fails("GET", (503, {}, {"Retry-After": "60"}))
    assert (sweep(), len(emr.heard)) == (["waiting"] * 2, 1)
    assert "HTTP 503" in health.of(Destination.objects.get()).fault
    Letter.objects.update(due_at=written.created_at)
    assert (sweep(), len(emr.heard)) == (["waiting"] * 2, 1)

    def crash(*_):
        raise KeyboardInterrupt

    for request in ("POST /fhir/DocumentReference", "POST /fhir/Provenance"):
        emr.fails(request, LOST)
        later()
        assert sweep() == ["waiting"] * 2
    assert Event.objects.get(act=Act.SENT_OUT).target_id == str(written.id)
    later()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(delivering, "_arrived", crash)
        sweep()
    assert len(stored(emr)) == 1

    # Another worker gets in between the search and the write, so only the condition can help.
    emr.fails("POST /fhir/DocumentReference", lambda request: emr.pass_on(request) and None)
    emr.fails("PUT", (412,))
    later()
    assert sweep() == ["arrived", "waiting"]
    later()
    assert sweep() == ["arrived"] * 2
    first, second = in_order(emr)
    assert (len(stored(emr)), first["status"], second["status"]) == (2, "superseded", "current")
    assert second["relatesTo"] == [{"code": "replaces", "target": {"reference": name_of(first)}}]
    assert (second["docStatus"], "患者好转出院。" in text_in(second)) == ("amended", True)
    vouched = [stored(emr, "Provenance", target=name_of(each)) for each in (first, second)]
    assert (list(map(len, vouched)), vouched[1][0]["reason"]) == ([1, 1], [{"text": "补充"}])
    assert Event.objects.filter(act=Act.SENT_OUT).count() == 2
    assert not health.of(Destination.objects.get()).fault


def test_a_refusal_waits_with_its_cause_and_holds_back_only_its_own_document(
    emr, destine, written, run, doctor, it, outsider
):
    destination = destine()
    sign(revise(sign(written, doctor), "患者好转出院。", doctor, "补充"), doctor)
    draft = run("outpatient-note")
    edit = documents.Edit(base=0, texts=texts_of(draft))
    sign(documents.adopt(draft.id, edit, patient_id=None, assistant=None, by=doctor), doctor)
    issue = {"severity": "error", "code": "business-rule", "diagnostics": "王建国"}
    issues = [issue | {"expression": ["DocumentReference.author[0].where(name='王建国')"]}]
    emr.fails("POST", (422, {"issue": [*issues, issue | {"code": "wang-jianguo"}]}))
    assert sweep() == ["refused", "waiting", "arrived"]
    later()
    assert sweep() == ["refused", "waiting", "arrived"]

    page = Visitor(it).read(OUTBOX)
    assert "(HTTP 422). business-rule DocumentReference.author[0]" in page
    assert "王建国" not in page
    assert "jianguo" not in page
    assert health.of(destination).fault == "Outgoing messages refused: 1."
    shown = Visitor(doctor).read(
        f"/patients/{written.document.patient_id}/documents/{written.document_id}/"
    )
    assert all(words in shown for words in ("病历系统", "HTTP 422", "waits for an earlier version"))

    theirs = hire(outsider.organisation, "theirs", Role.IT)
    assert actions.discard(Letter.objects.all(), by=theirs) == 0
    emr.fails("PUT", (405,))
    chosen = {"action": "send_selected", "_selected_action": Letter.objects.last().id}
    assert "Given to a worker: 1." in text_of(Visitor(it).post(OUTBOX, **chosen))
    assert sweep() == ["arrived"] * 3
    assert "superseded (HTTP 405)" in Letter.objects.get(number=2).why


def test_nothing_is_filed_under_a_patient_who_is_in_doubt(emr, destine, written, doctor, it, chart):
    def cause(*found):
        emr.fails("GET /fhir/Patient", (200, {"resourceType": "Bundle", "entry": found}))
        assert sweep() == ["refused"]
        why = Letter.objects.get().why
        actions.send_again(Letter.objects.all(), by=it)
        return why

    destine()
    sign(written, doctor)
    ours = chart.resources["p"]
    assert "no patient with" in cause()
    assert "several" in cause({"resource": ours}, {"resource": ours | {"id": "twin"}})
    assert "birth date" in cause({"resource": ours | {"birthDate": "1990-01-01"}})
    assert "cannot search" in cause({"resource": ours | {"identifier": [{"value": "other"}]}})
    type(written.document.encounter).objects.update(is_withdrawn=True)
    assert "withdrawn" in cause()
    assert emr.written == []


def test_a_draft_that_is_signed_there_comes_back_once_and_yields_to_no_draft(
    emr, destine, written, doctor, chart, tmp_path
):
    def send(version):
        asked = {"version": version.number, "despite_faults": True, "patient_id": None}
        actions.send_for_signing(
            version.document_id, **asked, seen=seen(version, doctor), by=doctor
        )
        assert set(sweep()) == {"arrived"}
        return version

    destine()
    second = send(revise(send(written), "患者好转。", doctor))
    states = [(each["status"], each["docStatus"]) for each in in_order(emr)]
    assert states == [("superseded", "preliminary"), ("current", "preliminary")]
    assert not {"authenticator", "signature"} & {key for each in emr.written for key in each}
    assert notes_after_import(emr, chart, tmp_path) == []

    change_there(emr, in_order(emr)[1], "患者好转。".encode(), docStatus="final")
    assert notes_after_import(emr, chart, tmp_path) == [("done", "患者好转。")]
    assert [each.is_signed_there for each in deliveries_of(written.document)] == [True, False]

    third = send(revise(second, "患者好转出院。", doctor))
    assert [each["status"] for each in in_order(emr)] == ["superseded", "current", "current"]
    sign(third, doctor)
    sweep()
    assert [each["status"] for each in in_order(emr)] == ["superseded"] * 3 + ["current"]
    assert notes_after_import(emr, chart, tmp_path) == [("superseded", "患者好转。")]


def test_a_pharmacists_decisions_arrive_with_what_was_not_checked(
    emr, destine, chart, doctor, hospital, reviewer, tmp_path
):
    destine()
    stock(reviewer, BLEEDS)
    pharmacist = hire(hospital, "pharmacist", Role.PHARMACIST)
    asked = review_prescription(CLASH, patient_id=chart.patient.id, reference="CF-7", by=doctor)
    decide(asked.id, Move.RETURN, "请减量", categories=["2-8"], version=1, by=pharmacist)
    answer(asked.id, Move.ANSWER, "已监测INR", version=2, by=doctor)
    decide(asked.id, Move.PASS, "同意", version=3, by=pharmacist)
    for reference in ("", "CF-8"):
        typed = review_prescription(
            CLASH, context=context_from(ADULT), reference=reference, by=doctor
        )
        decide(typed.id, Move.RETURN, "请减量", version=1, by=pharmacist)
    assert sweep() == ["arrived"] * 3

    returned, passed, of_nobody = in_order(emr)
    codes = [each["context"]["event"][0]["coding"][0]["code"] for each in (returned, passed)]
    assert (codes, returned["status"]) == (["return", "pass"], "superseded")
    said = ["请减量", "2-8", "CF-7", *CLASH, asked.review.findings[0].text.zh]
    assert all(words in text_in(returned) for words in (*said, asked.review.gaps[0].text.zh))
    assert passed["authenticator"]["identifier"]["value"] == "pharmacist"
    assert "subject" not in of_nobody
    assert {"identifier": {"value": "CF-8"}} in of_nobody["context"]["related"]
    assert notes_after_import(emr, chart, tmp_path) == []
