import pytest

from governance import sources
from knowledge.facts import Flag, Kind, Status
from portal.interop import parking
from tests.portal.interop.hl7.samples import adt, message, obr, obx, oru, pid, pv1, segment

DRUG = "RXO|A01^阿司匹林肠溶片|100||mg", "RXR|PO^口服", "TQ1|||QD||||202603010800"


def values(facts):
    return [(str(each.quantity), each.status) for each in facts()]


def order(control, *more, number="O1", at="0800", kind="OMP^O09", status=""):
    return message(kind, pid(), pv1(), f"ORC|{control}|{number}|||{status}", *more, at=at)


def document(event, *more, at="0800", **txa):
    usual = {"f2": "PR^日常病程记录", "f4": "202603010750", "f12": "D1"}
    return message(f"MDM^{event}", pid(), pv1(), segment("TXA", **usual | txa), *more, at=at)


def test_a_correction_is_a_new_version_that_marks_what_cited_the_old(send, facts):
    send(oru(obx("6.8", f8="HH", f7="3.5~5.3")))
    (cited,) = facts()
    send(oru(obx("4.1", "C"), at="1000"))
    (now,) = facts()
    assert (cited.flag, now.flag, str(now.quantity)) == (Flag.CRITICAL_HIGH, None, "4.1 mmol/L")
    assert sources.superseded([cited.source]) == {cited.source: 2}


@pytest.mark.parametrize("status", ["F", "C"])
def test_a_report_sent_again_with_more_leaves_the_rest_as_cited(send, facts, status):
    send(oru(obx()), oru(obx(status=status), obx("140", item="2951-2^钠^LN"), at="1000"))
    assert [each.source.version for each in facts()] == [1, 1]


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ([("1", "P", "0900"), ("2", "F", "1000")], "2"),
        ([("2", "F", "1000"), ("1", "P", "0900")], "2"),
        ([("2", "F", "1000"), ("1", "P", "1100")], "2"),
        ([("1", "P", "0900"), ("", "U", "1000")], "1"),
        ([("3", "C", "1100"), ("2", "C", "1000")], "3"),
        ([("2", "F", "0900"), ("3", "C", "1000"), ("2", "F", "1100")], "3"),
        ([("2", "F", "0900"), ("3", "C", "1000"), ("4", "F", "1100")], "4"),
        ([("2", "F", "0900"), ("2", "D", "0900"), ("3", "F", "0900")], "3"),
        ([("2", "F", "0900"), ("2", "W", "1000")], None),
        ([("2", "D", "1000"), ("2", "F", "0900")], None),
        ([("2", "F", "0900"), ('""', "C", "1000")], None),
    ],
)
def test_a_result_never_goes_back(send, facts, sent, kept):
    send(*(oru(obx(value, status), at=at) for value, status, at in sent))
    assert values(facts) == ([(f"{kept} mmol/L", Status.DONE)] if kept else [])
    assert not parking.waiting().exists()


def test_a_correction_with_no_value_changes_only_what_it_says(send, facts):
    send(oru(obx("6.8")), oru(obx("", "C", f8="HH"), at="1000"))
    assert (values(facts), facts()[0].flag) == ([("6.8 mmol/L", Status.DONE)], Flag.CRITICAL_HIGH)


def test_deleting_one_result_leaves_its_report(send, facts):
    send(oru(obx(), obx("140", item="^钠")), oru(obx(status="D"), at="1000"))
    assert ([each.name for each in facts()], facts(Kind.REPORT)[0].status) == (["钠"], Status.DONE)


def test_deleting_a_duplicate_allergy_leaves_the_other(send, facts):
    send(adt("A60", "IAM|1||^花生|||A|1", "IAM|2||^花生|||A|2"))
    send(adt("A60", "IAM|1||^花生|||D|2", at="0900"))
    assert [each.name for each in facts(Kind.ALLERGY)] == ["花生"]


def test_a_cancelled_report_takes_back_its_results(send, facts):
    send(oru(obx()), oru(order=obr(f25="X"), at="1000"))
    assert (facts(), facts(Kind.REPORT)[0].status) == ([], Status.CANCELLED)


def test_a_number_used_again_loses_nothing(send, facts):
    send(oru(obx("3.1")), oru(obx("3.1"), who=pid("2002", "李^红")))
    tomorrow = {"order": obr(f7="202603020730")}
    send(oru(obx("4.2"), at="202603020900", **tomorrow))
    send(oru(obx("4.4", "C"), at="202603021000", **tomorrow))
    assert [str(each.quantity) for each in facts()] == ["3.1 mmol/L", "4.4 mmol/L"]
    assert len(facts(number="2002")) == 1


def test_a_monitor_may_send_every_reading_under_one_number(send, facts):
    for at in ("0801", "0802"):
        pulse = obx("72", "R", "8867-4^心率^LN", f6="/min", f14=f"20260301{at}")
        send(oru(pulse, order=obr("M", "VS^监护"), at=at))
    assert [each.category for each in facts()] == ["vital", "vital"]


def test_a_medicine_follows_its_order_controls(send, facts):
    def after(*args, **more):
        send(order(*args, **more))
        (it,) = facts(Kind.MEDICINE)
        return it.status, f"{it.name} {it.quantity} {it.route} {it.frequency}"

    assert after("NW", *DRUG) == (Status.ACTIVE, "阿司匹林肠溶片 100 mg 口服 QD")
    changed = "阿司匹林肠溶片 75 mg 口服 QD"
    assert after("XO", "RXO|A01^阿司匹林肠溶片|75||mg", at="0900") == (Status.ACTIVE, changed)
    assert after("HD", at="1000") == (Status.HELD, changed)
    assert after("UR", at="1010") == (Status.HELD, changed)
    assert after("RL", at="1100") == (Status.ACTIVE, changed)
    assert after("DC", at="1200") == (Status.STOPPED, changed)
    assert after("NW", *DRUG, at="0801") == (Status.STOPPED, changed)
    assert str(facts(Kind.MEDICINE)[0].until) == "2026-03-01 12:00"
    send(order("SC", at="1300", status="ER"))
    assert facts(Kind.MEDICINE) == []


