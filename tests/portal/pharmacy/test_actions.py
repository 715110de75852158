from datetime import date, timedelta

import pytest
from django.db import DatabaseError, transaction
from django.utils import timezone

from governance.access.actions import restrict
from governance.access.rights import patients_open_to
from governance.audit.models import Act, Event
from governance.audit.refusals import Absent, Forbidden, Refusal
from portal.pharmacy import queries
from portal.pharmacy.actions import (
    answer,
    decide,
    open_chart,
    pass_together,
    rerun,
    review_prescription,
)
from portal.pharmacy.checking import Checker
from portal.pharmacy.differences import between
from portal.pharmacy.models import Basket, Move, Prescription, State
from portal.pharmacy.report import report_of
from portal.worklist.models import Item
from tests.portal.pharmacy.conftest import BLEEDS, CLASH
from tests.portal.pharmacy.shelves import stock
from tests.ward import Chart


def refused(code, action, *arguments, **more):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **more)
    assert caught.value.code == code


def test_a_review_is_decided_once_and_never_changed(ask, doctor, pharmacist, senior):
    made = ask(CLASH)
    assert Prescription.objects.get().review == made.review
    refused("forbidden", decide, made.id, Move.PASS, "好", version=1, by=doctor)
    refused("no_reason", decide, made.id, Move.PASS, " ", version=1, by=pharmacist)
    decide(made.id, Move.ESCALATE, "请复核", version=1, by=pharmacist)
    refused("moved_on", decide, made.id, Move.PASS, "好", version=1, by=senior)
    made = rerun(made.id, by=pharmacist)
    refused("own", decide, made.id, Move.PASS, "好", version=1, by=pharmacist)
    assert (queries.next_for(pharmacist), queries.next_for(senior)) == (None, made)
    with pytest.raises(DatabaseError), transaction.atomic():
        Prescription.objects.filter(id=made.id).update(stored=b"{}")
    assert decide(made.id, Move.PASS, "已监测", version=1, by=senior).state == State.PASSED
    moves = Event.objects.filter(act=Act.PRESCRIPTION_MOVED).order_by("id")
    assert [e.detail for e in moves] == [
        {"prescription_step": step} for step in ("escalate", "rerun", "pass")
    ]


def test_a_return_is_an_item_that_the_answer_closes(ask, bare_stay, doctor, nurse, pharmacist):
    made = ask(CLASH, patient_id=bare_stay.patient_id, context=None)
    ask(CLASH)
    decide(made.id, Move.RETURN, "请换药", categories=["2-8", "3-1"], version=1, by=pharmacist)
    item = Item.objects.get(kind="prescription_returned")
    assert (item.owner, item.is_open) == (doctor, True)
    with pytest.raises(Forbidden):
        answer(made.id, Move.OVERRIDE, "坚持", version=2, by=nurse)
    answer(made.id, Move.OVERRIDE, "坚持", version=2, by=doctor)
    assert Item.objects.get(id=item.id).state == "confirmed"
    assert made in queries.one_by_one(pharmacist)
    assert made not in queries.to_answer(doctor)

    rerun(made.id, by=pharmacist)
    report = report_of(timezone.now().astimezone(doctor.organisation.zone).date(), by=pharmacist)
    assert [line.count for line in report.totals] == [2, 2, 2, 2, 0, 0, 2, 0, 1, 1]
    assert [(f.label[:3], f.count, f.of_those) for f in report.faults] == [
        ("2-8", 2, 1),
        ("3-1", 0, 1),
    ]
    assert [("出血" in a.label, a.count, a.of_those) for a in report.alerts] == [(True, 2, 1)]
    assert report_of(date(2020, 1, 1), by=pharmacist).totals[0].count == 0


