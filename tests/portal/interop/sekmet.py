"""SEKMET (Apache-2.0), a hospital system with a FHIR server that we did not write."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.browser import unavailable


class Sekmet(httpx.Client):
    def run(self, workflow, **given):
        self.post(f"/ui/workflows/{workflow}", data=given).raise_for_status()

    def ids(self, type_, **query):
        bundle = self.get(f"/fhir/{type_}", params={"_count": 1000, **query}).json()
        return [entry["resource"]["id"] for entry in bundle.get("entry", [])]


@contextmanager
def running_sekmet(folder, auth=None, **settings):
    """Yields a client of it. Its FHIR base is `/fhir`."""
    if not (program := shutil.which("sekmet")):
        unavailable("SEKMET is not installed: uv tool install sekmet-fhir==0.1.1")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        settings |= {
            "base_url": f"{origin}/fhir",
            "simulator": {"enabled": False, "delay_seconds": 0},
            "log_inbound": False,
        }
        (folder / "settings.yaml").write_text(json.dumps(settings))
        serve = ["-m", "uvicorn", "--factory", "sekmet.main:app_factory", "--log-level", "error"]
        command = [Path(program).resolve().with_name("python"), *serve, f"--fd={listener.fileno()}"]
        process = subprocess.Popen(command, cwd=folder, pass_fds=[listener.fileno()])
    try:
        with Sekmet(base_url=origin, auth=auth, timeout=60, trust_env=False) as http:
            yield http
    finally:
        process.kill()
        process.wait()
