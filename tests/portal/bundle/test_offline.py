"""A bundle installs at another path, with empty caches and no network, and the demo works."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from portal.launcher.cache import cache
from portal.launcher.weights import STAND_IN
from tests.portal.backup.conftest import on_request
from tests.portal.launcher.installation import Installation
from tests.portal.launcher.test_packaging import ROOT

# The building machine's cache is hidden, in this namespace alone.
APART = 'mount -t tmpfs none "$1" && shift && exec "$@"'


@on_request("It downloads a gigabyte, takes minutes, and needs root for its namespaces.")
def test_the_demo_imports_searches_and_runs_with_no_network(tmp_path):
    with TemporaryDirectory(prefix="countersign-offline-") as name:
        (folder := Path(name)).chmod(0o755)  # For the user that PostgreSQL runs as.
        builder = Installation(tmp_path)
        builder.env |= {"COUNTERSIGN_MODEL": STAND_IN.source, "COUNTERSIGN_EMBEDDING_MODEL": ""}
        subprocess.run([*builder.command, "bundle", tmp_path / "made"], env=builder.env, check=True)
        bundle = shutil.move(tmp_path / "made", folder / "U盘 drive")
        story = [
            sys.executable,
            "-m",
            "tests.portal.bundle.offline",
            bundle,
            folder / "opt",
            folder,
        ]
        namespaces = ["unshare", "--net", "--mount", "sh", "-c", APART, "sh", cache()]
        subprocess.run([*namespaces, *story], cwd=ROOT, check=True)
