from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from knowledge.library import actions, tasks
from knowledge.library.intake import queue
from knowledge.library.models import Arrival, Document
from knowledge.library.storing import name_of
from tests.uploads import PROTOCOL, file, send, work


@pytest.fixture
def waiting(it):
    """Three files whose wake-ups are lost, since nothing commits."""
    actions.upload([file(f"{n}.txt", f"Rule {n}.") for n in range(3)], by=it, details={})
    return list(Arrival.objects.values_list("id", flat=True))


def readings():
    return list(Arrival.objects.values_list("document__reading", flat=True))


def lapse():
    Arrival.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    queue.recover()


def test_two_are_read_at_a_time_and_the_rest_hold_no_thread(waiting, monkeypatch):
    monkeypatch.setattr(tasks.read_file, "delay", (woken := []).append)
    tasks.sweep()
    assert woken == [str(each) for each in waiting[:2]]
    claims = [queue.claim(each) for each in (waiting[0], waiting[0], waiting[1])]
    tasks.read_file(str(waiting[2]))
    tasks.sweep()
    assert (claims[1], len(woken), readings()) == (None, 2, ["working", "working", "queued"])
    queue.read(claims[0])
    assert queue.next_up() == waiting[2:]


def test_a_dead_readers_file_is_read_again_and_its_late_word_counts_for_nothing(waiting):
    dead = queue.claim(waiting[0])
    lapse()
    living = queue.claim(waiting[0])
    queue.read(dead)
    assert readings()[0] == "working"
    queue.read(living)
    assert living.document.passages.get().text == "Rule 0."


def test_a_file_that_keeps_killing_its_reader_is_given_up_and_can_be_retried(waiting, it):
    for _ in range(queue.MOST_LOSSES):
        draft = queue.claim(waiting[0]).document
        lapse()
    assert readings()[0] == "interrupted"
    actions.retry(draft, by=it)
    work()
    assert set(Document.objects.values_list("state", flat=True)) == {"in_review"}


def test_a_fault_of_ours_ends_in_a_named_state(it, monkeypatch):
    monkeypatch.setattr(queue, "pieces_of", lambda extract: 1 / 0)
    assert send(it, PROTOCOL).document.reading == "interrupted"


def test_a_file_discarded_while_it_is_read_stays_gone(waiting, it):
    claimed = queue.claim(waiting[0])
    actions.discard(Document.objects.get(id=claimed.document_id), by=it)
    queue.read(claimed)
    assert Document.objects.count() == 2


def test_a_discarded_file_is_removed_once_nothing_needs_it(it, django_capture_on_commit_callbacks):
    first = send(it, "Sent by mistake.", submits=False).document
    second = actions.revise(first, {"year": 2020}, by=it)
    for draft, is_kept in ((first, True), (second, False)):
        with django_capture_on_commit_callbacks(execute=True):
            actions.discard(draft, by=it)
        assert default_storage.exists(name_of(draft.file_digest)) == is_kept
