"""Making a backup while the product runs.

Checkpoints are read before the database's snapshot, so none names a link that it lacks. Files are
read after it, so all that its rows name are there.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.management import CommandError
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.audit.models import Act
from portal.backup import archive, checkpoints, contents, encryption, keys, stored, tables, trail
from portal.backup.contents import Label, Reason
from portal.backup.private import private_file
from portal.config.home import home
from portal.launcher import marks
from portal.launcher.models import Installation
from portal.launcher.progress import Report, progress_bar


def usual_folder() -> Path:
    folder = Path(os.environ.get("COUNTERSIGN_BACKUPS") or home() / "backups").expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def back_up(place: Path, *, to: Sequence[str] = (), why: Reason = "asked") -> Path:
    """Into this file, or a new one in this folder, encrypted `to` public keys. Returns the file."""
    recipients = encryption.recipients(to)
    if why != "restore":  # Which may be the very way to mend that.
        _require_the_installations_own()
    label = Label(
        format=contents.FORMAT, version=version("countersign"), id=uuid4(), at=timezone.now()
    )
    path = _file_for(place.resolve(), label, why, is_encrypted=bool(recipients))
    about = {"backup": str(label.id), "file": str(path)}
    with private_file(path) as file, progress_bar(_("Backing up")) as report:
        # First, as for all that leaves: no copy can then exist that the trail does not know of.
        trail.record(Act.BACKUP_STARTED, **about, why=why, encrypted=bool(recipients))
        try:
            with encryption.encrypting(file, recipients) as plain, archive.writing(plain) as writer:
                _write(writer, label, report)
            file.flush()
        except BaseException:
            with suppress(DatabaseError):
                trail.record(Act.BACKUP_FAILED, **about)
            raise
    return path


def _require_the_installations_own() -> None:
    """A scheduler that lacks the server's variables would copy new keys and an empty folder."""
    is_marked = Installation._meta.db_table in connection.introspection.table_names()
    if is_marked and (fault := marks.Keys.here().fault() or marks.store_fault()):
        raise CommandError(fault)


def _file_for(place: Path, label: Label, why: Reason, *, is_encrypted: bool) -> Path:
    if place.is_relative_to(Path(settings.MEDIA_ROOT).resolve()):
        raise CommandError(_("A backup cannot be kept among the files that it copies."))
    if not place.is_dir():
        return place
    words = f"{label.at:%Y%m%dT%H%M%SZ}-{label.id.hex[:4]}"
    words += "" if why == "asked" else f"-before-{why}"
    return place / f"countersign-{words}.tar.zst{'.age' if is_encrypted else ''}"


def _write(writer: archive.Writer, label: Label, report: Report) -> None:
    writer.add(contents.LABEL, [label.model_dump_json().encode()])
    writer.add(contents.KEYS, [keys.in_use().model_dump_json().encode()])
    for path in checkpoints.kept():
        with path.open("rb") as file:
            pieces = iter(partial(file.read, archive.PIECE_BYTES), b"")
            writer.add(contents.CHECKPOINTS + path.name, pieces)
    with tables.snapshot() as schema:
        writer.add(contents.SCHEMA, [schema.model_dump_json().encode()])
        for name, pieces in stored.contents():
            writer.add(contents.FILES + name, pieces)
        for done, (name, table) in enumerate(schema.tables.items(), 1):
            with tables.rows_of(name, table) as rows:
                writer.add(contents.TABLES + name, rows)
            report(done, len(schema.tables))
