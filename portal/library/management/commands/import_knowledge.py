import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from governance.accounts.models import Organisation, Role
from knowledge.library.actions import import_files
from knowledge.library.intake.details import AUDIENCE, PARSERS, Details, checked
from knowledge.library.intake.outcomes import Outcome
from knowledge.library.models import Document
from portal.launcher.organisations import add_organisation, organisation_named
from portal.launcher.progress import progress_bar


class Command(BaseCommand):
    help = gettext_lazy("Import documents, or folders of them, into the library for review.")  # type: ignore[assignment]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        details = parser.add_argument_group(_("Details of all the files. Their own fill the rest"))
        for name in PARSERS:
            field: Any = Document._meta.get_field(name)
            known = ", ".join(value for value, _label in field.choices or ())
            details.add_argument(
                f"--{name.replace('_', '-')}", help=known or str(field.verbose_name)
            )
        audience = parser.add_argument_group(
            _("Audience. By default the last version's, or everyone")
        )
        audience.add_argument("--roles", action="append", help=", ".join(Role.values))
        audience.add_argument("--teams", action="append", help=_("Care teams, by name or number."))
        parser.add_argument(
            "--separate",
            action="store_true",
            help=_("Take no file as a new version of a document that it resembles."),
        )
        add_organisation(parser)
        parser.add_argument("--json", action="store_true", help=_("Print one JSON object."))

    def handle(self, *args: Any, **options: Any) -> None:
        organisation = organisation_named(options["organisation"])
        details = _details(options, organisation)
        with progress_bar(_("Importing documents")) as progress:
            outcomes = import_files(
                options["paths"],
                by=organisation,
                details=details,
                is_separate=options["separate"],
                progress=progress,
            )
        report = _report(outcomes)
        self.stdout.write(json.dumps(report) if options["json"] else _summary(outcomes, report))
        if not outcomes:
            raise CommandError(_("Nothing was imported: there was nothing to read."))
        if report["rejected"]:
            counts = {"failed": len(report["rejected"]), "total": len(outcomes)}
            raise CommandError(
                _("Files that did not reach review: %(failed)d of %(total)d.") % counts
            )


def _details(options: dict[str, Any], organisation: Organisation) -> Details:
    typed = {name: options[name] for name in PARSERS if options[name]}
    typed |= {name: ",".join(options[name]) for name in AUDIENCE if options[name]}
    try:
        return checked(typed, organisation.id)
    except ValidationError as error:
        raise CommandError(_("Nothing was imported. %s") % error.messages[0]) from None


def _report(outcomes: list[Outcome]) -> dict[str, Any]:
    repeats = sum(o.is_repeat and not o.is_fault for o in outcomes)
    new = [o.document for o in outcomes if o.document and not (o.is_fault or o.is_repeat)]
    return {
        "documents": [str(document.id) for document in new],
        "created": sum(document.number == 1 for document in new),
        "updated": sum(document.number > 1 for document in new),
        "unchanged": repeats,
        "rejected": [
            {"where": o.where, "why": f"{o.label}: {o.why}"} for o in outcomes if o.is_fault
        ],
    }


def _summary(outcomes: list[Outcome], report: dict[str, Any]) -> str:
    total = _(
        "New in review: %(created)d. New versions in review: %(updated)d."
        " Already in the library: %(unchanged)d. Rejected: %(rejected)d."
    )
    lines = [f"{o.where}: {o.label}: {o.why}" for o in outcomes if o.is_fault or o.is_repeat]
    return "\n".join([*lines, total % (report | {"rejected": len(report["rejected"])})])
