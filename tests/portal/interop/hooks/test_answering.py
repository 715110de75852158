from datetime import timedelta

import pytest
from django.utils import timezone

from governance.access import actions as access
from governance.accounts.models import User
from governance.audit.models import Act, Event
from knowledge.drugs.rules import Check
from knowledge.drugs.starter import sample_policy
from knowledge.facts import Finding, Severity
from knowledge.formulary import starter
from portal.chart.actions import import_charts
from portal.chart.merging import merge
from portal.chart.models import FactVersion
from portal.interop.hooks.calls import call_in
from portal.interop.hooks.charts import who_in
from portal.interop.hooks.models import Caller, Hook
from portal.interop.hooks.reading import read
from portal.interop.hooks.reviewing import reviewed
from portal.interop.launch.models import SmartLaunch
from portal.pharmacy.actions import review_prescription
from portal.pharmacy.models import Prescription
from portal.worklist.actions import remind
from tests.portal.interop.hooks.calling import (
    AMIODARONE,
    BASE,
    SUBJECT,
    WARFARIN,
    approve_caller,
    bundle,
    call,
    order,
    patient,
    standing,
    topics,
)
from tests.portal.interop.launch.doors import STAFF, in_force, load_from
from tests.portal.pharmacy.shelves import approve_all
from tests.ward import ADMISSION_NOTE


def findings(cards):
    return " ".join(c["summary"] + c["detail"] for c in cards if c is not standing(cards)).lower()


@pytest.fixture
def starter_rules(reviewer, hospital):
    starter.sync(hospital)
    starter.offer_policy(hospital, sample_policy())
    approve_all(reviewer)


def test_a_draft_is_reviewed_against_the_chart_and_nothing_is_written(cards, on_warfarin, doctor):
    facts = FactVersion.objects.count()
    first, last = cards(call("order-sign", AMIODARONE))
    assert first["indicator"] == "critical"
    assert "warfarin" in first["summary"].lower()
    [removal] = first["suggestions"]
    assert removal["actions"][0]["resourceId"] == "MedicationRequest/d1"
    assert f"/patients/{on_warfarin.patient.id}/?encounter=" in first["links"][0]["url"]
    assert last["summary"].startswith("Not fully checked: Patient details are missing")
    event = Event.objects.get(act=Act.CARDS_SHOWN)
    assert (event.actor, event.patient) == (doctor, on_warfarin.patient)
    assert (event.basis, event.channel) == ("care_team", "api")
    assert (FactVersion.objects.count(), Prescription.objects.count()) == (facts, 0)


def test_a_closed_chart_and_an_absent_one_get_the_same_answer(
    cards, on_warfarin, stranger, colleague, doctor, it
):
    def answer(user, number="A001", hook="order-sign"):
        return cards(call(hook, AMIODARONE, user=user, patient=patient(number)))

    absent = answer("stranger", "Z9")
    assert topics(absent) == ["not-checked"]
    assert "current medicines are unknown" in absent[0]["summary"]
    access.restrict(on_warfarin.patient.id, by=doctor)
    for user in ("stranger", "colleague", "it", "nobody"):
        assert answer(user) == absent
    assert answer("stranger", hook="patient-view") == answer("stranger", "Z9", "patient-view")
    assert not Event.objects.filter(act=Act.CARDS_SHOWN).exclude(patient=None).exists()
    assert "warfarin" in findings(answer("doctor"))
    User.objects.filter(id=doctor.id).update(is_active=False)
    assert answer("doctor") == absent


def test_only_the_right_person_and_patient_open_a_chart(cards, on_warfarin, reviewer):
    def opens(user="Practitioner/doctor", **prefetch):
        body = call("order-sign", AMIODARONE, context={"userId": user})
        return "warfarin" in findings(cards(body | {"prefetch": body["prefetch"] | prefetch}))

    assert opens()
    assert not opens("Patient/doctor")
    assert not opens("PractitionerRole/doctor")
    assert not opens(patient=patient(born="1985-04-02"))
    assert not opens(patient=patient() | {"identifier": [{"system": "urn:o", "value": "A001"}]})
    approve_caller(reviewer, staff_issuer=STAFF)
    number = [{"system": STAFF, "value": "doctor"}]
    assert not opens()
    assert opens(
        "Practitioner/9", u={"resourceType": "Practitioner", "id": "9", "identifier": number}
    )


