from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from portal.backup import schema, upgrading


class Command(BaseCommand):
    help = _("Copy the database, files and keys into one file, while Countersign runs or not.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help=_("A new file, or a folder in which to make one.")
        )
        parser.add_argument(
            "--encrypt-to",
            action="append",
            default=[],
            metavar="KEY",
            help=_("A public key; repeat for several. Default: COUNTERSIGN_BACKUP_KEYS."),
        )

    def handle(self, *, file: str, encrypt_to: list[str], **options: Any) -> str:
        from portal.backup.making import back_up

        upgrading.require_usable()
        if not schema.holds_a_hospital():
            raise CommandError(
                _("There is nothing to back up here. Check COUNTERSIGN_HOME and DATABASE_URL.")
            )
        if file.endswith("/"):
            Path(file).mkdir(mode=0o700, parents=True, exist_ok=True)
        return str(back_up(Path(file), to=encrypt_to))
