"""The commands that an operator runs on a hospital, each from its start to its exit."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.apart import ROOT

PATIENT = {"resourceType": "Patient", "id": "newcomer", "name": [{"text": "陆建华"}]}
NO_WORKER = "Countersign cannot take work."


def run_all():
    """The seconds that each took, and those that failed."""
    seconds, wrong = {}, []
    with TemporaryDirectory() as folder:
        chart, backup = Path(folder, "chart.json"), Path(folder, "backup.tar.zst")
        chart.write_text(json.dumps(PATIENT))
        for name, *arguments in (
            ["status"],
            ["token", "doctor"],
            ["unlock", "doctor"],
            ["import-charts", "--care-team", "doctor", chart],
            ["backup", backup],
            ["restore", "--check", backup],
        ):
            began = perf_counter()
            command = [sys.executable, "manage.py", name, *arguments]
            ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
            seconds[name] = round(perf_counter() - began, 1)
            if ended.returncode and NO_WORKER not in ended.stderr:
                wrong.append(f"{name} ({ended.stderr.strip()[-200:]})")
        size = round(backup.stat().st_size / 2**20) if backup.exists() else None
    return {"command_seconds": seconds, "backup_mb": size}, wrong
