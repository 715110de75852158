import json
import os
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from governance.audit import chain
from portal.compliance.paging import BATCH
from portal.interop.outbox.trail.export import Stretch, export
from portal.launcher.organisations import add_organisation, organisation_named
from portal.launcher.progress import progress_bar


class Command(BaseCommand):
    help = _("Write the audit trail to a file, as FHIR AuditEvent resources in NDJSON.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help=_("A new file."))
        parser.add_argument(
            "--after", type=int, default=0, help=_("The cursor that the last export printed.")
        )
        add_organisation(parser)
        parser.add_argument("--json", action="store_true", help=_("Print one JSON object."))

    def handle(self, **options: Any) -> None:
        organisation = organisation_named(options["organisation"])
        chain.seal()
        stretch, count = Stretch.following(options["after"]), 0
        try:
            with (
                open(options["file"], "xb", opener=partial(os.open, mode=0o600)) as file,
                progress_bar(_("Exporting the audit trail")) as progress,
            ):
                for done, lines in enumerate(export(stretch, by=organisation), 1):
                    file.write(lines)
                    count += lines.count(b"\n")
                    progress(done * BATCH, stretch.until - stretch.after)
        except OSError as error:
            raise CommandError(f"{options['file']}: {error.strerror}") from None
        result = {"events": count, "cursor": stretch.until}
        words = _("Events written: %(events)d. Next time, give --after %(cursor)d.")
        self.stdout.write(json.dumps(result) if options["json"] else words % result)
