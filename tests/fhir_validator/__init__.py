"""Validators of FHIR R4 that we did not write. `fhir_faults(resource)` lists what they find."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def fhir_faults():
    if not (shutil.which("node") and (HERE / "node_modules").exists()):
        leave = pytest.fail if os.environ.get("COUNTERSIGN_TEST_ALL") else pytest.skip
        leave("Run: npm install --no-package-lock --prefix tests/fhir_validator")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", HERE / "validate.cjs"], **pipes) as node:

        def faults(resource):
            print(json.dumps(resource), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield faults
