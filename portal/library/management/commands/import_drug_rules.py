import json
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from governance.approval.models import State
from knowledge.drugs.rules import Check, SourceKind
from knowledge.formulary import presenters
from knowledge.formulary.actions import Details, Imported, Report, import_paths
from knowledge.formulary.tables.own import LONGEST_NAME, origin_named
from portal.launcher.organisations import add_organisation, organisation_named
from portal.launcher.progress import progress_bar

NAMES_SHOWN = 20


class Command(BaseCommand):
    help = gettext_lazy("Import interactions, other drug rules or a formulary, for review.")  # type: ignore[assignment]

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        day: dict[str, Any] = {"type": date.fromisoformat, "metavar": "YYYY-MM-DD"}
        add("paths", metavar="PATH", nargs="+", type=Path)
        add("--name", help=_("The source that your own tables make. By default each file's name."))
        add("--kind", choices=[kind.value for kind in SourceKind])
        add("--edition", help=_("As its makers call it, such as 2026.05."))
        add("--published", **day)
        add("--valid-until", **day, help=_("By default a year from today."))
        add(
            "--covers",
            action="append",
            choices=[check.value for check in Check],
            help=_("A check for which the table has every rule about the drugs that it names."),
        )
        add("--preview", action="store_true", help=_("Say what would be imported, and stop."))
        add_organisation(parser)
        add("--json", action="store_true", help=_("Print one JSON object."))

    def handle(self, *args: Any, **options: Any) -> None:
        if len(options["edition"] or "") > 50 or len(options["name"] or "") > LONGEST_NAME:
            raise CommandError(_("An edition has at most 50 characters, and a name 200."))
        organisation = organisation_named(options["organisation"])
        with progress_bar(_("Importing drug rules")) as progress:
            report = import_paths(
                options["paths"],
                by=organisation,
                details=Details(**{name: options[name] for name in Details.__slots__}),
                own=origin_named(options["name"]) if options["name"] else None,
                state=None if options["preview"] else State.IN_REVIEW,
                progress=progress,
            )
        lines = [json.dumps(_as_json(report))] if options["json"] else _summary(report)
        self.stdout.write("\n".join(lines))
        if report.rejected:
            raise CommandError(
                _("Files and rows that were not imported: %d.") % len(report.rejected)
            )
        if not report.sources:
            raise CommandError(_("Nothing was imported: there was nothing to read."))


def _as_json(report: Report) -> dict[str, Any]:
    new = [each.source for each in report.sources if not each.is_repeat]
    return {
        "sources": [_described(each) for each in report.sources],
        "created": sum(source.number == 1 for source in new),
        "updated": sum(source.number > 1 for source in new),
        "unchanged": len(report.sources) - len(new),
        "rejected": [fault._asdict() for fault in report.rejected],
        "skipped": [fault._asdict() for fault in report.skipped],
    }


def _described(imported: Imported) -> dict[str, Any]:
    source, contents = imported.source, imported.contents
    return {
        "slug": source.slug,
        "version": source.number,
        "digest": source.packed_id,
        "valid_until": str(source.valid_until),
        "pairs": contents.pair_count,
        "rules": len(contents.rules),
        "formulary": len(contents.formulary),
        "unknown_names": imported.unknown,
        "known_by_name_alone": imported.spelt,
    }


def _summary(report: Report) -> Iterator[str]:
    yield from map(str, (*report.skipped, *report.rejected))
    for each in report.sources:
        if each.is_repeat:
            yield _("“%s” holds just these rules already, so nothing was changed.") % each.source
        elif each.source.state == State.IN_REVIEW:
            named = {"source": each.source, "day": each.source.valid_until}
            yield _("“%(source)s” is in review, valid until %(day)s.") % named
        else:
            yield _("“%s” would go into review.") % each.source
        yield from (f"  {line}" for line in presenters.holdings(each.contents))
        if each.spelt:
            yield "  " + presenters.spelt_note(each.spelt)
        if each.unknown:
            kept = {"count": len(each.unknown), "names": ", ".join(each.unknown[:NAMES_SHOWN])}
            yield "  " + _("Names kept until they are known: %(count)d, such as %(names)s") % kept
