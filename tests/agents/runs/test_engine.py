"""Whatever happens to its worker, a run reaches a named end and does no finished work twice."""

from datetime import timedelta
from threading import Event

import pytest
from django.db import connection
from django.utils import timezone

from agents.runs import endings, engine, tasks
from agents.runs.candidates import candidate_of
from agents.runs.leases import Lease, LeaseLost
from agents.runs.models import Run, Sentence
from governance.audit.models import Act
from governance.audit.models import Event as AuditEvent
from governance.gateway import chat
from governance.gateway.tiers import Tier
from tests.agents.runs.conftest import RETOLD, SECOND, in_background, lapse, until
from tests.ward import finished, paragraph, writes_course


def test_a_worker_that_lost_its_lease_can_write_nothing(ask):
    waiting = ask()
    stalled, step = Lease.claim(waiting.id), waiting.steps.get()
    tasks.sweep()
    assert finished(waiting).state == "running"  # Neither the sweeper nor a second delivery got it.
    lapse(waiting)
    successor = Lease.claim(waiting.id)
    step.rounds, sentence = 9, Sentence(step=step, number=1, text="Late.", verdict="supported")

    with pytest.raises(LeaseLost):
        stalled.save(step, [sentence])
    with pytest.raises(LeaseLost):
        endings.conclude(stalled, [])

    assert (waiting.steps.get().rounds, Sentence.objects.count()) == (0, 0)
    assert not AuditEvent.objects.filter(act=Act.RUN_ENDED)
    successor.save(step, [sentence])
    assert (waiting.steps.get().rounds, Sentence.objects.get().text) == (9, "Late.")


def test_a_worker_that_lost_its_lease_unawares_calls_no_model(ask, deployment, scripted_model):
    waiting = ask()
    stalled = Lease.claim(waiting.id)
    lapse(waiting)
    Lease.claim(waiting.id)
    prompt = chat.Prompt((chat.Message("user", "Late."),), {"type": "object"}, 10)
    asked = {"step_id": stalled.steps[0].id, "round": 0, "tier": Tier.MAIN, "halt": stalled.halt}

    with pytest.raises(LeaseLost):
        list(chat.answer(lambda _: prompt, grant=stalled.run.grant, **asked))

    assert (scripted_model.requests, waiting.grant.model_calls.count()) == ([], 0)


def test_a_run_that_kills_its_workers_fails_but_a_restart_is_not_held_against_it(ask, performs):
    poison, unlucky = ask(), ask()
    for _ in range(engine.MOST_LAPSES):
        for run in (poison, unlucky):
            Lease.claim(run.id)
        Run.objects.filter(id=unlucky.id).update(claimed_at=timezone.now() - timedelta(days=9999))
        lapse(poison)
        lapse(unlucky)
    performs(lambda step, lease: ())
    ended = (finished(poison).state, poison.failure_stage, poison.failure_code)
    assert ended == ("failed", "hand_over", "interrupted")
    assert poison.steps.get().started_at is None
    assert finished(unlucky).state == "succeeded"


def test_a_lost_lease_cuts_the_stream_and_the_next_worker_repeats_only_that_call(
    ask, stalling, scripted_model
):
    waiting = ask()
    first = stalling(waiting)
    streamed, reads = paragraph(waiting), waiting.grant.tool_calls.count()
    lapse(waiting)
    first.join(10)
    assert not first.is_alive()
    scripted_model.requests.clear()
    scripted_model.reply = writes_course(("血钾 3.1 mmol/L，给予口服氯化钾。", "3.1"))

    course = paragraph(finished(waiting))

    assert streamed.is_composing
    assert RETOLD[0] in streamed.text
    assert (waiting.state, waiting.grant.tool_calls.count()) == ("succeeded", reads)
    assert len(scripted_model.requests) == 1
    assert [s.text for s in (*course.standing, *course.folded) if s.handles] == [
        "血钾 3.1 mmol/L，给予口服氯化钾。"
    ]


def test_when_the_database_hangs_up_a_finished_call_is_replayed(
    ask, deployment, scripted_model, monkeypatch
):
    save, asked = Lease.save, []

    def cut_off(lease, step, rows=()):
        if lease.run.fence == 1 and step.state == "done" and step.sentences.exists() and step.part:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")
        save(lease, step, rows)

    def counts(request):
        reply = writes_course(RETOLD, SECOND)(request)
        asked.extend(reply["sentences"][:1])
        return reply

    monkeypatch.setattr(Lease, "save", cut_off)
    scripted_model.reply, waiting = counts, ask()
    assert finished(waiting).state == "queued"
    course = paragraph(finished(waiting))
    assert (waiting.state, waiting.lapses, len(asked)) == ("succeeded", 0, 1)
    assert [s.text for s in (*course.standing, *course.folded) if s.handles] == [
        RETOLD[0],
        SECOND[0],
    ]
    assert AuditEvent.objects.filter(act=Act.RUN_ENDED).count() == 1


def test_a_run_over_its_time_is_cut_and_keeps_codes_draft(
    ask, stalling, scripted_model, monkeypatch
):
    waiting, clock = ask(), [0]
    monkeypatch.setattr("agents.runs.heartbeat.monotonic", lambda: clock[0])
    monkeypatch.setattr("agents.runs.engine.USUAL_SECONDS", 60)
    worker = stalling(waiting)
    clock[0] = 61
    worker.join(10)
    waiting.refresh_from_db()
    assert (waiting.state, waiting.failure_code) == ("partial", "over_time")
    assert "over_time" in [gap.code for gap in paragraph(waiting).gaps]
    assert "158" in paragraph(waiting).text


def test_the_heartbeat_keeps_a_slow_step_but_not_one_that_hangs_for_good(
    ask, performs, settings, monkeypatch
):
    settings.RUN_LEASE_SECONDS, clock, release = 0.5, [0], Event()
    monkeypatch.setattr("agents.runs.heartbeat.monotonic", lambda: clock[0])
    performs(lambda step, lease: release.wait(30) and ())
    waiting = ask()
    worker, run = in_background(waiting), Run.objects.filter(id=waiting.id)
    try:
        until(lambda: run.get().claimed_at)
        until(lambda: run.get().due_at > run.get().claimed_at + timedelta(seconds=0.5))
        clock[0] = 1e6
        until(lambda: tasks.sweep() or run.get().state == "queued")
        run.update(started_at=timezone.now() - timedelta(days=1))
        assert (finished(waiting).state, waiting.failure_code) == ("failed", "over_time")
    finally:
        release.set()
        worker.join()
    assert candidate_of(finished(waiting)) is None


def test_a_pool_of_dead_connections_is_replaced_without_a_wait(transactional_db, monkeypatch):
    monkeypatch.setattr("psycopg_pool.pool.sleep", pytest.fail)
    connection.close()
    held = [connection.pool.getconn() for _ in range(4)]
    for other in held[1:]:
        held[0].execute("SELECT pg_terminate_backend(%s, 5000)", [other.info.backend_pid])
    for each in (*held[1:], held[0]):
        connection.pool.putconn(each)
    for _ in range(connection.pool.max_size):
        assert not Run.objects.exists()
        connection.close()
