"""Backups are made in this process, and restored by the real command."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pyrage
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock

from governance.audit import actions as audit
from governance.audit import chain
from governance.audit.models import Act
from portal.backup import contents, others, stored, tables
from portal.backup.making import back_up
from portal.signin import second_factor
from tests.library import publish
from tests.people import hire
from tests.portal.backup.conftest import ask, everything_in
from tests.portal.backup.test_making import edit, rewritten
from tests.portal.signin.conftest import App, Clock

AFTERWARDS = """
import json, os
from governance import secrets
from governance.audit import chain
from portal.signin import second_factor
from tests.people import hire
from tests.portal.backup.conftest import everything_in

rows = sorted(everything_in(os.environ["DATABASE_URL"]))
doctor = User.objects.get(username="doctor")
second_factor.time = lambda: float(os.environ["NOW"])
print(json.dumps({
    "rows": rows,
    "password": doctor.check_password("口令"),
    "code": second_factor.prove(doctor, os.environ["CODE"]),
    "key": secrets.read("vendor"),
    "damage": [str(chain.verify().damage), chain.seal() > 0, str(chain.verify().damage)],
    "is_counted_on": hire(doctor.organisation, "new").id > doctor.id,
}))
"""


def test_a_backup_made_during_writes_comes_back_on_another_machine(
    here, doctor, reviewer, bare_stay, elsewhere, settings, monkeypatch, tmp_path
):
    doctor.set_password("口令")
    doctor.save()
    seed, clock = second_factor.new_seed(), Clock()
    app = App(second_factor.for_the_app(seed, doctor)[1], clock)
    second_factor.enrol(seed, app.code(), by=doctor)
    publish(reviewer, "二甲双胍\t500 mg\n\\N\n\\.\n")
    chain.seal()
    settings.AUDIT_KEYS = ["a new audit key", *settings.AUDIT_KEYS]
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "a new secret key", [settings.SECRET_KEY]
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_VENDOR", "sk-123")
    default_storage.save("library/ab/病历", ContentFile(b"\0\xff"))
    default_storage.save("uploads/empty", ContentFile(b""))
    at_the_moment = written_to_throughout(here, monkeypatch)
    key = pyrage.x25519.Identity.generate()
    (tmp_path / "key").write_text(str(key))

    path = back_up(tmp_path / "backup", to=[str(key.to_public())])
    done = elsewhere.run("restore", path, "--key", "key")
    assert done.returncode == 0, done.stderr
    clock.wait(60)
    done = elsewhere.run("shell", "-v0", "-c", AFTERWARDS, CODE=app.code(), NOW=str(clock()))
    assert done.returncode == 0, done.stderr

    found = json.loads(done.stdout)
    restored = set(map(tuple, found.pop("rows")))
    assert at_the_moment < restored
    added = sorted(restored - at_the_moment)
    assert [table for table, _row in added] == ["audit_event", "audit_pending"], added
    assert ",restored," in added[0][1]
    assert any(",backup_started," in row for _table, row in restored)
    assert len(everything_in(os.environ["DATABASE_URL"]) - restored) > 20
    assert found == {
        "password": True,
        "code": "app",
        "key": "sk-123",
        "damage": ["None", True, "None"],
        "is_counted_on": True,
    }
    assert (elsewhere.home / "files/library/ab/病历").read_bytes() == b"\0\xff"
    assert (elsewhere.home / "files/uploads/empty").read_bytes() == b""


def written_to_throughout(hospital, monkeypatch):
    """Between a backup's steps, another connection writes and seals. Gives the rows before."""
    before, files, rows_of = set(), stored.contents, tables.rows_of

    def write(name):
        def work():
            audit.record(Act.SIGNED_IN, by=hire(hospital, name))
            chain.seal()
            connection.close()

        with ThreadPoolExecutor(1) as thread:
            thread.submit(work).result()

    def files_after_a_write():
        before.update(everything_in(os.environ["DATABASE_URL"]))
        write("first")
        return files()

    def rows_after_a_write(name, table):
        if name.startswith(("audit_", "accounts_")):
            write(name)
        return rows_of(name, table)

    monkeypatch.setattr(stored, "contents", files_after_a_write)
    monkeypatch.setattr(tables, "rows_of", rows_after_a_write)
    return before


def test_what_an_installation_holds_is_never_lost(here, doctor, elsewhere, own_server, tmp_path):
    def refusal(*arguments):
        done = elsewhere.run(*arguments)
        assert done.returncode == 1
        return done.stderr.splitlines()[-1]

    default_storage.save("library/kept", ContentFile(b"kept"))
    chain.seal()
    path = back_up(tmp_path / "backup")
    ask(own_server, "CREATE TABLE wards AS SELECT 1 AS id")
    assert elsewhere.run("restore", path).returncode == 0

    ask(own_server, "INSERT INTO auth_group (name) VALUES ('since')")
    (elsewhere.home / "files/library/since").write_text("since")
    (elsewhere.home / "index/stale").mkdir(parents=True)
    before = everything_in(own_server)
    assert "Add --replace" in refusal("restore", path)

    unknown = edit(contents.SCHEMA, lambda x: x["tables"]["auth_group"]["columns"].append("more"))
    assert "table auth_group" in refusal("restore", rewritten(path, unknown), "--replace")
    assert everything_in(own_server) > before  # By the record of the backup that came first.

    (elsewhere.home / "unfinished-restore").write_text(str(path))
    done = elsewhere.run("restore", path, "--replace")
    assert "What was here is kept in" in done.stderr
    assert ask(own_server, "SELECT 1 FROM auth_group WHERE name = 'since'") == []
    assert ask(own_server, "SELECT id FROM wards") == [(1,)]
    assert [file.name for file in (elsewhere.home / "files/library").iterdir()] == ["kept"]
    assert list(elsewhere.home.glob("checkpoints/before-restore-*/*.txt"))
    assert not (elsewhere.home / "index").exists()
    assert "intact" in elsewhere.run("verify-audit").stdout


def test_a_restore_refuses_while_it_could_do_harm(here, tmp_path, monkeypatch, settings):
    def refusal(*arguments):
        with pytest.raises(CommandError) as raised:
            call_command(*arguments)
        return str(raised.value)

    path = back_up(tmp_path / "backup")
    monkeypatch.setenv("COUNTERSIGN_HOME", str(tmp_path))
    monkeypatch.setattr(others, "PATIENCE_SECONDS", 0)
    with FileLock(tmp_path / "run" / "launcher"):
        assert "is running on the data folder" in refusal("restore", path)
        assert "is whole" in call_command("restore", path, "--check")
    with psycopg.connect(os.environ["DATABASE_URL"]):
        assert "in use, from 127.0.0.1" in refusal("restore", path)
        assert "in use, from 127.0.0.1" in refusal("migrate", "audit", "--without-backup")
    monkeypatch.setenv("COUNTERSIGN_AUDIT_KEYS", "another")
    settings.AUDIT_KEYS = ["another"]
    assert "AUDIT_KEYS lacks a key" in refusal("restore", path)
    (tmp_path / "unfinished-restore").write_text(str(path))
    assert refusal("migrate").endswith(f"restore --replace {path}")