def test_drugs_of_one_prescription_are_apart_and_a_change_replaces_one(send, facts):
    send(order("NW", *DRUG, "ORC|NW|O1", "RXO|B^氯吡格雷|75||mg"))
    send(order("DC", "RXO|B^氯吡格雷", at="0900"), order("NW", *DRUG, number="O2", at="0910"))
    send(order("XO", "RXO|C^替格瑞洛|90||mg", number="O2", at="0920"))
    assert {each.name: each.status for each in facts(Kind.MEDICINE)} == {
        "阿司匹林肠溶片": Status.ACTIVE,
        "氯吡格雷": Status.STOPPED,
        "替格瑞洛": Status.ACTIVE,
    }


def test_a_stop_that_overtakes_its_order_waits_for_it(send, facts):
    send(order("DC", at="0900"), order("NW", *DRUG))
    waiting = parking.waiting().get(retry_at__isnull=False)
    assert parking.try_again(waiting) == ""
    assert facts(Kind.MEDICINE)[0].status is Status.STOPPED


def test_a_test_is_pending_until_its_report_comes_and_again_if_that_was_wrong(send, facts):
    def reports():
        return [each.status for each in facts(Kind.REPORT)]

    send(order("NW", "OBR||O1||BMP^生化", kind="OML^O21"))
    assert reports() == [Status.PENDING]
    send(oru(obx(), order=obr(f2="O1")))
    assert reports() == [Status.DONE]
    send(oru(obx(status="W"), order=obr(f2="O1"), at="1000"))
    assert reports() == [Status.PENDING]


def test_a_report_under_another_code_answers_an_order_only_if_that_is_alone(send, facts):
    both = "OBR||O2||A^血常规", "ORC|NW|O2", "OBR||O2||B^血培养"
    send(order("NW", "OBR||O1||99^生化全套"), order("NW", *both, number="O2", at="0801"))
    send(oru(obx(), order=obr(f2="O1")), oru(obx(), order=obr("L2", f2="O2"), at="0901"))
    pending = [each.name for each in facts(Kind.REPORT) if each.status is Status.PENDING]
    assert pending == ["血常规", "血培养"]


def test_an_allergy_stays_until_it_is_deleted(send, facts):
    def allergies():
        return {each.name: (each.category, each.text) for each in facts(Kind.ALLERGY)}

    send(adt("A01", "AL1|1|DA|^青霉素|SV|皮疹"), adt("A08", "AL1|1|FA|^花生", at="0900"))
    assert allergies() == {"青霉素": ("allergen", "皮疹，重度"), "花生": ("allergen", "")}
    send(adt("A60", "IAM|1||^花生|||D", at="1000"))
    assert list(allergies()) == ["青霉素"]
    send(adt("A08", 'AL1|1||""', at="1100"), adt("A08", "AL1|1||^磺胺", at="1030"))
    send(adt("A08", "AL1|1||NKDA", at="1200"))
    assert allergies() == {"NKDA": ("no_drug_allergy", ""), "磺胺": ("allergen", "")}


def test_a_list_of_diagnoses_replaces_the_last_of_its_type(send, facts):
    send(adt("A01", "DG1|1||J18.9^肺炎^I10|||A", "DG1|2||I10^高血压^I10|||F"))
    send(adt("A08", segment("DG1", f3="I21.4^心肌梗死^I10", f6="F", f15="1"), at="1000"))
    send(adt("A08", "DG1|1||E11^糖尿病^I10|||F", at="0900"))
    assert {(each.name, each.category, each.rank) for each in facts(Kind.CONDITION)} == {
        ("肺炎", "admission", None),
        ("心肌梗死", "discharge", 1),
    }


def test_a_document_is_signed_replaced_and_cancelled(send, facts):
    def notes():
        return [(each.text, each.status) for each in facts(Kind.NOTE)]

    send(document("T02", obx("青霉素过敏。\\.br\\无发热。", kind="FT"), f17="IP"))
    send(document("T03", at="0900", f17="AU"))
    assert notes() == [("青霉素过敏。\n无发热。", Status.DONE)]
    assert [each.name for each in facts(Kind.ALLERGY)] == ["青霉素"]
    send(document("T10", obx("有发热。", kind="TX"), at="1000", f12="D2", f13="D1", f17="LA"))
    assert [status for _text, status in notes()] == [Status.SUPERSEDED, Status.DONE]
    send(document("T11", at="1100", f12="D2"))
    assert len(notes()) == 1


def test_staff_are_enrolled_and_a_late_message_reopens_no_account(send, hospital):
    def staff(kind, *before, at, **stf):
        send(message(kind, *before, segment("STF", f1="D1", **stf), at=at))
        person = hospital.people.get(username="D1")
        return person.name, str(person.department), person.is_active

    hired = {"f3": "李^明", "f4": "医师", "f8": "01^心内科"}
    assert staff("MFN^M02", "MFE|MAD", at="0800", **hired) == ("李明", "心内科", True)
    assert staff("PMU^B06", at="1000") == ("李明", "心内科", False)
    assert not staff("PMU^B04", at="0900")[2]
    assert not staff("PMU^B02", at="1100", f3="李^明明")[2]
