"""Encryption with age, to public keys: the server holds nothing that opens its own backups."""

import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import pyrage
from django.core.management import CommandError
from django.utils.translation import gettext as _
from pyrage import x25519

from portal.backup.archive import Damaged

MAGIC = b"age-encryption.org/"
PRIVATE = re.compile(r"AGE-SECRET-KEY-1[0-9A-Z]{58}")
KEY_FILE_BYTES = 2**16


def new_key() -> tuple[str, str]:
    """The text of a key file, as age-keygen writes it, and its public key."""
    key = x25519.Identity.generate()
    return f"# public key: {key.to_public()}\n{key}\n", str(key.to_public())


def recipients(given: Sequence[str] = ()) -> list[Any]:
    named = " ".join(given) or os.environ.get("COUNTERSIGN_BACKUP_KEYS", "")
    try:
        return [x25519.Recipient.from_str(each) for each in named.replace(",", " ").split()]
    except pyrage.RecipientError:  # The message leaves it out: it may be the private one.
        raise CommandError(
            _("A backup is encrypted to a public key, “age1…”, such as backup-key prints.")
        ) from None


def identities(key_file: Path) -> list[Any]:
    with key_file.open("rb") as file:
        keys = PRIVATE.findall(file.read(KEY_FILE_BYTES).decode(errors="replace"))
    with suppress(pyrage.IdentityError):
        if keys:
            return [x25519.Identity.from_str(key) for key in keys]
    raise CommandError(_("%s holds no private key, “AGE-SECRET-KEY-…”.") % key_file)


@contextmanager
def encrypting(file: IO[bytes], to: list[Any]) -> Iterator[IO[bytes]]:
    if not to:
        yield file
        return
    outlet, inlet = _pipe()
    target = _Watched(file)

    def encrypt() -> None:
        with outlet:
            pyrage.encrypt_io(outlet, target, to)

    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(encrypt)
        with suppress(BrokenPipeError), inlet:  # `done` or `target` has the cause.
            yield inlet
    if target.fault:
        raise target.fault
    done.result()


@contextmanager
def decrypting(file: IO[bytes], keys: list[Any]) -> Iterator[IO[bytes]]:
    """From its start, whether it is encrypted or not."""
    file.seek(0)
    is_encrypted = file.read(len(MAGIC)) == MAGIC
    file.seek(0)
    if not is_encrypted:
        yield file
        return
    if not keys:
        raise CommandError(_("The backup is encrypted. Name its private key's file with --key."))
    outlet, inlet = _pipe()

    def decrypt() -> None:
        with inlet:
            pyrage.decrypt_io(file, inlet, keys)

    with ThreadPoolExecutor(1) as thread, outlet:
        done = thread.submit(decrypt)
        try:
            yield outlet
            if outlet.read(1) or done.exception():
                raise Damaged
        except Damaged:
            outlet.close()
            if "No matching keys" in str(done.exception()):
                raise CommandError(_("The backup was encrypted to another key.")) from None
            raise


class _Watched:
    """pyrage would turn a full disk into an error of its own, or miss one in its last write."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.fault: OSError | None = None

    def write(self, content: bytes) -> int:
        try:
            return self._file.write(content)
        except OSError as error:
            self.fault = error
            raise

    def flush(self) -> None:
        """Left to the file's owner."""


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    """pyrage copies from one stream to another, and offers none to write to or read from."""
    outlet, inlet = os.pipe()
    return os.fdopen(outlet, "rb"), os.fdopen(inlet, "wb")
