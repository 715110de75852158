import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils import timezone

from governance.access.actions import create_care_team
from governance.accounts.models import Organisation, Role
from knowledge.facts import Fact, Kind, Moment
from portal.chart.entries import UNFILED, Address, Entry
from portal.chart.writing.writer import Writer
from portal.demo.bundles import ZONE
from portal.launcher.progress import console
from tests.benchmarks.apart import ROOT, command_for
from tests.benchmarks.importing import exports
from tests.benchmarks.importing.ours import imported, one_at_a_time
from tests.people import hire

MESSAGES = 200
# The peer's rows that each of ours is held against: the faster of them counts.
RIVALS = {
    "whole": ("ndjson", "bundles"),
    "ndjson": ("ndjson",),
    "bundles": ("bundles",),
    "again": ("again",),
}


def measure(options):
    hospital = Organisation.objects.create(slug="hospital", name="Hospital", time_zone=ZONE.key)
    create_care_team("Ward", members=[hire(hospital, "doctor", Role.DOCTOR)], by=hospital)
    with TemporaryDirectory() as scratch:
        peer = peers(Path(scratch) / "peer", options.sample)
        ours = our_imports(Path(scratch) / "ours", options.resources)
    ratios = {
        name: round(ours[name]["a_second"] / max(peer[each] for each in rivals), 1)
        for name, rivals in RIVALS.items()
    }
    return {
        "ours": ours,
        "one_result_ms": one_result(hospital),
        "peer": {"sample": options.sample, "a_second": peer},
        "ratios": ratios,
        "ratio": min(ratios.values()),
        "wrong": [name for name, row in ours.items() if _is_wrong(name, row)],
    }


def our_imports(folder, resources):
    """The whole goes into an empty database, and the others into what it has left."""
    half, tenth = resources // 2, resources // 10
    console.print("Writing the exports")
    sent = {
        "whole": exports.ndjson(folder / "whole" / "ndjson", half, seed=1)
        + exports.bundles(folder / "whole" / "bundles", resources - half, seed=2),
        "ndjson": exports.ndjson(folder / "ndjson", tenth, seed=3),
        "bundles": exports.bundles(folder / "bundles", tenth, seed=4),
        "again": tenth,
        "table": exports.table(folder / "table", tenth, seed=5),
    }
    rows = {}
    for name, count in sent.items():
        row = imported(folder / name.replace("again", "ndjson"), care_team="doctor")
        rows[name] = {"sent": count, "a_second": round(count / row["seconds"])} | row
    return rows


def peers(folder, sample):
    console.print("Measuring the peer")
    exports.bundles(folder / "warm", min(sample, 1000), seed=6)
    exports.ndjson(folder / "ndjson", sample, seed=3)
    exports.bundles(folder / "bundles", sample, seed=4)
    turns = [folder / name for name in ("warm", "ndjson", "bundles", "ndjson")]
    command = [*command_for("tests.benchmarks.importing.peer"), *turns]
    output = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    rates = [round(row["resources"] / row["seconds"]) for row in json.loads(output)[1:]]
    return dict(zip(("ndjson", "bundles", "again"), rates, strict=True))


def one_result(hospital):
    """As a feed writes a message: a writer of its own, for a patient who is here."""

    def write(entry):
        (writer := Writer(hospital)).write([entry])
        assert writer.finish().created == 1

    fact = Fact(source=UNFILED, kind=Kind.OBSERVATION, name="血钾", at=Moment(timezone.now()))
    patients = hospital.patients.order_by("record_number").values_list("id", flat=True)
    entries = [
        Entry(fact=fact, address=Address("feed", f"Observation/{n}"), patient_id=id_)
        for n, id_ in enumerate(patients[:MESSAGES])
    ]
    return one_at_a_time(entries, write)


def _is_wrong(name, row):
    """Staff and errors are skipped. A table also brings its patients."""
    expected = row["unchanged" if name == "again" else "created"]
    if name == "table":  # Two of its rows may say the same.
        return row["rejected"] or expected + row["unchanged"] < row["sent"]
    return row["rejected"] or expected + row["skipped"] != row["sent"]