def test_an_old_number_reaches_the_survivor(cards, on_warfarin, other_chart, hospital):
    merge(other_chart.patient.id, into=on_warfarin.patient.id, by=hospital)
    assert "warfarin" in findings(cards(call("order-sign", AMIODARONE, patient=patient("B002"))))


def test_a_call_stops_an_order_that_a_table_brought_first(cards, on_warfarin, tmp_path, hospital):
    (table := tmp_path / "orders.csv").write_text(
        "病案号,姓名,医嘱名称,开始时间,医嘱状态\nA001,王建国,华法林,2026-03-02 08:00,执行中\n"
    )
    assert import_charts([table], by=hospital).created == 1
    same = {"medicationCodeableConcept": {"text": "华法林"}, "authoredOn": "2026-03-02T08:00+08:00"}
    on_warfarin.put("MedicationRequest", "d", status="active", intent="order", **same)
    load_from(BASE, on_warfarin)
    stopped = [order(f"A001-{id_}", "华法林", "stopped") for id_ in "wd"]
    assert findings(cards(call("order-sign", AMIODARONE, orders=bundle(stopped[0]))))
    assert not findings(cards(call("order-sign", AMIODARONE, orders=bundle(*stopped))))


def test_an_order_that_came_both_ways_counts_once_and_as_the_call_has_it(cards, on_warfarin):
    twice = cards(call("order-sign", AMIODARONE, orders=bundle(WARFARIN)))
    assert topics(twice) == ["finding", "not-checked"]
    assert "duplicat" in findings(cards(call("order-sign", order("new", "华法林 3mg po qd"))))
    assert "duplicat" not in findings(cards(call("order-sign", order("A001-w", "华法林 2mg qd"))))
    stopped = order("A001-w", "华法林", "stopped")
    assert not findings(cards(call("order-sign", AMIODARONE, orders=bundle(stopped))))


def test_the_prefetch_adds_allergies_and_results(cards, on_warfarin, starter_rules):
    ruled_out = {"verificationStatus": {"coding": [{"code": "refuted"}]}}
    on_warfarin.put("AllergyIntolerance", "a", code={"text": "青霉素"}, **ruled_out)
    load_from(BASE, on_warfarin)
    allergy = {"resourceType": "AllergyIntolerance", "code": {"text": "青霉素"}} | SUBJECT
    creatinine = {"resourceType": "Observation", "status": "final", "code": {"text": "肌酐"}}
    creatinine |= {"effectiveDateTime": str(timezone.localdate())} | SUBJECT
    creatinine |= {"valueQuantity": {"value": 400.0, "unit": "umol/L"}}
    drafts = order("1", "阿莫西林 0.5g po tid"), order("2", "二甲双胍 0.5g po bid")
    for user in ("doctor", "nobody"):
        found = findings(cards(call("order-sign", *drafts, user=user, a=allergy, k=creatinine)))
        assert "allergy · major" in found
        assert "kidney function · contraindicated" in found


def test_a_long_chart_is_read_as_the_pharmacy_reads_it_or_says_what_it_left(
    cards, on_warfarin, starter_rules, doctor, monkeypatch
):
    today = timezone.localdate()
    on_warfarin.result("now", "肌酐", 400, today - timedelta(1), flag="H", unit="umol/L")
    skin = {"code": {"text": "青霉素皮试"}, "effectiveDateTime": str(today - timedelta(30))}
    on_warfarin.put("Observation", "skin", valueString="阳性", **skin)
    load_from(BASE, on_warfarin)
    lines = ["阿莫西林 0.5g po tid", "二甲双胍 0.5g po bid"]
    body = call("order-sign", *(order(str(n), line) for n, line in enumerate(lines)))
    theirs = review_prescription(lines, patient_id=on_warfarin.patient.id, by=doctor).review
    caller = Caller.in_force().get()
    asked = call_in(body, Hook.ORDER_SIGN, caller)
    assert reviewed(asked, read(asked), who_in(asked)).review == theirs
    assert {Check.RENAL, Check.SKIN_TEST} <= {finding.kind for finding in theirs.findings}
    monkeypatch.setattr("portal.interop.hooks.charts.NOTE_CHARACTERS", len(ADMISSION_NOTE))
    assert "Older notes that were not read: 3" in standing(cards(body))["detail"]


