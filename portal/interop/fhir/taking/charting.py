"""Resources go to the importer as a file, like any other."""

from collections.abc import Container, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import NamedTemporaryFile
from uuid import UUID

from django.utils.translation import gettext as _

from portal.chart.entries import Address, Stamp, withdrawal
from portal.chart.fhir.parsing import packed
from portal.chart.fhir.reading import READERS
from portal.chart.files import File
from portal.chart.importing import import_charts
from portal.chart.writing.writer import Writer
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking.patients import as_charted
from portal.interop.fhir.taking.sent import Sent, type_of


def chart(source: FhirSource, resources: list[Sent], survivors: Container[str]) -> dict[str, str]:
    """Why each that was rejected was, by its key. A copy that came too late needs nobody."""
    if not resources:
        return {}
    with NamedTemporaryFile() as held:
        for each in resources:
            is_patient = each.type == "Patient"
            raw = packed(as_charted(each, source.issuer, survivors)) if is_patient else each.raw
            held.write(raw + b"\n")
        held.flush()
        file = File(Path(held.name), f"{source.slug}.ndjson", base=source.address)
        report = import_charts([file], by=source.organisation)
    is_late = _("The chart holds a newer version, which was kept.")
    faults: dict[str, str] = {}
    for where, why in report.rejected:
        line = where.removeprefix(f"{file.name}:")
        meant = [resources[int(line) - 1]] if line.isdecimal() else resources
        faults |= {each.key: why for each in meant if why != is_late}
    return faults


def strike_out(source: FhirSource, held: Mapping[str, UUID], at: Mapping[str, datetime]) -> None:
    """Withdraw each fact from the chart that holds it, as of the time when it was deleted."""
    entries = [
        replace(
            withdrawal(READERS[type_of(key)][0]),
            address=Address(source.address, key),
            patient_id=patient_id,
            stamp=Stamp(changed_at=at[key]),
            where=source.slug,
        )
        for key, patient_id in held.items()
    ]
    writer = Writer(source.organisation)
    writer.write(entries)
    writer.finish()
