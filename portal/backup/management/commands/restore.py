from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from portal.config.home import home


class Command(BaseCommand):
    help = _("Check a backup, and put it in place. Countersign must be stopped.")
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--key", type=Path, metavar="FILE", help=_("The private key of an encrypted backup.")
        )
        parser.add_argument(
            "--replace",
            action="store_true",
            help=_("Where this installation holds data, back that up and then replace it."),
        )
        parser.add_argument(
            "--check", action="store_true", help=_("Only check the backup, and change nothing.")
        )

    def handle(self, *, file: Path, key: Path | None, check: bool, **options: Any) -> str:
        from portal.backup.reading import checked
        from portal.backup.restoring import restore

        with ExitStack() as stack:
            if not check:
                _take_data_folder(stack)
            backup = stack.enter_context(checked(file.absolute(), key))
            if not check:
                restore(backup, replace=options["replace"])
        if check:
            message = _("The backup of %(time)s is whole. Tables: %(tables)d; files: %(files)d.")
        else:
            message = _("The backup of %(time)s is restored. Tables: %(tables)d; files: %(files)d.")
        counts = {"tables": len(backup.schema.tables), "files": len(backup.files)}
        return message % {"time": f"{backup.label.at:%Y-%m-%d %H:%M} UTC", **counts}


def _take_data_folder(stack: ExitStack) -> None:
    try:
        stack.enter_context(FileLock(home() / "run" / "launcher", timeout=1))
    except Timeout:
        message = _("Countersign is running on the data folder %s. Stop it, and try again.")
        raise CommandError(message % home()) from None
