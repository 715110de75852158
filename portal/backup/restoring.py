"""Putting a backup in the place of whatever this installation holds."""

import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError
from django.db import transaction
from django.utils.translation import gettext as _

from governance.audit.models import Act
from portal.backup import checkpoints, contents, keys, others, schema, stored, tables, trail
from portal.backup.making import back_up, usual_folder
from portal.backup.private import private_file
from portal.backup.reading import Backup
from portal.backup.upgrading import unfinished_restore
from portal.launcher.progress import console


def restore(backup: Backup, *, replace: bool) -> None:
    if not backup.schema.tables:
        raise CommandError(_("This backup holds no database, only keys and files."))
    keys.require_room_for(backup.keys)
    with others.kept_out():
        others.require_none()
        _save_what_is_here(replace=replace)
        cache.clear()  # All of Redis. Now, so that one that is down stops nothing half way.
        _put_in_place(backup)


def _put_in_place(backup: Backup) -> None:
    """The database changes in one transaction. Until its end, files are only added."""
    with checkpoints.waiting_room() as waiting, transaction.atomic(durable=True):
        _load(backup, waiting)
        with private_file(unfinished_restore(), replace=True) as mark:
            mark.write(bytes(backup.source.path))
        keys.put_back(backup.keys)
        checkpoints.swap_in(waiting)
        label = backup.label
        about = {"backup": str(label.id), "made": label.at.isoformat(), "version": label.version}
        trail.record(Act.RESTORED, **about)
    stored.delete_all_but(backup.files)
    for derived in (settings.LIBRARY_INDEX, settings.FILE_COPIES):
        with suppress(FileNotFoundError):
            shutil.rmtree(derived)
    unfinished_restore().unlink()


def _save_what_is_here(*, replace: bool) -> None:
    if not (schema.holds_a_hospital() or checkpoints.kept() or any(stored.names())):
        return
    if not replace:
        raise CommandError(
            _(
                "This installation holds data. Add --replace to back it up and then replace it, or "
                "restore into another data folder and database. Nothing was changed."
            )
        )
    console.print(_("What was here is kept in %s") % back_up(usual_folder(), why="restore"))


def _load(backup: Backup, waiting: Path) -> None:
    with tables.made_anew(backup.schema) as ours, backup.source.read(_("Restoring")) as entries:
        for entry, pieces in entries:
            kind, slash, name = entry.partition("/")
            match kind + slash:
                case contents.CHECKPOINTS:
                    with private_file(waiting / name) as file:
                        file.writelines(pieces)
                case contents.FILES:
                    stored.put_back(name, pieces)
                case contents.TABLES if name in ours:
                    tables.fill(name, backup.schema.tables[name], pieces)
                case contents.TABLES:
                    console.print(_("The table %s is not Countersign's, and is left out.") % name)
