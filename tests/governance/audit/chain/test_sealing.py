from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event as Signal

import pytest
from django.db import connection, transaction

from governance.audit import actions as audit
from governance.audit.chain import checkpoints, seal, sealing, verify
from governance.audit.models import Act, Event, Link

pytestmark = pytest.mark.django_db(transaction=True)


def closing(work):
    try:
        return work()
    finally:
        connection.close()


def chained():
    return list(Link.objects.order_by("position").values_list("event_id", flat=True))


def test_an_open_transaction_holds_nobody_up_and_its_late_commit_is_sealed(act):
    written, may_commit = Signal(), Signal()

    @transaction.atomic
    def slowly():
        [late] = act()
        written.set()
        assert may_commit.wait(10)
        return late

    with ThreadPoolExecutor() as pool:
        late = pool.submit(closing, slowly)
        assert written.wait(10)
        [early] = act()
        seal()
        may_commit.set()
    seal()
    assert late.result() < early
    assert chained()[-2:] == [early, late.result()]
    assert verify().damage is None


def test_a_writer_does_not_wait_for_those_who_hold_its_rows(doctor, bare_stay):
    def read():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '2s'")
            return audit.record(Act.CHART_READ, by=doctor, patient_id=bare_stay.patient_id)

    held = (doctor, doctor.organisation, bare_stay.patient)
    with ThreadPoolExecutor() as pool, transaction.atomic():
        for row in held:
            type(row).objects.select_for_update().get(pk=row.pk)
        assert pool.submit(closing, read).result().basis == "care_team"


def test_a_sealer_that_was_paused_holds_nobody_up_and_adds_nothing(act, monkeypatch):
    act(3)
    read = sealing.contents_of

    def pause(event_ids):
        monkeypatch.setattr(sealing, "contents_of", read)
        act()
        with ThreadPoolExecutor() as pool:
            assert pool.submit(closing, seal).result(10) == len(event_ids) + 1
        return read(event_ids)

    monkeypatch.setattr(sealing, "contents_of", pause)
    assert seal() == 0
    assert chained() == sorted(Event.objects.values_list("id", flat=True))
    assert verify().damage is None


def test_writers_sealers_and_a_verifier_all_at_once(act, monkeypatch):
    monkeypatch.setattr(sealing, "BATCH", 5)

    def work():
        for _ in range(6):
            act(4)
            seal()
        return verify().damage

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(closing, [work] * 4)) == [None] * 4
    seal()
    assert sorted(chained()) == sorted(Event.objects.values_list("id", flat=True))
    assert verify().damage is None


def test_a_crash_between_commit_and_checkpoint_is_made_good(act, monkeypatch, checkpoint_folder):
    act(2)
    keep = checkpoints.keep
    monkeypatch.setattr(checkpoints, "keep", lambda at, seal: 1 / 0 if at else keep(at, seal))
    with pytest.raises(ZeroDivisionError):
        seal()
    monkeypatch.undo()
    [file] = checkpoint_folder.iterdir()
    file.write_text(f"{file.read_text()}\n2027-01-01T00:00:00Z 2 0f")  # Torn by a power cut.
    report = verify()
    assert (report.damage, report.checkpoint.position) == (None, 0)
    assert [seal(), seal()] == [0, 0]
    assert [each.position for each in checkpoints.kept()] == [0, report.sealed]
    assert verify().damage is None


def test_a_machine_that_sealed_nothing_keeps_checkpoints_too(act, settings, tmp_path):
    act(2)
    sealed = seal()
    settings.AUDIT_CHECKPOINTS = tmp_path / "second"
    assert seal() == 0
    assert verify().checkpoint.position == sealed


def test_the_backlog_is_as_old_as_its_first_event(act, hospital):
    now = Event.objects.get(id=audit.record(Act.REFUSED, by=hospital).id).at
    Event.objects.create(organisation=hospital, act=Act.REFUSED, at=now - timedelta(hours=1))
    count, waited = sealing.backlog()
    assert (count, waited // timedelta(hours=1)) == (2, 1)
    seal()
    assert sealing.backlog() == (0, timedelta())


def test_sealing_goes_on_when_no_checkpoint_can_be_written(act, checkpoint_folder, caplog):
    checkpoint_folder.write_text("A file is in the folder's place.")
    act(2)
    assert seal() == Event.objects.count()
    assert "checkpoint could not be written" in caplog.text
    assert verify().damage.kind == "no_checkpoints"