def test_order_select_reviews_the_chosen_beside_the_other_drafts(cards):
    drafts = AMIODARONE, order("d2", "华法林 3mg po qd"), order("d3", "氯雷他定 10mg po qd")

    def chosen(id_):
        return cards(call("order-select", *drafts, context={"selections": [id_]}))

    assert "warfarin" in findings(chosen("MedicationRequest/d1"))
    assert not findings(chosen("MedicationRequest/d3"))


def test_whatever_was_not_checked_is_on_a_card(cards):
    loratadine, scan = (
        order("1", "氯雷他定 10mg po qd"),
        {"resourceType": "ServiceRequest", "id": "s"},
    )
    coded = order("2", "", medicationCodeableConcept={"coding": [{"code": "197696"}]})
    lost = order("3", "", medicationReference={"reference": "Medication/absent"})
    anothers = WARFARIN | {"subject": {"reference": "Patient/other"}}
    paged = bundle() | {"link": [{"relation": "next", "url": f"{BASE}/next"}]}
    for drafts, prefetch, cause in [
        ([order("1", "某某新药")], {}, "could not be read and must be confirmed"),
        ([coded], {}, "197696"),
        ([loratadine, lost], {}, "Medication/absent"),
        ([{"resourceType": "MedicationOrder"}], {}, "FHIR R4 has no such resource"),
        ([loratadine, scan], {}, "Orders that are not medicines: 1"),
        ([scan], {}, "Not checked: Orders that are not medicines"),
        ([AMIODARONE], {"orders": bundle(anothers)}, "about another patient"),
        ([loratadine], {"orders": paged}, "only part of the data: orders"),
        ([loratadine], {"allergies": {"resourceType": "OperationOutcome"}}, "data: allergies"),
        ([loratadine], {"allergies": None}, "allergy status"),
        ([], {}, "no medicine to check"),
    ]:
        [card] = cards(call("order-sign", *drafts, **{"orders": None} | prefetch))
        assert topics([card]) == ["not-checked"]
        assert cause in card["summary"] + card["detail"]


def test_patient_view_ranks_the_worklist_into_few_cards(cards, on_warfarin, doctor):
    severities = [Severity.INFO, Severity.WARNING, *[Severity.CRITICAL] * 4]
    for n, severity in enumerate(severities):
        text = f"第{n}项 <b>[x](y)</b>" + "长" * 200
        finding = Finding(kind="k", subject=str(n), severity=severity, text=text, sources=())
        remind(finding, patient=on_warfarin.patient, encounter=None, by=doctor)
    shown = cards(call("patient-view"))
    assert topics(shown) == [*["worklist"] * 3, "more", "not-checked"]
    assert [card["indicator"] for card in shown] == [*["critical"] * 4, "info"]
    assert "/items/" in shown[0]["links"][0]["url"]
    assert all(f"第{n}项 \\<b\\>\\[x\\]" in findings(shown) for n in range(len(severities)))
    [alone] = cards(call("patient-view", user="nobody"))
    assert "The worklist was not read" in alone["summary"]


def test_cards_are_in_the_links_language_and_offer_its_launch(cards, reviewer):
    approve_caller(reviewer, language="zh")
    in_force(SmartLaunch(slug="ehr", title="EHR", address=BASE, client="c"), reviewer)
    first, last = cards(call("order-sign", AMIODARONE, orders=WARFARIN))
    assert "华法林" in first["summary"]
    assert last["summary"].startswith("审核不完整")
    assert (first["links"][0]["type"], first["links"][0]["url"][-14:]) == (
        "smart",
        "/launch/smart/",
    )
