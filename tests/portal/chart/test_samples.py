"""Every public file imports or is refused with its cause, and importing twice changes nothing."""

import gzip
from itertools import islice

import pytest

from portal.chart.actions import import_charts
from portal.chart.models import FactVersion

ROWS = 120  # Of each table. Each JSON file is read whole.


def shortened(table, folder):
    if table.name.startswith(("d_", "patients")):
        return table
    with gzip.open(table) as lines:
        (short := folder / table.name).write_bytes(gzip.compress(b"".join(islice(lines, ROWS))))
    return short


@pytest.mark.parametrize(
    ("folder", "patients"),
    [
        ("synthea-bundles", 20),
        ("mimic-iv-demo", 15),
        ("synthea-bulk", 13),
        ("r4-examples", 34),
        ("synthea-csv", 113),
    ],
)
def test_twice_changes_nothing(folder, patients, hospital, shared_data, tmp_path):
    given = sorted((shared_data / "fhir" / folder).iterdir())
    files = [shortened(each, tmp_path) if ".csv" in each.name else each for each in given]
    first = import_charts(files, by=hospital)
    versions = FactVersion.objects.count()
    again = import_charts(files, by=hospital)

    assert len(first.patients) == patients
    assert (again.created, again.updated, FactVersion.objects.count()) == (0, 0, versions)
    assert again.unchanged > 200
    assert again.rejected == first.rejected
    if folder == "r4-examples":  # Many of whose references lead nowhere.
        assert all(why for _where, why in first.rejected)
    else:
        assert first.rejected == []
