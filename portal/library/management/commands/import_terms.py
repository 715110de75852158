import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from governance.approval.models import State
from knowledge.aliases.importing import Report, import_paths
from portal.launcher.organisations import add_organisation, organisation_named

SKIPS_SHOWN = 20


class Command(BaseCommand):
    help = gettext_lazy("Import lists of drug names, or your own dictionary, for review.")  # type: ignore[assignment]

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("paths", metavar="PATH", nargs="+", type=Path)
        add("--preview", action="store_true", help=_("Say what would be imported, and stop."))
        add_organisation(parser)
        add("--json", action="store_true", help=_("Print one JSON object."))

    def handle(self, *args: Any, **options: Any) -> None:
        state = None if options["preview"] else State.IN_REVIEW
        report = import_paths(
            options["paths"], by=organisation_named(options["organisation"]), state=state
        )
        lines = [json.dumps(_as_json(report))] if options["json"] else _summary(report)
        self.stdout.write("\n".join(lines))
        if report.rejected:
            raise CommandError(
                _("Files and rows that were not imported: %d.") % len(report.rejected)
            )
        if not report.lists:
            raise CommandError(_("Nothing was imported: there was nothing to read."))


def _as_json(report: Report) -> dict[str, Any]:
    new = [each.names for each in report.lists if not each.is_repeat]
    return {
        "lists": [{"title": n.title, "names": n.size, "digest": n.digest} for n, _ in report.lists],
        "created": sum(names.number == 1 for names in new),
        "updated": sum((names.number or 0) > 1 for names in new),
        "unchanged": len(report.lists) - len(new),
        "rejected": [note._asdict() for note in report.rejected],
        "skipped": [note._asdict() for note in report.skipped],
    }


def _summary(report: Report) -> Iterator[str]:
    yield from map(str, report.skipped[:SKIPS_SHOWN])
    if len(report.skipped) > SKIPS_SHOWN:
        yield _("Passed over in all: %d. --json lists them.") % len(report.skipped)
    yield from map(str, report.rejected)
    for names, is_repeat in report.lists:
        if is_repeat:
            message = _("“%(title)s” has just these names already, so nothing was changed.")
        elif names.state == State.IN_REVIEW:
            message = _("“%(title)s” is in review. Names: %(count)d.")
        else:
            message = _("“%(title)s” would go into review. Names: %(count)d.")
        yield message % {"title": names.title, "count": names.size}
