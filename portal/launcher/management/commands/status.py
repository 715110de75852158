import json
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from portal.launcher.status import parts


class Command(BaseCommand):
    help = _("Say whether each part of the installation works, or why not.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help=_("Print one JSON object."))

    def handle(self, **options: Any) -> None:
        found = parts()
        if options["json"]:
            self.stdout.write(json.dumps({"parts": list(map(asdict, found))}, ensure_ascii=False))
        else:
            for part in found:
                health = part.fault or _("working")
                detail = f" ({part.detail})" if part.detail else ""
                self.stdout.write(f"{part.name}: {health}{detail}")
        if any(part.fault and part.is_needed for part in found):
            raise CommandError(_("Countersign cannot take work."))
