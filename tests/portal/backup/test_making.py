import json

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from governance.audit.models import Act, Event
from portal.backup import archive, contents, reading, schema, stored, tables
from portal.backup.making import back_up
from portal.launcher import marks


def rewritten(path, change):
    """A backup that is whole, with other contents."""
    with path.open("rb") as file:
        entries = {name: b"".join(pieces) for name, pieces in archive.entries(file)}
    change(entries)
    with (other := path.with_name("other")).open("wb") as file, archive.writing(file) as writer:
        for name, content in entries.items():
            writer.add(name, [content])
    return other


def edit(name, change):
    def of(entries):
        change(value := json.loads(entries[name]))
        entries[name] = json.dumps(value).encode()

    return of


def test_a_backup_is_private_recorded_and_never_written_over_a_file(here, tmp_path):
    path = back_up(tmp_path / "new" / "backup")
    assert path.stat().st_mode & 0o777 == 0o600
    assert Event.objects.get(act=Act.BACKUP_STARTED).detail["file"] == str(path)
    before = path.read_bytes()
    with pytest.raises(CommandError, match="exists already"):
        back_up(path)
    assert path.read_bytes() == before
    assert back_up(path.parent) != back_up(path.parent)


@pytest.mark.parametrize("fault", [OSError, KeyboardInterrupt])
def test_one_that_fails_leaves_no_file_and_says_so_in_the_trail(here, tmp_path, monkeypatch, fault):
    def fail(*_):
        raise fault

    monkeypatch.setattr(tables, "rows_of", fail)
    with pytest.raises(fault):
        back_up(tmp_path / "new" / "backup")
    assert not list((tmp_path / "new").iterdir())
    assert Event.objects.filter(act=Act.BACKUP_FAILED).count() == 1


def test_it_is_not_put_among_the_stored_files(here, settings):
    with pytest.raises(CommandError, match="among the files"):
        back_up(settings.MEDIA_ROOT / "backup")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("SECRET_KEY", "secret key"), ("AUDIT_KEYS", "audit trail"), ("MEDIA_ROOT", "file store")],
)
def test_without_the_servers_settings_none_is_made(here, settings, tmp_path, setting, cause):
    marks.note()
    other = str(tmp_path / "other")
    setattr(settings, setting, [other] if setting == "AUDIT_KEYS" else other)
    with pytest.raises(CommandError, match=cause):
        back_up(tmp_path / "backup")


def test_an_empty_installation_is_no_backup(transactional_db, tmp_path):
    with pytest.raises(CommandError, match="nothing to back up"):
        call_command("backup", str(tmp_path / "backup"))


def test_every_table_of_the_database_is_taken_for_ours(db):
    present = schema.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    schema.execute("CREATE TABLE theirs (id int)")
    assert set(schema.our_tables()) == {name for (name,) in present}


def test_no_counter_is_outside_a_table(db):
    """A backup would miss it."""
    alone = """SELECT relname FROM pg_class WHERE relkind = 'S'
        AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = oid AND deptype IN ('a', 'i'))"""
    assert schema.execute(alone) == []


def test_uploads_are_read_first_and_one_that_ends_meanwhile_is_passed_over(here):
    for name in ("library/ab/abc", "uploads/1", "uploads/2"):
        default_storage.save(name, ContentFile(b"text"))
    files = stored.contents()
    first, _pieces = next(files)
    for name in ("uploads/1", "uploads/2"):
        default_storage.delete(name)
    assert [first[:7], *(name for name, _pieces in files)] == ["uploads", "library/ab/abc"]


def test_what_cannot_be_restored_is_refused_by_the_check(here, tmp_path, monkeypatch):
    call_command("backup_key", tmp_path / "key", stdout=(said := tmp_path / "said").open("w", 1))
    path = back_up(tmp_path / "backup")
    monkeypatch.setenv("COUNTERSIGN_BACKUP_KEYS", said.read_text())
    encrypted = back_up(tmp_path)

    def refusal(path, key=None):
        with pytest.raises(CommandError) as raised, reading.checked(path, key):
            pass
        return str(raised.value)

    with reading.checked(encrypted, tmp_path / "key") as backup:
        assert "audit_event" in backup.schema.tables
    assert "with --key" in refusal(encrypted)
    assert "holds no private key" in refusal(encrypted, said)
    assert "There is no file" in refusal(tmp_path / "absent")
    assert "not a backup" in refusal(said)
    assert "damaged" in refusal(rewritten(path, lambda all_: all_.pop(contents.KEYS)))
    assert "damaged" in refusal(rewritten(path, lambda all_: all_.update({"files/../x": b""})))
    assert "newer" in refusal(rewritten(path, edit(contents.LABEL, lambda x: x.update(format=2))))
    later = edit(contents.SCHEMA, lambda x: x["migrations"].append(["audit", "0002_later"]))
    assert "newer" in refusal(rewritten(path, later))
    path.write_bytes(path.read_bytes()[:-2000])
    assert "cut short" in refusal(path)
