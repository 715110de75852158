"""What comes before any migration."""

from pathlib import Path

from django.core.management import CommandError
from django.utils.translation import gettext as _

from portal.backup import others, schema
from portal.config.home import home
from portal.launcher import usage
from portal.launcher.progress import console


def unfinished_restore() -> Path:
    """It exists while the keys and checkpoints may not be those of the database."""
    return home() / "unfinished-restore"


def require_usable() -> None:
    if unfinished_restore().exists():
        message = _("A restore was interrupted. Finish it: countersign restore --replace %s")
        raise CommandError(message % unfinished_restore().read_text(errors="replace"))
    if newer := schema.applied() - schema.known():
        message = _(
            "The database has been upgraded by a newer Countersign (migration %s). Use that "
            "version, or restore the backup that was made before the upgrade."
        )
        raise CommandError(message % ".".join(min(newer)))


def prepare(*, with_backup: bool) -> None:
    """For a change of schema. The older program must have stopped, or its last work would be in
    no backup, and it would go on with tables that it does not know."""
    if not schema.holds_a_hospital():
        return
    others.require_none()
    if with_backup:
        _back_up()


def _back_up() -> None:
    from portal.backup.making import back_up, usual_folder

    try:
        path = back_up(usual_folder(), why="upgrade")
    except Exception as error:
        message = _(
            "The database was not upgraded, because it could not be backed up first: %s. "
            "COUNTERSIGN_BACKUPS names the folder to use."
        )
        raise CommandError(message % usage.explain(error).rstrip(".。")) from error
    console.print(_("The database is being upgraded. It was backed up to %s") % path)
