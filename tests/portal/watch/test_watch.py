from datetime import timedelta

import pytest
from django.utils import timezone

from agents.teams.compute.result_review.critical import critical_alerts
from agents.teams.definition import Settings
from knowledge.facts import Facts
from portal.chart.current import Chart
from portal.watch import judging, tasks
from portal.watch.models import Waiting
from portal.worklist.actions import acknowledge, remind
from portal.worklist.models import Item, State
from tests.portal.chart import resources as r
from tests.portal.watch.conftest import ago, potassium


def see(item, doctor):
    acknowledge(item.sources, patient_id=item.patient_id, by=doctor)


def test_a_value_joins_the_open_reminder_and_calls_again_after_it(on_the_ward, arrive, doctor):
    assert arrive(potassium(5.9, "k0", hours=9)) == []
    (first,) = arrive(potassium(6.6, hours=5))
    (joined,) = arrive(r.observation("na", "Sodium", 118, at=ago(hours=4)))
    assert (joined.id, joined.is_critical_value, len(joined.sources)) == (first.id, True, 2)
    assert all("6.6" in text and "118" in text for text in (joined.texts["zh"], joined.texts["en"]))

    see(joined, doctor)
    (again,) = arrive(potassium(6.4, "k2"))
    assert (again.id != first.id, len(again.sources)) == (True, 1)
    assert arrive(potassium(6.4, "k2")) == [again]


def test_the_assistant_finds_what_the_watch_has_raised(on_the_ward, arrive, doctor):
    (item,) = arrive(potassium(6.6))
    stay = str(item.encounter_id)
    facts = Facts(Chart(on_the_ward.id, doctor.organisation.zone).of(), encounter=stay)
    (finding,) = critical_alerts(facts, Settings("en"), item.created_at)
    assert remind(finding, patient=on_the_ward, encounter=stay, by=doctor) == item


def test_history_raises_nothing_and_wakes_nobody(
    send, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(tasks.watch, "delay", (woken := []).append)
    with django_capture_on_commit_callbacks(execute=True):
        years = (r.observation(f"o{days}", value=7.5, at=ago(days=days)) for days in (400, -40_000))
        send(r.patient(), r.encounter(start=ago(days=20), end=ago(days=5)), *years)
    assert not woken
    with django_capture_on_commit_callbacks(execute=True):
        grown = r.report(name="血培养", conclusion="大肠埃希菌", effectiveDateTime=ago(days=9))
        send(r.observation(value=7.5, at=ago(days=12)), grown)
    tasks.watch(*woken)
    assert not Item.objects.exists()
    assert not Waiting.objects.exists()


def test_a_slow_result_is_called_though_its_test_has_been_repeated(send, arrive, monkeypatch):
    with monkeypatch.context() as patch:
        admitted = timezone.now() - timedelta(days=10)
        patch.setattr(timezone, "now", lambda: admitted)
        send(r.patient(), r.encounter(start=admitted.isoformat(), end=None))
    arrive(r.observation("b2", "Blasts", 0, "%", at=ago(days=1)))
    (late,) = arrive(r.observation("b1", "Blasts", 12, "%", at=ago(days=4)))
    assert late.is_critical_value


def test_what_comes_back_after_the_discharge_is_news(arrive):
    order = r.service_request(name="胃镜病理", authoredOn=ago(days=20))
    assert arrive(r.patient(), r.encounter(start=ago(days=21), end=ago(days=5)), order) == []
    (grown,) = arrive(
        r.report(name="血培养", conclusion="大肠埃希菌", effectiveDateTime=ago(days=6))
    )
    answer = {"effectiveDateTime": ago(days=20), "basedOn": [r.ref("ServiceRequest/s1")]}
    _, cancer = arrive(r.report("r2", "胃镜病理", "胃窦腺癌。", **answer))
    assert (grown.kind, cancer.kind) == ("critical_value", "unreviewed_result")


@pytest.mark.parametrize("is_seen", [False, True])
@pytest.mark.parametrize(
    ("status", "words"),
    [("corrected", "corrected to potassium 4.2"), ("entered-in-error", "withdrawn")],
)
def test_a_value_that_is_taken_back_is_told(on_the_ward, arrive, doctor, is_seen, status, words):
    (called,) = arrive(potassium(6.8))
    if is_seen:
        see(called, doctor)
    (told,) = arrive(potassium(4.2, status=status))
    called.refresh_from_db()
    assert called.state == (State.CONFIRMED if is_seen else State.DISMISSED)
    assert "6.8" in told.texts["en"]
    assert words in told.texts["en"]


def test_a_result_that_was_another_patients_moves_with_its_reminder(on_the_ward, arrive):
    id_ = "0b0e4f0e-6c0f-4c57-9a55-3f1c1a2b3c4d"
    arrive(r.patient("p2", "李秀英", number="100002"), potassium(6.8, id_))
    items = arrive(potassium(6.8, id_, subject=r.ref("Patient/p2"), encounter=None))
    assert [(item.kind, item.patient.name) for item in items] == [
        ("critical_value", "李秀英"),
        ("critical_value_retracted", "王建国"),
    ]


def test_only_another_value_has_to_be_seen_again(on_the_ward, arrive, doctor):
    see(*arrive(potassium(6.3, status="preliminary")), doctor)
    assert arrive(potassium(6.3)) == []
    (again,) = arrive(potassium(7.4, status="corrected"))
    assert "7.4" in again.text


def test_a_round_that_fails_loses_nothing_and_holds_up_nobody(on_the_ward, arrive, monkeypatch):
    real = judging.retract

    def dying(revisions, chart, patient):
        if patient == on_the_ward:
            raise RuntimeError
        real(revisions, chart, patient)

    other = potassium(2.1, "k9", subject=r.ref("Patient/p2"), encounter=None)
    with monkeypatch.context() as patch:
        patch.setattr(judging, "retract", dying)
        (raised,) = arrive(r.patient("p2", "李秀英", number="100002"), other, potassium(6.8))
    tasks.sweep()
    assert (raised.patient.name, Item.objects.count()) == ("李秀英", 2)


def test_a_cancelled_stay_stops_no_retraction_and_no_later_call(on_the_ward, arrive):
    arrive(potassium(6.8))
    cancelled = r.encounter(start=ago(days=10), end=None, status="entered-in-error")
    sodium = r.observation("na", "血钠", 115, at=ago(hours=1), encounter=None)
    items = arrive(cancelled, potassium(4.8, status="corrected"), sodium)
    assert [item.kind for item in items] == ["critical_value", "critical_value_retracted"]
    assert "115" in items[0].text
