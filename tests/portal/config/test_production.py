import os
import subprocess
import sys


def test_djangos_deployment_checks_find_nothing(tmp_path):
    """With the settings that a hospital gives, and a secret key made by the product."""
    given = {"COUNTERSIGN_BEHIND_TLS": "true", "COUNTERSIGN_HOSTS": "countersign.example"}
    ours = {"COUNTERSIGN_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "portal.config.settings"}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level=INFO"]
    done = subprocess.run(command, env=os.environ | given | ours, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
