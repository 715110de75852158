from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _


class Command(BaseCommand):
    help = _("Make a folder from which Countersign installs with no network.")
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")
        parser.add_argument(
            "--wheel",
            type=Path,
            metavar="FILE",
            help=_("Countersign's own wheel. Default: one is built from this checkout."),
        )
        parser.add_argument(
            "--dictation", metavar="MODEL", help=_("A Whisper repository to include.")
        )
        parser.add_argument("--voice", nargs="+", default=[], help=_("Piper voices to include."))

    def handle(self, *, folder: Path, wheel: Path | None, **options: Any) -> str:
        from portal.bundle.packing import pack

        checkout = Path(settings.ASSETS)
        if not (wheel or checkout / "pyproject.toml").is_file():
            raise CommandError(
                _("Run this in a checkout, or give --wheel the file that you installed from.")
            )
        project = (wheel or checkout).absolute()
        digest = pack(
            folder.absolute(), project, dictation=options["dictation"], spoken=options["voice"]
        )
        message = _(
            "The bundle is in %(folder)s. Carry it across, and run “sh install.sh "
            "/opt/countersign” in it. The SHA-256 of its SHA256SUMS is %(digest)s."
        )
        return message % {"folder": folder, "digest": digest}
