"""One hospital that sends the same patients by HL7, by FHIR and in a view."""

# ruff: noqa: F401, F811

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from governance.approval.models import State
from governance.subjects.models import Encounter, Patient
from portal.chart.entries import Address
from portal.interop import actions, parking
from portal.interop.hl7.receiving import receive
from portal.interop.launch import recognising
from portal.interop.models import Posting
from tests.portal.interop.fhir import sources
from tests.portal.interop.fhir.conftest import ehr, pauses
from tests.portal.interop.fhir.sources import MRN, a_source, to
from tests.portal.interop.hl7.conftest import facts
from tests.portal.interop.hl7.samples import a_sender, adt, message, obx, oru, pid, pv1
from tests.portal.interop.views.conftest import begin, link, poll, postgresql, vendor, visitor

ADMITTED, DRAWN = "2026-03-01T07:00:00+08:00", "2026-03-01T07:30:00+08:00"
UNNAMED = pid("2002", "无名氏")
MERGE = message("ADT^A40", pid(), "MRG|2002^^^HIS^MR", at="1000")


@pytest.fixture
def hl7(hospital):
    sender = a_sender(hospital, state=State.APPROVED, issuer=MRN)

    def hl7(*messages, code="AA"):
        for each in messages:
            (answer,) = receive(sender, each.encode())
            assert f"MSA|{code}" in answer.decode()

    return hl7


@pytest.fixture
def fhir(hospital, ehr):
    """Puts a patient with a stay and a result on the server, and polls it."""
    source = a_source(hospital, address=ehr.base, types=["Patient", "Encounter", "Observation"])

    def fhir(id_="p", number="1001", name="王建国", value=3.1, **stay):
        sources.patient(ehr, id_, number, name, birthDate="1958-04-02", gender="male")
        usual = {"status": "in-progress", "class": {"code": "IMP"}, "period": {"start": ADMITTED}}
        usual |= {"subject": to(f"Patient/{id_}"), "identifier": [{"value": "V100001"}]}
        ehr.put("Encounter", f"e-{id_}", **usual | stay)
        result = {"code": {"text": "钾"}, "valueQuantity": {"value": value, "unit": "mmol/L"}}
        sources.result(ehr, f"k-{id_}", of=id_, effectiveDateTime=DRAWN, **result)
        assert not sources.poll(source)

    fhir.poll = lambda: sources.poll(source)
    return fhir


@pytest.fixture
def view(vendor, link, poll):
    """Gives the view of stays these rows, and polls it."""
    vendor.run(
        "CREATE TABLE stays (病案号 text, 姓名 text, 就诊号 text, 入院时间 timestamp,"
        " 出院时间 timestamp, 病区 text)"
    )
    stays = link("stays", issuer=MRN)

    def view(*rows):
        usual = "'1001', '王建国', 'V100001', '2026-03-01 07:00', NULL"
        added = (f"INSERT INTO stays VALUES ({row}, '心内一病区')" for row in rows or [usual])
        vendor.run("DELETE FROM stays", *added)
        assert not poll(stays)

    return view


def caring():
    return list(Posting.objects.filter(ends_at=None).values_list("patient__record_number"))


def launched(hospital, patient, stay):
    person = recognising.patient_called(hospital, [patient])
    return person and recognising.stay_called(person, [stay])


@pytest.mark.parametrize("order", ["hl7 fhir view", "fhir view hl7", "view hl7 fhir"])
def test_three_ways_bring_one_patient_one_stay_and_one_result(
    order, hl7, fhir, view, ehr, facts, hospital
):
    ways = {"hl7": lambda: hl7(adt("A01"), oru(obx())), "fhir": fhir, "view": view}
    for name in order.split():
        ways[name]()
    stay = Encounter.objects.get()
    assert [(fact.name, fact.encounter) for fact in facts()] == [("钾", str(stay.id))]
    assert caring() == [("1001",)]

    hl7(adt("A03", at="20260305100000", f45="202603051000"))
    fhir.poll()
    assert (Encounter.objects.get().is_open, caring(), sources.parked()) == (False, [], [])
    by_ids = Address(ehr.base, "Patient/p"), Address(ehr.base, "Encounter/e-p")
    by_numbers = recognising.numbered(MRN, "1001"), Address("", "Encounter?identifier=V100001")
    assert launched(hospital, *by_ids) == launched(hospital, *by_numbers) == stay


def test_a_servers_older_copy_gives_its_id_and_not_its_details(hl7, fhir, ehr, hospital):
    hl7(adt("A01", who=pid(name="王^建軍"), at="20260601080000"))
    fhir()
    person = recognising.patient_called(hospital, [Address(ehr.base, "Patient/p")])
    assert (person.name, Patient.objects.count()) == ("王建軍", 1)


