"""Run in a network namespace by `test_offline.py`: install from a bundle, and use the demo."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import httpx

from tests.portal.launcher.installation import Installation, eventually

PATIENT = {
    "resourceType": "Patient",
    "id": "offline",
    "identifier": [{"system": "urn:hospital", "value": "900001"}],
    "name": [{"text": "离线者"}],
}


def main(bundle, target, folder):
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    assert [name for _index, name in socket.if_nameindex()] == ["lo"]
    here = Installation(folder)
    here.env = {"PATH": "/usr/bin:/bin", "HOME": str(folder), "COUNTERSIGN_HOME": str(here.home)}
    here.command = [target / "bin" / "countersign"]
    subprocess.run(["sh", bundle / "install.sh", target], env=here.env, check=True)
    bundle.rename(bundle.with_name("taken away"))
    try:
        use(here)
    finally:
        here.close()


def use(here):
    def said(*arguments):
        done = here.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    demo = here.launch("demo", "--port", here.port)
    eventually(lambda: "Countersign is at" in demo.output or demo.process.poll() is not None, 900)
    demo.says("The local model paraphrase.* is ready")
    demo.says("The local model SmolLM2.* is ready")
    api = httpx.Client(
        base_url=f"http://127.0.0.1:{here.port}/api/v1/",
        headers={"Authorization": f"Token {said('token', 'doctor')}"},
        timeout=300,
        trust_env=False,
    )

    (here.folder / "patient.json").write_text(json.dumps(PATIENT))
    said("import-charts", "patient.json", "--care-team", "doctor")
    patients = {
        each["record_number"]: each["id"] for each in api.get("patients/").json()["results"]
    }
    assert "900001" in patients
    print("imported:", len(patients), "patients", flush=True)

    asked = {"assistant": "discharge-record", "patient": patients["DEMO-03"]}
    address = f"runs/{api.post('runs/', json=asked).json()['id']}/"
    eventually(lambda: api.get(address).json()["state"] not in ("queued", "running"), 900)
    assert api.get(address).json()["state"] in ("succeeded", "partial"), api.get(address).text
    calls = said("shell", "-v0", "-c", CALLS)
    assert int(calls), api.get(address).text
    print("ran:", api.get(address).json()["state"], "with", calls, "model calls", flush=True)

    def search():
        return api.get("knowledge/search/", params={"q": "二甲双胍 eGFR"}).json()

    eventually(lambda: search()["by_meaning"], 900)
    assert search()["results"]
    print("searched by meaning:", search()["results"][0]["title"], flush=True)
    assert "could not be downloaded" not in demo.output
    assert list(here.command[0].parent.parent.glob("cache/fonts-*/fonts/*CJK*"))


CALLS = """
from governance.gateway.models import ModelCall
print(ModelCall.objects.filter(deployment__job="chat", output_tokens__gt=0).count())
"""

if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
