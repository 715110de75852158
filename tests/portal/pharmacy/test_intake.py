from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from governance.approval.actions import approve, propose
from portal.chart.actions import import_charts
from portal.interop import roster
from portal.interop.feeding import feeding
from portal.interop.views.models import View
from portal.pharmacy import tasks
from portal.pharmacy.actions import decide
from portal.pharmacy.models import Followed, Move, Prescription, State
from portal.pharmacy.prescribers import named_in
from portal.pharmacy.queries import steps_of, to_answer
from portal.worklist.models import Item
from tests.admin_pages import Visitor
from tests.people import hire
from tests.portal.chart import resources as r
from tests.portal.chart.tables.samples import sample_of
from tests.portal.interop.hl7.samples import a_sender

NOW = timezone.now() + timedelta(hours=1)


@pytest.fixture
def link(it, reviewer):
    mapping = sample_of("住院号,医嘱名称,剂量").layout.as_json()
    propose(view := View(slug="his", title="HIS", mapping=mapping), by=it)
    approve(view, by=reviewer)
    return View.objects.get()


@pytest.fixture
def feed(
    link, stocked, hospital, care_team, tmp_path, monkeypatch, django_capture_on_commit_callbacks
):
    """Sends resources by a link, and lets a worker sweep once they have had time to settle."""
    monkeypatch.setattr(tasks.enter_orders, "delay", tasks.enter_orders)

    def feed(*resources, by=link, is_swept=True, left=None):
        path = r.write(tmp_path / "sent.json", r.patient(), r.encounter(end=left), *resources)
        with feeding(by) if by else nullcontext(), django_capture_on_commit_callbacks(execute=True):
            assert not import_charts([path], by=hospital, care_team=care_team).rejected
        if is_swept:
            Followed.objects.update(arrived_at=F("arrived_at") - tasks.QUIET)
        tasks.sweep()
        return queue()

    return feed


def order(name="华法林", dose=3, by="doctor", at=NOW, **more):
    more = {"requester": {"display": by}, "authoredOn": at.isoformat(), **more}
    return r.medicine(name.encode().hex(), name, dose=(dose, "mg"), **more)


def queue():
    waiting = Prescription.objects.filter(state=State.WAITING)
    return sorted(sorted(" ".join(d.split()[:2]) for d in each.drugs) for each in waiting)


def test_orders_that_come_together_are_one_prescription_once(feed, doctor, pharmacist):
    assert feed(order(), is_swept=False) == []
    both = [["华法林 3", "胺碘酮 200"]]
    assert feed(order("胺碘酮", 200)) == both
    assert feed(order(), order("胺碘酮", 200, note=[{"text": "已核对"}])) == both
    made = to_answer(doctor).get()
    assert (Prescription.objects.count(), made.asker, made.interrupts) == (1, None, True)
    assert "New orders" in Visitor(pharmacist).read(made.get_absolute_url())


def test_another_prescribers_order_is_apart_and_is_checked_against_the_rest(feed, doctor):
    assert feed(order(), order("胺碘酮", 200, by="某医生")) == [["华法林 3"], ["胺碘酮 200"]]
    assert Prescription.objects.get(prescriber=None).interrupts


def test_an_order_in_no_stay_or_visit_is_reviewed(feed):
    assert feed(order(encounter=None), left="2026-03-08") == [["华法林 3"]]
    assert Prescription.objects.get().encounter is None


def test_history_first_loads_and_files_stay_out_until_an_order_changes(feed, link):
    before = timezone.now() - timedelta(hours=1)
    assert (
        feed(order(at=before), order("布洛芬", authoredOn=None), order("地高辛", status="stopped"))
        == []
    )
    assert feed(order("胺碘酮"), by=None) == []
    link.line.heard(), link.line.refresh_from_db()
    assert feed(order(at=before, note=[{"text": "已核对"}])) == []
    assert feed(order(dose=5, at=before)) == [["华法林 5"]]


def test_a_waiting_review_follows_its_orders(feed, pharmacist):
    feed(order(), order("胺碘酮", 200))
    assert feed(order(dose=2)) == [["华法林 2", "胺碘酮 200"]]
    void = order("胺碘酮", 200, status="entered-in-error", meta={"versionId": "8"})
    assert feed(void, by=None) == [["华法林 2"]]
    assert feed(order(dose=2, status="cancelled")) == []
    last = Prescription.objects.get(state=State.WITHDRAWN)
    assert [(step.move, step.by) for step in steps_of(last)][1:] == [
        ("rerun", None),
        ("withdraw", None),
    ]
    back = order("胺碘酮", 200, meta={"versionId": "9"})
    assert feed(back) == [["胺碘酮 200"]]
    assert "The record system" in Visitor(pharmacist).read(last.get_absolute_url())


def test_a_change_answers_a_return_and_needs_a_new_pass(feed, pharmacist):
    def decided(how):
        waiting = Prescription.objects.get(state=State.WAITING)
        return decide(waiting.id, how, "剂量", version=waiting.version, by=pharmacist)

    feed(order(dose=30))
    returned = decided(Move.RETURN)
    assert (Item.objects.get().state == "confirmed", feed(order())) == (False, [["华法林 3"]])
    assert (Item.objects.get().state, decided(Move.PASS).origin) == ("confirmed", returned.origin)
    assert (feed(order(status="completed")), feed(order(dose=4))) == ([], [["华法林 4"]])


def test_a_name_finds_a_prescriber_only_if_the_roster_has_one_such(link, hospital, nurse):
    found = hire(hospital, "D017", "doctor", name="张伟")
    assert [named_in(each, hospital) for each in ("d017", "张伟(D017)", "张伟")] == [
        found,
        found,
        None,
    ]
    roster.enrol(link, [roster.Staff("D017", "张伟")])
    assert [named_in(each, hospital) for each in ("张伟", "张伟/D9", "nurse")] == [
        found,
        None,
        None,
    ]
    roster.enrol(link, [roster.Staff("D018", "张伟")])
    assert named_in("张伟", hospital) is None


def test_an_order_is_noted_even_if_nothing_runs_after_its_commit(link, hospital, tmp_path):
    path = r.write(tmp_path / "sent.json", r.patient(), r.encounter(end=None), order())
    with feeding(link):
        import_charts([path], by=hospital)
    assert Followed.objects.get().arrived_at


def test_a_listener_that_has_run_since_its_approval_takes_an_undated_order(feed, hospital):
    assert feed(order(authoredOn=None), by=a_sender(hospital)) == [["华法林 3"]]
