import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.audit import chain
from governance.audit.chain import verifications
from governance.audit.chain.verifications import Verification
from governance.audit.chain.verifying import Report
from portal.launcher.progress import progress_bar


class Command(BaseCommand):
    help = _("Check that the audit trail is intact, or name the first damaged place.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help=_("Print one JSON object."))

    def handle(self, **options: Any) -> None:
        with progress_bar(_("Verifying the audit trail")) as progress:
            report = chain.verify(progress)
        with suppress(OSError):  # An auditor may be able to read the folder and not to write it.
            verifications.keep(Verification(timezone.now(), report.sealed, report.damage))
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(report)))
        if report.damage:
            raise CommandError(str(report.damage))
        if not options["json"]:
            message = _(
                "The audit trail is intact. Events sealed: %(sealed)d; covered by a checkpoint: "
                "%(covered)d; waiting to be sealed: %(waiting)d."
            )
            covered = report.checkpoint.position if report.checkpoint else 0
            self.stdout.write(message % (asdict(report) | {"covered": covered}))


def _as_json(report: Report) -> dict[str, Any]:
    last = report.checkpoint
    checkpoint = last and {"position": last.position, "at": last.at.isoformat()}
    return {"intact": not report.damage, **asdict(report), "checkpoint": checkpoint}
