"""Resources go to the importer as a file, like any other."""

from pathlib import Path
from tempfile import NamedTemporaryFile

from django.utils.translation import gettext as _

from portal.chart.fhir.parsing import packed
from portal.chart.files import File
from portal.chart.importing import import_charts
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking.patients import as_charted
from portal.interop.fhir.taking.sent import Sent


def chart(source: FhirSource, resources: list[Sent]) -> dict[str, str]:
    """Why each that was rejected was, by its key. A copy that came too late needs nobody."""
    if not resources:
        return {}
    with NamedTemporaryFile() as held:
        for each in resources:
            raw = packed(as_charted(each, source.issuer)) if each.type == "Patient" else each.raw
            held.write(raw + b"\n")
        held.flush()
        file = File(Path(held.name), f"{source.slug}.ndjson", base=source.address)
        report = import_charts([file], by=source.organisation)
    is_late = _("The chart holds a newer version, which was kept.")
    faults = {}
    for where, why in report.rejected:
        line = where.removeprefix(f"{file.name}:")
        meant = [resources[int(line) - 1]] if line.isdecimal() else resources
        faults |= {each.key: why for each in meant if why != is_late}
    return faults
