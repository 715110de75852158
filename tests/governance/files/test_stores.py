"""A folder and a bucket behave alike."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from governance.files import copies
from governance.files.faults import StoreFault
from portal.chart import uploads
from portal.chart.actions import queue_upload
from portal.chart.tasks import import_upload
from portal.launcher import ports
from tests.bucket import files_as_in
from tests.portal.chart.pages.wards import CHART, bundle


@pytest.fixture(params=["folder", "bucket", "part of a bucket"])
def store(request, tmp_path, settings):
    settings.FILE_COPIES = tmp_path / "copies"
    environment = {"COUNTERSIGN_FILES": str(tmp_path / "files")}
    if request.param != "folder":
        environment = request.getfixturevalue("shared_bucket").copy()
        environment["COUNTERSIGN_FILES"] += "/一院/" * (request.param != "bucket")
    with files_as_in(environment):
        yield default_storage


@pytest.fixture(scope="module")
def shared_bucket(new_bucket):
    return new_bucket()


@pytest.mark.parametrize("size", [0, 9 * 2**20])  # The second goes up in parts.
def test_a_file_comes_back_as_it_was_last_saved(store, size):
    name, content = f"uploads/{size}", os.urandom(size)
    assert [store.save(name, ContentFile(each)) for each in (b"first", content)] == [name] * 2
    with copies.on_disk(name) as path:
        assert path.read_bytes() == content
    assert (store.listdir("uploads"), store.size(name)) == (([], [str(size)]), size)
    store.delete(name)
    store.delete(name)
    assert (store.listdir("uploads"), store.listdir("never")) == (([], []), ([], []))
    with pytest.raises(FileNotFoundError), copies.on_disk(name):
        pass
    with pytest.raises(FileNotFoundError):
        copies.kept_on_disk(name)


def test_no_reader_meets_half_a_file(store):
    def write_and_read(number):
        store.save("prints/one", ContentFile(bytes([number]) * 200_000))
        with store.open("prints/one") as file:
            content = file.read()
        return len(content), len(set(content))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, range(12))) == {(200_000, 1)}


def test_a_save_that_breaks_off_leaves_the_old_file(tmp_path):
    class Torn(ContentFile):
        def chunks(self):
            yield b"half"
            raise OSError

    with files_as_in({"COUNTERSIGN_FILES": str(tmp_path)}):
        default_storage.save("one", ContentFile(b"whole"))
        with pytest.raises(OSError):  # noqa: PT011
            default_storage.save("one", Torn(b""))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"whole"]


def test_copies_do_not_stay_on_the_machine(shared_bucket, settings, tmp_path):
    settings.FILE_COPIES = tmp_path
    with files_as_in(shared_bucket):
        for name in ("library/a", "library/b"):
            default_storage.save(name, ContentFile(name.encode()))
        with copies.on_disk("library/a") as passing:
            pass
        idle, busy = map(copies.kept_on_disk, ("library/a", "library/b"))
        for each in (idle, busy):
            os.utime(each, (0, time.time() - copies.UNUSED_SECONDS - 1))
        default_storage.delete("library/b")
        assert copies.kept_on_disk("library/b").read_bytes() == b"library/b"
    copies.forget_unused()
    assert [*map(Path.exists, (passing, idle, busy))] == [False, False, True]


@pytest.mark.parametrize(
    ("variable", "spoil", "cause"),
    [
        ("COUNTERSIGN_S3_SECRET_KEY", lambda key: key[::-1], "SignatureDoesNotMatch"),
        ("COUNTERSIGN_FILES", lambda bucket: f"{bucket}-mistyped", "NoSuchBucket"),
        ("COUNTERSIGN_FILES", lambda _: f"http://127.0.0.1:{ports.any_free()}/b", "Connection"),
    ],
)
def test_a_bucket_that_cannot_be_used_says_why(shared_bucket, variable, spoil, cause):
    spoilt = shared_bucket | {variable: spoil(shared_bucket[variable])}
    with files_as_in(spoilt), pytest.raises(StoreFault, match=f"cannot be used: .*{cause}"):
        default_storage.listdir("")


def test_an_upload_while_the_store_is_away_is_told_to_try_again(shared_bucket, client, doctor):
    client.force_login(doctor)
    client.raise_request_exception = False
    with files_as_in(shared_bucket | {"COUNTERSIGN_S3_SECRET_KEY": "revoked"}):
        reply = client.post("/uploads/", {"files": SimpleUploadedFile("a.json", bundle(CHART))})
    assert reply.status_code == 503
    assert "Stored files cannot be reached just now" in reply.text
    assert "a.json" not in client.get("/uploads/").text


def test_an_upload_that_ends_while_the_store_is_away_loses_its_files_later(shared_bucket, doctor):
    with files_as_in(shared_bucket):
        ended, waiting = (queue_upload([ContentFile(b"{}", "a.json")], by=doctor) for _ in "12")
        revoked = shared_bucket | {"COUNTERSIGN_S3_SECRET_KEY": "revoked"}
        with files_as_in(revoked), pytest.raises(StoreFault):
            import_upload(str(ended.id))
        uploads.sweep_leftovers()
        assert default_storage.listdir("uploads")[1] == [f"{waiting.id}-0"]
        uploads.discard_files(waiting)