def test_a_discharge_by_another_way_ends_the_wards_care(hl7, fhir):
    hl7(adt("A01"))
    today = timezone.now().isoformat()
    fhir(status="finished", period={"start": ADMITTED, "end": today})
    assert Posting.objects.get().ends_at == datetime.fromisoformat(today) + timedelta(30)


def test_a_stay_that_a_server_gives_to_another_patient_ends_the_firsts_care(hl7, fhir, ehr):
    fhir(), hl7(adt("A01"))  # Which is older than the server's copy, and alone names a ward.
    sources.patient(ehr, "q", "3003", "李四")
    fhir(subject=to("Patient/q"))
    assert Posting.objects.get(patient__record_number="1001").ends_at <= timezone.now()


def test_after_a_merge_each_way_still_corrects_what_it_sent(hl7, fhir, view, facts, ehr, hospital):
    fhir("old", "2002", "无名氏")
    hl7(oru(obx(), who=UNNAMED), adt("A28"), MERGE)
    fhir("old", "2002", "无名氏", value=3.3)
    assert [str(each.quantity) for each in facts()] == ["3.3 mmol/L"]
    view("'2002', '无名氏', 'V100001', '2026-03-01 07:00', NULL")
    hl7(oru(obx("", "D"), at="20260601080000"))
    assert (facts(), sources.parked(), caring()) == ([], [], [("1001",)])
    by_ids = Address(ehr.base, "Patient/old"), Address(ehr.base, "Encounter/e-old")
    assert launched(hospital, *by_ids) == Encounter.objects.get(patient__record_number="1001")


def test_a_stay_that_came_under_both_records_is_one_and_ends_once(hl7, facts):
    hl7(
        adt("A01", who=UNNAMED), oru(obx(), who=f"{UNNAMED}\r{pv1()}"), adt("A08", at="0900"), MERGE
    )
    stay = Encounter.objects.get(part_of=None)
    assert facts()[0].encounter == str(stay.id)
    hl7(adt("A03", who=UNNAMED, at="20260305100000", f45="202603051000"))
    assert (Encounter.objects.get(part_of=None).is_open, caring()) == (False, [])


@pytest.mark.parametrize("way", ["hl7", "view"])
def test_the_old_records_first_visit_is_not_the_survivors_first(way, hl7, view):
    old, own = "'2002', '无名氏', '1', '2026-02-01 07:00'", "'1001', '王建国', '1', '2026-03-01'"
    if way == "hl7":
        hl7(adt("A01", who=UNNAMED, visit="1", f44="202602010700"), adt("A01", visit="1"), MERGE)
        hl7(adt("A03", who=UNNAMED, visit="1", f44="", f45="202603011100", at="1100"))
    else:
        view(f"{old}, NULL", f"{own}, NULL"), hl7(MERGE)
        view(f"{old}, '2026-03-01 11:00'", f"{own}, NULL")
    assert [each.is_open for each in Encounter.objects.order_by("start")] == [False, True]


@pytest.mark.parametrize("event", ["A40", "A45", "A47"])
def test_nobody_here_joins_two_charts_by_correcting_a_message(hl7, it, event):
    hl7(adt("A01"), adt("A01", who=UNNAMED, visit="V2"))
    hl7("MSH|^~\\&|HIS|H1|CS||20260301||ADT^A01|9|P|2.5\r", code="AE")
    text = message(f"ADT^{event}", pid(), "MRG|2002^^^HIS^MR||||V2", pv1("V2"), at="1000")
    assert "Only the record system" in actions.replay(parking.waiting().get().id, text=text, by=it)
    assert Encounter.objects.values("patient").distinct().count() == 2


def test_nor_by_correcting_a_row(hl7, it, vendor, link, poll):
    hl7(adt("A01"), adt("A01", who=UNNAMED, visit="V2"))
    vendor.run("CREATE TABLE m (原病案号 int, 新病案号 int)", "INSERT INTO m VALUES (77777, 1001)")
    poll(link("m", "merges", issuer=MRN))
    row = parking.waiting().get()
    text = row.body.replace("77777", "2002")
    assert "Only the record system" in actions.replay(row.id, text=text, by=it)


def test_what_was_discarded_does_not_wait_again_under_a_new_time(hl7, it, vendor, link, poll):
    vendor.run("CREATE TABLE m (原病案号 int, 新病案号 int)", "INSERT INTO m VALUES (2, 1)")
    merges = link("m", "merges")
    for at in ("0800", "0900"):
        hl7(message("ADT^A01", "PID|1", at=at, control="7"), code="AE")
        actions.ask_now(merges, is_from_start=True, by=it), poll(merges)
        waiting = [each.id for each in parking.waiting()]
        assert actions.discard(waiting, by=it) == (2 if at == "0800" else 0)
