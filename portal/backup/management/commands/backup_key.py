from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _


class Command(BaseCommand):
    help = _("Write a new private key for backups to a file, and print its public key.")
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> str:
        from portal.backup.encryption import new_key
        from portal.backup.private import private_file

        text, public = new_key()
        with private_file(file.absolute()) as key_file:
            key_file.write(text.encode())
        return public
