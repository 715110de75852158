"""The real command, timed from its start to its end and weighed with all that it forks."""

import json
import subprocess
import sys
from contextlib import suppress
from statistics import median
from tempfile import TemporaryFile
from time import perf_counter

import psutil

from tests.benchmarks.apart import ROOT

MB = 2**20


def imported(*folders, care_team):
    command = [sys.executable, "manage.py", "import-charts", "--json", "--care-team", care_team]
    with TemporaryFile() as output:
        started, peak = perf_counter(), 0
        process = psutil.Popen([*command, *folders], stdout=output, cwd=ROOT)
        while process.poll() is None:
            peak = max(peak, _memory(process))
            with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(0.5)
        seconds = perf_counter() - started
        output.seek(0)
        report = json.load(output)
    counts = {name: report[name] for name in ("created", "updated", "unchanged", "skipped")}
    counts |= {"rejected": len(report["rejected"]), "patients": len(report["patients"])}
    return counts | {"seconds": round(seconds, 1), "peak_mb": round(peak / MB)}


def _memory(process):
    """A page that a fork shares with its parent counts once, where the system can tell."""
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                sizes = each.memory_full_info()
                total += getattr(sizes, "pss", sizes.rss)
    return total


def one_at_a_time(entries, write):
    """The median milliseconds of one write, its commit and its receivers included."""
    times = []
    for entry in entries:
        started = perf_counter()
        write(entry)
        times.append(perf_counter() - started)
    return round(1000 * median(times), 1)