def test_signing_together_leaves_what_needs_eyes(ask, reviewer, pharmacist):
    plain, risky = ask(["氯雷他定", "奥美拉唑"]), ask(["华法林", "甲硝唑"])
    severe, unread = ask(CLASH), ask(["拜某某"])
    assert list(queries.one_by_one(pharmacist)) == [severe, unread]
    assert [(g["cause"], g["count"]) for g in queries.groups(pharmacist)] == [(plain.cause, 2)]
    refused("causes", pass_together, {plain.id: 1, unread.id: 1}, "好", by=pharmacist)
    assert pass_together({severe.id: 1}, "好", by=pharmacist) == []

    stock(reviewer, BLEEDS, "华法林,甲硝唑,严重,出血。")
    assert pass_together({plain.id: 1, risky.id: 1}, "好", by=pharmacist) == [plain]
    assert Prescription.objects.get(id=plain.id).review.gaps == plain.review.gaps != ()
    refused("stale", decide, risky.id, Move.PASS, "好", version=1, by=pharmacist)
    again = rerun(risky.id, by=pharmacist)
    ((old, new),) = (vars(c).values() for c in between(risky.review, again.review).findings)
    assert (old, new.kind, again.awaits_prescriber) == (None, "interaction", True)
    assert rerun(plain.id, by=pharmacist).state == State.COMPARISON
    assert Prescription.objects.get(id=plain.id).state == State.PASSED


def test_a_changed_order_cannot_be_passed_unseen(ask, care_team, tmp_path, pharmacist, monkeypatch):
    chart = Chart("A001", "王建国", tmp_path, care_team)
    chart.resources["stay"] |= {"status": "in-progress", "period": {"start": "2026-03-01"}}
    order = {"status": "active", "intent": "order", "authoredOn": "2026-03-02"}
    chart.put("MedicationRequest", "a", medicationCodeableConcept={"text": "华法林"}, **order)
    made = ask(patient_id=chart.load().patient.id, basket=Basket.CURRENT, context=None)
    assert (made.drugs, made.sources[0].kind) == (["华法林"], "medicine")
    made = ask(patient_id=chart.patient.id, basket=Basket.CURRENT, context=None)
    assert list(Prescription.objects.filter(state=State.WAITING)) == [made]
    with monkeypatch.context() as later:
        later.setattr(timezone, "now", lambda: made.created_at + timedelta(days=1))
        assert not Checker(pharmacist.organisation).since(Prescription.objects.get(id=made.id))
    assert ask(["胺碘酮"], patient_id=chart.patient.id, context=None).interrupts

    chart.put("MedicationRequest", "b", medicationCodeableConcept={"text": "胺碘酮"}, **order)
    chart.load()
    refused("stale", decide, made.id, Move.PASS, "好", version=1, by=pharmacist)
    assert rerun(made.id, by=pharmacist).interrupts


def test_a_prescription_opens_its_chart_but_never_a_restricted_one(
    ask, bare_stay, doctor, stranger, pharmacist, senior
):
    made, own = ask(CLASH, patient_id=bare_stay.patient_id, context=None), ask(CLASH)
    assert not queries.visible_to(stranger)
    with pytest.raises(Absent):
        queries.prescription_for(own.id, by=stranger)
    assert not patients_open_to(pharmacist)
    decide(made.id, Move.ESCALATE, "请复核", version=1, by=pharmacist)
    assert Event.objects.get(act=Act.PRESCRIPTION_MOVED).basis == "prescription"
    open_chart(made.id, by=pharmacist)
    assert (patients_open_to(pharmacist).count(), patients_open_to(senior).count()) == (1, 0)

    restrict(bare_stay.patient_id, by=doctor)
    assert not patients_open_to(pharmacist)
    assert (list(queries.one_by_one(pharmacist)), queries.closed_to(pharmacist)) == ([own], 1)
    refused("absent", open_chart, made.id, by=pharmacist)
    refused("absent", pass_together, {made.id: 2}, "好", by=pharmacist)


def test_a_rerun_withdraws_a_review_whose_orders_have_all_stopped(
    chart, stocked, doctor, pharmacist
):
    warfarin = {"intent": "order", "medicationCodeableConcept": {"text": "华法林"}}
    chart.put("MedicationRequest", "order", status="active", **warfarin)
    chart.correct("stay", status="in-progress", period={"start": "2026-03-01T10:00:00+08:00"})
    made = review_prescription(patient_id=chart.patient.id, basket=Basket.CURRENT, by=doctor)
    chart.correct("order", status="stopped")
    refused("stale", decide, made.id, Move.PASS, "好", version=1, by=pharmacist)
    assert rerun(made.id, by=pharmacist).state == State.WITHDRAWN
    assert not queries.groups(pharmacist)
