from itertools import permutations

import pytest

from governance.access.rights import Right, patients_open_to
from governance.subjects.models import Encounter
from knowledge.facts import Kind, Status
from portal.chart.importing import import_charts
from portal.interop import parking
from portal.interop.models import Posting
from tests.people import hire
from tests.portal.interop.hl7.samples import ISSUER, adt, message, obr, obx, oru, pid, pv1

STAY = Kind.ENCOUNTER


def test_a_stay_follows_its_events_and_their_cancellations(send, facts):
    def after(*args, **more):
        send(adt(*args, **more))
        (stay,) = facts(STAY)
        return stay.status, stay.site, str(stay.until or "")

    assert after("A01", at="0700") == (Status.ACTIVE, "心内一病区 12", "")
    assert after("A02", at="0800", f3="CCU^^2") == (Status.ACTIVE, "CCU 2", "")
    assert after("A12", at="0810") == (Status.ACTIVE, "心内一病区 12", "")
    assert after("A16", at="0820", f45="202603011200")[::2] == (Status.ACTIVE, "")
    assert after("A03", at="1200", f3="") == (Status.DONE, "心内一病区 12", "2026-03-01 12:00")
    assert after("A13", at="1210", f45="202603011200")[::2] == (Status.ACTIVE, "")
    send(adt("A11", at="1220"))
    assert facts(STAY) == []


def test_any_order_of_arrival_ends_the_same(send, facts):
    events = [
        {"event": "A01", "at": "0700"},
        {"event": "A02", "at": "0800", "f3": "CCU^^2", "f44": ""},
        {"event": "A03", "at": "1200", "f3": "CCU^^2", "f44": ""},
    ]
    for number, order in enumerate(permutations(events)):
        send(*(adt(who=pid(f"P{number}"), **each) for each in order))
        (stay,) = facts(STAY, f"P{number}")
        assert (stay.status, stay.site) == (Status.DONE, "CCU 2")
        assert (str(stay.at), str(stay.until)) == ("2026-03-01 07:00", "2026-03-01 12:00")


def test_the_time_of_recording_counts_where_an_engine_renews_the_time_of_sending(send, facts):
    send(adt("A02", at="0900", f3="CCU"))
    send(message("ADT^A01", "EVN||202603010700", pid(), pv1(), at="1000"))
    assert facts(STAY)[0].site == "CCU"


def test_quotes_clear_and_an_empty_field_leaves_alone(send, facts):
    send(adt("A01", f7="D1^李^明", who=pid(f29="20260301", f30="Y")))
    send(adt("A08", at="0900", f3='""', who=pid(name="", f7="", f8="", f29='""')))
    (patient,), (stay,) = facts(Kind.PATIENT), facts(STAY)
    assert (patient.name, str(patient.at), patient.category) == ("王建国", "1958-04-02", "male")
    assert (patient.status, patient.until) == (Status.ACTIVE, None)
    assert (stay.site, stay.author) == ("", "李明")


def test_one_number_for_every_admission_makes_a_stay_of_each(send, facts):
    send(adt("A01"), adt("A03", at="1200"), oru(obx(), who=f"{pid()}\r{pv1()}"))
    again = {"at": "202604020800", "f44": "202604020700"}
    send(adt("A01", **again), adt("A02", at="202604030800", f44="", f3="CCU"))
    later = obr("L2", f7="202604020900")
    send(oru(obx("4.0"), who=f"{pid()}\r{pv1(f44='')}", order=later, at="202604021000"))
    first, second = sorted(facts(STAY), key=lambda stay: stay.at.time)
    assert (first.status, second.status, second.site) == (Status.DONE, Status.ACTIVE, "CCU")
    assert [each.encounter for each in facts()] == [first.source.id, second.source.id]


def test_a_stay_with_no_number_is_the_one_that_is_open(send, facts):
    send(adt("A01", visit=""), adt("A03", at="1200", visit="", f44=""))
    assert [stay.status for stay in facts(STAY)] == [Status.DONE]


def test_cancelling_a_planned_admission_leaves_a_real_one(send, facts):
    send(adt("A05", at="0600"))
    assert facts(STAY)[0].status is Status.PENDING
    send(adt("A01", at="0700"), adt("A38", at="0800"))
    assert facts(STAY)[0].status is Status.ACTIVE


def test_a_result_neither_renames_its_patient_nor_moves_them(send, facts):
    send(adt("A01"), oru(obx(), who=f"{pid(name='王建國')}\r{pv1(f3='LAB')}"))
    assert (facts(Kind.PATIENT)[0].name, facts(STAY)[0].site) == ("王建国", "心内一病区 12")


