import gc
import json
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from governance.access.actions import care_team_of
from governance.accounts.models import Organisation, User
from portal.chart.actions import ImportReport, import_charts
from portal.chart.files import files_in
from portal.chart.tables.importing import Tables, samples_of
from portal.chart.tables.layouts import Layout
from portal.chart.tables.mappings import layout_named, saved_layouts
from portal.launcher.progress import progress_bar


class Command(BaseCommand):
    help = gettext_lazy(
        "Import FHIR R4, HL7 v2, tables and notes, or folders of them, into the charts."
    )  # type: ignore[assignment]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", type=Path)
        parser.add_argument(
            "--care-team",
            metavar="USER",
            help=_("Put the patients in the care of this person's team."),
        )
        parser.add_argument(
            "--organisation",
            metavar="SLUG",
            help=_("By default that person's, or else the installation's first."),
        )
        parser.add_argument(
            "--patient",
            metavar="RECORD_NUMBER_OR_ID",
            help=_("The patient whom the note files are about."),
        )
        parser.add_argument(
            "--mapping",
            metavar="NAME",
            help=_("A saved column mapping, for every table that has its columns."),
        )
        parser.add_argument(
            "--preview",
            action="store_true",
            help=_("Show what each table's first rows would become, and import nothing."),
        )
        parser.add_argument("--json", action="store_true", help=_("Print one JSON object."))

    def handle(self, *args: Any, **options: Any) -> None:
        carer = _person(options["care_team"]) if options["care_team"] else None
        organisation = _organisation(options["organisation"], carer)
        patient_id = _patient(options["patient"], organisation) if options["patient"] else None
        care_team = care_team_of(carer) if carer else None
        mapping = _mapping(options["mapping"], organisation) if options["mapping"] else None
        if options["preview"]:
            saved = saved_layouts(organisation, care_team)
            tables = samples_of(files_in(options["paths"]), saved, mapping)
            self.stdout.write(_preview(tables, organisation, as_json=options["json"]))
            return
        gc.set_threshold(50_000)  # A batch is many objects and no cycles, which saves a tenth.
        with progress_bar(_("Importing charts")) as progress:
            report = import_charts(
                options["paths"],
                by=organisation,
                care_team=care_team,
                mapping=mapping,
                patient_id=patient_id,
                progress=progress,
                may_fork=True,
            )
        self.stdout.write(json.dumps(report.as_json()) if options["json"] else _summary(report))
        if report.rejected and not report.charted:
            raise CommandError(
                _("Nothing was imported. %(where)s: %(why)s") % report.rejected[0]._asdict()
            )
        if not (report.charted or report.skipped):
            raise CommandError(_("Nothing was imported: there was nothing to read."))


def _person(username: str) -> User:
    if person := User.objects.filter(username=username).first():
        return person
    raise CommandError(_("There is no account “%(name)s”.") % {"name": username})


def _organisation(slug: str | None, carer: User | None) -> Organisation:
    if not slug:
        if found := carer.organisation if carer else Organisation.objects.first():
            return found
        raise CommandError(_("There is no organisation yet. Run “countersign serve” first."))
    if not (found := Organisation.objects.filter(slug=slug).first()):
        raise CommandError(_("There is no organisation “%(name)s”.") % {"name": slug})
    if carer and carer.organisation != found:
        raise CommandError(
            _("“%(name)s” works in another organisation.") % {"name": carer.username}
        )
    return found


def _patient(key: str, organisation: Organisation) -> UUID:
    meant = Q(record_number=key)
    with suppress(ValueError):
        meant |= Q(id=UUID(key))
    match list({patient.chart_id for patient in organisation.patients.filter(meant)}):
        case [id_]:
            return id_
        case []:
            raise CommandError(_("No patient has that record number or id."))
        case several:
            message = _("Several patients have that record number. Give one of their ids: %(ids)s")
            raise CommandError(message % {"ids": ", ".join(map(str, several))})


def _mapping(name: str, organisation: Organisation) -> Layout:
    if layout := layout_named(name, organisation):
        return layout
    raise CommandError(_("There is no column mapping “%(name)s”.") % {"name": name})


def _preview(tables: Tables, organisation: Organisation, *, as_json: bool) -> str:
    now, zone = timezone.now(), organisation.zone
    shown = {s.name: s.preview(s.layout, zone, now) for s in tables.samples if not s.faults}
    if as_json:
        rows = {name: [row._asdict() for row in each] for name, each in shown.items()}
        return json.dumps({"tables": rows, "rejected": tables.report.as_json()["rejected"]})
    lines = [
        f"{name}:{row.line}: {' | '.join(filter(None, row[1:]))}"
        for name, each in shown.items()
        for row in each
    ]
    return _printable([*lines, *(f"{where}: {why}" for where, why in tables.report.rejected)])


def _summary(report: ImportReport) -> str:
    counts = report.as_json() | {"patients": len(report.patients), "rejected": len(report.rejected)}
    total = _(
        "Patients: %(patients)d. Created: %(created)d. Updated: %(updated)d."
        " Unchanged: %(unchanged)d. Skipped: %(skipped)d. Rejected: %(rejected)d."
    )
    lines = [f"{where}: {why}" for where, why in report.rejected]
    unread = _("%(table)s: these columns are not known, and were not read: %(headers)s")
    lines += [unread % {"table": t, "headers": ", ".join(h)} for t, h in report.unread.items()]
    return _printable([*lines, total % counts])


def _printable(lines: list[str]) -> str:
    """A line may quote its file, and a file must not be able to command the terminal."""
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)
