from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import product
from threading import Barrier

import pytest
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from governance.audit.models import Act, Event
from governance.audit.refusals import Absent, Forbidden, Refusal
from portal.worklist import actions
from portal.worklist.models import OPEN, TRANSITIONS, Item, State
from tests.portal.chart import resources as r
from tests.portal.worklist.conftest import moves, now


def refusal(action, *args, **kwargs):
    with pytest.raises(Refusal) as refused:
        action(*args, **kwargs)
    return refused.value.code


def test_done_stays_open_until_the_record_confirms_it(raise_, nurse, doctor):
    item = raise_()
    assert actions.accept(item.id, by=nurse).state == State.TASK
    assert actions.claim(item.id, by=nurse).owner == nurse
    done = actions.finish(item.id, "已报告值班医师", by=nurse)
    assert (done.state, done.is_open, done.escalates_at) == (State.DONE, True, item.due_at)
    with pytest.raises(Forbidden):
        actions.acknowledge(item.sources, patient_id=item.patient_id, by=nurse)
    actions.acknowledge(item.sources, "予葡萄糖酸钙", patient_id=item.patient_id, by=doctor)

    assert moves(item) == ["raised", "accepted", "claimed", "done", "confirmed"]
    assert (item.steps.last().by, now(item).state) == (doctor, State.CONFIRMED)
    events = Event.objects.filter(target_id=str(item.id)).order_by("id")
    assert [event.detail["step"] for event in events] == moves(item)
    assert "医师" not in str([event.detail for event in Event.objects.all()])
    assert refusal(actions.claim, item.id, by=nurse) == "closed"


def test_a_word_closes_only_what_has_no_proof_and_only_the_claimants(chore, nurse, doctor):
    assert refusal(actions.finish, chore.id, by=nurse) == "not_claimed"
    actions.claim(chore.id, by=nurse)
    actions.claim(chore.id, by=nurse)  # A second click.
    assert refusal(actions.finish, chore.id, by=doctor) == "not_claimed"
    assert refusal(actions.finish, chore.id, "长" * 2001, by=nurse) == "too_long"
    assert actions.finish(chore.id, "好\0", by=nurse).state == State.CLOSED
    assert moves(chore) == ["raised", "accepted", "claimed", "done"]


def test_it_is_handed_only_to_someone_on_the_chart(chore, doctor, nurse, stranger, it, outsider):
    actions.claim(chore.id, by=doctor)
    for person in (stranger, it, outsider):
        assert refusal(actions.reassign, chore.id, person, by=doctor) == "not_on_chart"
        with pytest.raises(Absent):
            actions.claim(chore.id, by=person)
    handed = actions.reassign(chore.id, nurse, by=doctor)
    assert (handed.state, handed.owner) == (State.TASK, nurse)
    assert refusal(actions.release, chore.id, by=doctor) == "not_owner"
    assert actions.release(chore.id, by=nurse).owner is None


def test_a_claimant_who_has_left_keeps_nobody_out(chore, doctor, nurse):
    actions.claim(chore.id, by=nurse)
    assert refusal(actions.claim, chore.id, by=doctor) == "claimed"
    nurse.groups.clear()
    assert actions.claim(chore.id, by=doctor).owner == doctor
    assert moves(chore)[-2:] == ["returned", "claimed"]


def test_dismissal_takes_a_reason_and_a_critical_one_a_doctor(raise_, chore, doctor, nurse):
    assert refusal(actions.dismiss, chore.id, " 　", by=nurse) == "no_reason"
    assert actions.dismiss(chore.id, "重复", by=nurse).steps.last().note == "重复"
    critical = raise_()
    assert refusal(actions.dismiss, critical.id, "溶血", by=nurse) == "doctors_only"
    assert actions.dismiss(critical.id, "溶血", by=doctor).state == State.DISMISSED


def test_anything_but_a_critical_item_can_be_put_off(raise_, chore, doctor):
    later = timezone.now() + timedelta(days=3)
    assert actions.reschedule(chore.id, later, by=doctor).escalates_at == later
    assert refusal(actions.reschedule, chore.id, later - timedelta(days=4), by=doctor) == "past"
    assert refusal(actions.reschedule, chore.id, later + timedelta(4000), by=doctor) == "too_far"
    assert refusal(actions.reschedule, raise_().id, later, by=doctor) == "critical"


def test_only_the_current_value_of_this_patient_is_acknowledged(raise_, send, source_of, doctor):
    item = raise_()
    send(r.observation(value=7.4), r.patient("p2", "李长河", number="2"))
    seen = {"patient_id": item.patient_id, "by": doctor}
    assert refusal(actions.acknowledge, item.sources, **seen) == "stale"
    other = doctor.organisation.patients.get(name="李长河")
    assert refusal(actions.acknowledge, [source_of()], patient_id=other.id, by=doctor) == "absent"
    assert actions.acknowledge([source_of()], **seen) == actions.acknowledge([source_of()], **seen)
    assert now(item).state == State.CONFIRMED
    assert Event.objects.filter(act=Act.RESULT_ACKNOWLEDGED).count() == 1


def test_the_database_allows_the_listed_changes_and_no_others(chore, doctor, nurse):
    def columns(state):
        ended = None if state in OPEN else timezone.now()
        proof = "" if state == State.CLOSED else "corrected"
        return {"state": state, "closed_at": ended, "proof": proof, "escalates_at": None}

    def allows(before, change):
        try:
            with transaction.atomic():
                Item.objects.filter(id=stored(before)).update(**change)
        except DatabaseError:
            return False
        return True

    def stored(state):
        copy = Item.objects.values().get(id=chore.id) | columns(state) | {"owner_id": doctor.id}
        fresh = {"id": Item().id, "key": Item().id}
        return Item.objects.create(**copy | fresh).id

    allowed = {(a, b) for a, b in product(State, State) if a != b and allows(a, columns(b))}
    assert allowed == set(TRANSITIONS)
    assert not allows(State.CLAIMED, {"owner": nurse})
    assert not allows(State.CLAIMED, columns(State.CLOSED) | {"proof": "corrected"})
    assert not allows(State.DISMISSED, {"owner": nurse})


def at_once(*calls):
    start = Barrier(len(calls))

    def attempt(call):
        try:
            start.wait()
            return call()
        except Refusal as refused:
            return refused.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(attempt, calls))


@pytest.mark.django_db(transaction=True)
def test_at_one_moment_there_is_one_reminder_and_one_claim(raise_, doctor, colleague, nurse):
    (item,) = set(at_once(*[raise_] * 4))
    people = (doctor, colleague, nurse)
    results = at_once(*(lambda by=by: actions.claim(item.id, by=by) for by in people))
    assert results.count("claimed") == 2
    assert now(item).owner == people[results.index(item)]
    assert moves(item) == ["raised", "accepted", "claimed"]