def test_the_chart_opens_to_the_attending_doctor(send, hospital):
    doctor = hire(hospital, "D1", "doctor")
    send(adt("A01", f7="D1^李^明"))
    send(adt("A08", at="0900", f3=""), adt("A08", at="1000"))
    assert patients_open_to(doctor, Right.ADD).count() == 1
    assert list(Posting.objects.values_list("ends_at", flat=True)) == [None, None]


def test_fhir_and_hl7_agree_on_the_patient_and_the_stay(send, facts, hospital, tmp_path):
    named = '"identifier": [{"system": "%s", "value": "%s"}]'
    (tmp_path / "a.ndjson").write_text(
        f'{{"resourceType": "Patient", "id": "p", {named % (ISSUER, "1001")}}}\n'
        f'{{"resourceType": "Encounter", "id": "e", {named % (ISSUER, "V100001")},'
        ' "subject": {"reference": "Patient/p"}, "diagnosis": [{"condition": {"display": "肺炎"}}]}'
    )
    import_charts([tmp_path], by=hospital)
    send(adt("A03"))
    assert hospital.patients.get().name == "王建国"
    assert [stay.status for stay in facts(STAY)] == [Status.DONE]
    assert [each.name for each in facts(Kind.CONDITION)] == ["肺炎"]


@pytest.mark.parametrize(
    "other", [pid(name="李^红", f7="19900101"), pid(name="李^红", f3="1001^^^LIS^MR", f7="")]
)
def test_another_person_under_the_same_number_is_parked(send, facts, other):
    send(adt("A01"))
    send(oru(obx(), who=other), code="AE")
    assert (facts(), parking.waiting().count()) == ([], 1)


def test_a_merge_brings_both_charts_together_and_both_numbers_lead_there(send, facts):
    old = pid("2002", "无名氏", f7="")
    send(adt("A01"), oru(obx(), who=old))
    send(message("ADT^A40", pid(), "MRG|2002^^^HIS^MR", at="1000"))
    send(adt("A08", who=old, at="1010"), oru(obx("5.1", "C"), at="1020"))
    assert [(str(each.quantity), each.source.version) for each in facts()] == [("5.1 mmol/L", 2)]
    assert facts(Kind.PATIENT)[0].name == "王建国"


@pytest.mark.parametrize("event", ["A40", "A47"])
@pytest.mark.parametrize("known", ["1001", "2002"])
def test_a_merge_of_which_one_record_is_here_leaves_one_patient(
    send, facts, hospital, event, known
):
    send(adt("A01", who=pid(known)), message(f"ADT^{event}", pid(), "MRG|2002^^^HIS", at="0900"))
    send(oru(obx(), who=pid("2002"), at="1000"))
    assert hospital.patients.get().record_number == "1001"
    assert len(facts()) == len(facts(STAY)) == 1


def test_a_moved_visit_takes_its_facts_along(send, facts):
    wrong = pid("2002", "王^建")
    note = "TXA|1|^病程记录||||||||||D1|||||AU", obx("青霉素过敏。", kind="TX")
    send(adt("A01", who=wrong), oru(obx(), who=f"{wrong}\r{pv1()}"))
    send(message("MDM^T02", wrong, pv1(), *note))
    send(message("ADT^A45", pid(), "MRG|2002^^^HIS||||V100001", pv1(), at="1000"))
    kinds = STAY, Kind.OBSERVATION, Kind.NOTE, Kind.ALLERGY
    assert [len(facts(kind, "2002")) for kind in kinds] == [0, 0, 0, 0]
    assert [len(facts(kind)) for kind in kinds] == [1, 1, 1, 1]
    assert Posting.objects.get(ends_at=None).patient.record_number == "1001"
    assert "moved" in send(oru(obx("9.9", "C"), who=wrong, at="1050"), code="AE")
    send(oru(obx("5.1", "C"), at="1100"))
    assert [str(each.quantity) for each in facts()] == ["5.1 mmol/L"]


def test_a_visit_is_renumbered_or_merged_into_another(send, facts):
    send(adt("A01"), adt("A50", "MRG|||||V100001", at="0900", visit="V2"))
    send(adt("A04", at="0910", visit="E1", f2="E"), oru(obx(), who=f"{pid()}\r{pv1('E1')}"))
    send(adt("A42", "MRG|||||E1", at="1000", visit="V2"))
    whole = Encounter.objects.get(part_of=None)
    assert (whole.parts.count(), facts()[0].encounter) == (1, str(whole.id))
