"""A backup that has been read to its end and found whole, and can be read again."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError
from django.utils.translation import gettext as _
from pydantic import ValidationError

from portal.backup import archive, contents, encryption, schema
from portal.backup.contents import Keys, Label, Schema
from portal.launcher.progress import Report, progress_bar

Entries = Iterator[tuple[str, Iterator[bytes]]]


@dataclass(frozen=True)
class Source:
    path: Path
    file: IO[bytes]
    identities: list[Any]

    @contextmanager
    def read(self, doing: str) -> Iterator[Entries]:
        try:
            with (
                progress_bar(doing) as report,
                encryption.decrypting(self.file, self.identities) as plain,
            ):
                yield self._entries(plain, report)
        except (archive.Damaged, ValidationError) as error:
            message = _("%s is damaged, cut short, or not a backup of Countersign's.")
            raise CommandError(message % self.path) from error

    def _entries(self, plain: IO[bytes], report: Report) -> Entries:
        size = os.fstat(self.file.fileno()).st_size
        for name, pieces in archive.entries(plain):
            if {"", ".", ".."} & set(name.split("/")):
                raise archive.Damaged
            yield name, pieces
            report(os.lseek(self.file.fileno(), 0, os.SEEK_CUR), size)


@dataclass(frozen=True)
class Backup:
    source: Source
    label: Label
    keys: Keys
    schema: Schema
    files: set[str]


@contextmanager
def checked(path: Path, key_file: Path | None) -> Iterator[Backup]:
    """Raises `CommandError` for one that is damaged, or newer than this program."""
    if not path.is_file():
        raise CommandError(_("There is no file %s.") % path)
    with path.open("rb") as file:
        backup = _survey(Source(path, file, encryption.identities(key_file) if key_file else []))
        if backup.schema.migrations - schema.known():
            raise _too_new(backup.label)
        yield backup


def _survey(source: Source) -> Backup:
    texts, files = dict.fromkeys((contents.LABEL, contents.KEYS, contents.SCHEMA), b""), set()
    with source.read(_("Checking the backup")) as entries:
        for name, pieces in entries:
            if name in texts:
                texts[name] = b"".join(pieces)
            elif name.startswith(contents.FILES):
                files.add(name.removeprefix(contents.FILES))
        label = Label.model_validate_json(texts[contents.LABEL])
        if label.format > contents.FORMAT:
            raise _too_new(label)
        keys = Keys.model_validate_json(texts[contents.KEYS])
        tables = Schema.model_validate_json(texts[contents.SCHEMA])
    return Backup(source, label, keys, tables, files)


def _too_new(label: Label) -> CommandError:
    message = _(
        "This backup is from a newer Countersign (%s). Restore it with that version or a later one."
    )
    return CommandError(message % label.version)
