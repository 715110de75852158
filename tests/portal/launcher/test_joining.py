"""A machine that differs from the others is refused at its start, or shows in `status`."""

from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import timedelta
from shutil import copytree

import orjson
import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.db.models.functions import Now
from django.test import override_settings

from governance.accounts.models import Organisation
from portal.launcher import joining, roll_call, views
from portal.launcher.joining import join, require_same_redis
from portal.launcher.members import Member
from portal.launcher.status import parts
from portal.monitoring.models import Worker
from tests.scripted_model import deploy


@pytest.fixture(autouse=True)
def founded(db, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("portal.launcher.health.worker_answers", lambda: False)  # With no wait.
    settings.MEDIA_ROOT = tmp_path / "files"
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "secret", []
    settings.AUDIT_KEYS = ["audit"]
    join()


@pytest.fixture
def running(redis_server):
    """Another process, which answers the roll as this one would now, but for the changes."""

    @contextmanager
    def listening(member):
        def answer(asked):
            channel = roll_call._channel(redis_server, asked["data"].decode())
            return member and redis_server.publish(channel, orjson.dumps(member))

        listener = redis_server.pubsub()
        listener.subscribe(**{roll_call._channel(redis_server): answer})
        listener.get_message(timeout=3)
        thread = listener.run_in_thread(sleep_time=0.02)
        yield
        thread.stop()
        thread.join()

    def start(*, is_hung=False, **changes):
        member = replace(Member.here("worker"), name="other:1", **changes)
        stack.enter_context(listening(None if is_hung else member))

    with ExitStack() as stack:
        yield start


def faults():
    return {part.name: part.fault for part in parts()}


@pytest.mark.parametrize(
    ("differs", "named"),
    [
        ({"SECRET_KEY": "another"}, "COUNTERSIGN_SECRET_KEY"),
        ({"AUDIT_KEYS": ["another"]}, "COUNTERSIGN_AUDIT_KEYS"),
    ],
)
def test_other_keys_are_refused_until_the_operator_says_that_the_old_are_lost(differs, named):
    with override_settings(**differs):
        with pytest.raises(CommandError, match=f"{named}.* join --anew"):
            join()
        assert named in faults()["This machine's keys"]
        call_command("join", anew=True)
        join()
    with pytest.raises(CommandError, match=named):
        join()


def test_another_file_store_is_refused_until_the_files_are_copied(
    settings, tmp_path, client, monkeypatch
):
    monkeypatch.setattr(views, "_recent", views._Recent())
    old, settings.MEDIA_ROOT = settings.MEDIA_ROOT, tmp_path / "not mounted"
    with pytest.raises(CommandError, match="same COUNTERSIGN_FILES"):
        join()
    assert client.get("/health").json()["files"] is False
    copytree(old, settings.MEDIA_ROOT)
    join()


def test_keys_are_changed_in_two_rounds_while_others_run(running):
    with override_settings(SECRET_KEY_FALLBACKS=["new"], AUDIT_KEYS=["audit", "new"]):
        join()
        running()
    with override_settings(
        SECRET_KEY="new", SECRET_KEY_FALLBACKS=["secret"], AUDIT_KEYS=["new", "audit"]
    ):
        join()
    assert faults()["Worker other:1"] == ""
    with override_settings(SECRET_KEY="new", AUDIT_KEYS=["new", "audit"]):
        join()
    with (
        override_settings(SECRET_KEY="new", AUDIT_KEYS=["new"]),
        pytest.raises(CommandError, match="has signed the audit trail is missing"),
    ):
        join()


@pytest.mark.parametrize(
    "new",
    [{"SECRET_KEY": "new", "SECRET_KEY_FALLBACKS": ["secret"]}, {"AUDIT_KEYS": ["new", "audit"]}],
)
def test_no_machine_signs_with_a_key_that_a_running_one_lacks(running, new):
    running()
    with override_settings(**new), pytest.raises(CommandError, match="other:1 is running, and lac"):
        join()
    join()


def test_a_local_chat_model_is_for_one_machine_alone(running):
    join(with_chat_model=True)
    running()
    with pytest.raises(CommandError, match="COUNTERSIGN_MODEL=none"):
        join(with_chat_model=True)


def test_two_installations_do_not_share_a_redis_database(running):
    running(installation="another")
    with pytest.raises(CommandError, match="for another installation"):
        join()


def test_a_worker_on_another_redis_is_told_from_one_that_has_ended(monkeypatch):
    Worker.objects.create(name="other:2", seen_at=Now())
    monkeypatch.setattr(joining, "sleep", lambda _seconds: None)
    require_same_redis(join())
    later = F("seen_at") + timedelta(seconds=5)
    monkeypatch.setattr(joining, "sleep", lambda _seconds: Worker.objects.update(seen_at=later))
    with pytest.raises(CommandError, match="other:2 uses another Redis"):
        require_same_redis(join())


@pytest.mark.parametrize(
    ("differs", "said"),
    [
        ({"version": "0.0.1"}, "It runs version 0.0.1"),
        ({"has_files": False}, "It cannot use this installation's file store."),
        ({"seconds_ahead": -90}, "differs from the database's by 90 seconds"),
    ],
)
def test_status_says_how_a_process_differs(running, differs, said):
    running(**differs)
    assert said in faults()["Worker other:1"]


def test_status_names_the_machine_that_lacks_an_api_key(
    running, scripted_model, hospital, reviewer, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setenv("COUNTERSIGN_MODEL_KEY_OURS", "sk-1")
        deploy(scripted_model, hospital, reviewer, key_name="ours")
    running()
    assert faults()["Worker other:1"] == "It lacks the model or the key of: Scripted model."


def test_status_counts_a_process_that_hangs(running, monkeypatch):
    monkeypatch.setattr(roll_call, "ANSWER_SECONDS", 0.1)
    running(is_hung=True)
    assert faults()["Other processes"] == "1 did not answer."


def test_setup_founds_one_hospital(capsys, monkeypatch):
    monkeypatch.setattr("portal.launcher.content.offer_shipped", lambda: print("offered"))
    call_command("setup", "第一医院")
    with pytest.raises(CommandError, match="holds 第一医院 already"):
        call_command("setup", "第二医院")
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[1:]] == [
        *("it", "reviewer", "offered")
    ]
    assert Organisation.objects.get().name == "第一医院"
