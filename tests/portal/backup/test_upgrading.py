"""The newer program is this one with a real migration more."""

import pytest

from portal.backup import reading
from portal.backup.making import back_up
from tests.portal.backup.conftest import ask, on_request

SETTINGS = """
from tests.settings import *
MIGRATION_MODULES = {"signin": "newer_migrations"}
"""
PACKAGE = """
from portal.signin import migrations
__path__ += migrations.__path__
"""
MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("signin", "0001_initial")]
    operations = [migrations.AddField("token", "note", models.TextField(null=True))]
"""
NEWER = {"DJANGO_SETTINGS_MODULE": "newer_settings"}
COLUMN = "SELECT 1 FROM pg_attribute WHERE attrelid = 'signin_token'::regclass AND attname = 'note'"


@pytest.fixture(autouse=True)
def newer_program(tmp_path):
    (tmp_path / "newer_settings.py").write_text(SETTINGS)
    (tmp_path / "newer_migrations").mkdir()
    (tmp_path / "newer_migrations/__init__.py").write_text(PACKAGE)
    (tmp_path / "newer_migrations/0002_note.py").write_text(MIGRATION)


def test_an_upgrade_backs_up_first_and_can_be_undone(here, doctor, elsewhere, own_server, tmp_path):
    assert elsewhere.run("restore", back_up(tmp_path / "backup")).returncode == 0

    nowhere = {"COUNTERSIGN_BACKUPS": str(tmp_path / "backup" / "in a file")}
    assert "was not upgraded" in elsewhere.refusal("token", "doctor", **NEWER, **nowhere)
    assert not ask(own_server, COLUMN)

    done = elsewhere.run("token", "doctor", **NEWER)
    [made] = elsewhere.home.glob("backups/*-before-upgrade.tar.zst")
    assert (done.returncode, len(done.stdout.split())) == (0, 1)
    assert str(made) in done.stderr
    assert ask(own_server, COLUMN)
    with reading.checked(made, None) as backup:
        assert "note" not in backup.schema.tables["signin_token"].columns

    assert "newer Countersign (migration signin.0002_note)" in elsewhere.refusal("token", "doctor")
    assert elsewhere.run("restore", made, "--replace").returncode == 0
    assert not ask(own_server, COLUMN)
    assert ask(own_server, "SELECT count(*) FROM signin_token") == [(0,)]


@on_request("It applies every migration, which takes half a minute.")
def test_a_newer_program_restores_an_older_backup(here, doctor, elsewhere, own_server, tmp_path):
    assert elsewhere.run("restore", back_up(tmp_path / "backup"), **NEWER).returncode == 0
    assert not ask(own_server, COLUMN)
    assert "intact" in elsewhere.run("verify-audit", **NEWER).stdout
    assert ask(own_server, COLUMN)
