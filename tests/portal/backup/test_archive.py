import errno
import io
import random
import tracemalloc

import pyrage
import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from portal.backup import archive, encryption
from portal.backup.archive import Damaged

KEY = pyrage.x25519.Identity.generate()
BOTH_WAYS = pytest.mark.parametrize("to", [[], [KEY.to_public()]], ids=["plain", "encrypted"])


def written(entries, to=(), into=None):
    file = into or io.BytesIO()
    with encryption.encrypting(file, list(to)) as plain, archive.writing(plain) as writer:
        for name, chunks in entries.items():
            writer.add(name, chunks)
    return file


def read(content, key=KEY):
    with encryption.decrypting(io.BytesIO(content), [key]) as plain:
        return {name: b"".join(pieces) for name, pieces in archive.entries(plain)}


@BOTH_WAYS
@given(st.dictionaries(st.text("a.0/病 ", min_size=1, max_size=120), st.lists(st.binary())))
def test_any_entries_come_back(to, entries):
    whole = {name: b"".join(chunks) for name, chunks in entries.items()}
    assert read(written(entries, to).getvalue()) == whole


@BOTH_WAYS
def test_no_change_or_cut_gives_other_contents(to):
    chance = random.Random(1)
    entries = {"one": chance.randbytes(900), "two": b"text " * 200}
    whole = written({name: [content] for name, content in entries.items()}, to).getvalue()
    refused = 0
    for place in range(0, len(whole), 13):
        flipped = whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]
        for damaged in (whole[:place], flipped):
            try:
                assert read(damaged) == entries  # Such as a cut in the padding.
            except (Damaged, CommandError):
                refused += 1
    assert refused > 1.9 * len(whole) / 13


@BOTH_WAYS
def test_a_long_entry_passes_in_bounded_memory(to, tmp_path):
    chunk, count = random.Random(1).randbytes(2**20), 64
    tracemalloc.start()
    with (tmp_path / "file").open("w+b") as file:
        written({"long": [chunk] * count}, to, into=file)
        with encryption.decrypting(file, [KEY]) as plain:
            size = sum(len(piece) for _name, pieces in archive.entries(plain) for piece in pieces)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size == count * len(chunk)
    assert peak < size / 2


@BOTH_WAYS
@pytest.mark.parametrize("room", [0, 300, 200_000, 999_999])
def test_a_full_disk_is_reported_as_one_even_at_the_last_write(to, room):
    class Disk(io.BytesIO):
        def write(self, content):
            if self.tell() + len(content) > room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(content)

    with pytest.raises(OSError, match="No space left"):
        written({"one": [random.Random(1).randbytes(1_000_000)]}, to, into=Disk())


def test_another_key_is_named_as_the_cause():
    content = written({"one": [b"text"]}, [KEY.to_public()]).getvalue()
    with pytest.raises(CommandError, match="encrypted to another key"):
        read(content, pyrage.x25519.Identity.generate())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_key_file_may_have_been_saved_on_windows(tmp_path, encoding):
    text, public = encryption.new_key()
    (tmp_path / "key").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert [str(key.to_public()) for key in encryption.identities(tmp_path / "key")] == [public]


def test_a_private_key_in_the_place_of_a_public_one_is_not_repeated():
    with pytest.raises(CommandError, match="public key") as refusal:
        encryption.recipients([str(KEY)])
    assert str(KEY) not in str(refusal.value)
