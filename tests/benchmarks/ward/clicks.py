"""Doctors' requests, through the HTTP API of the real web server."""

from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic, sleep, time

import httpx

from portal.signin.tokens import issue
from tests.benchmarks.ward.witness import tag

PATIENCE = 120  # Seconds for which a client repeats a request that the server could not take.


@dataclass
class Click:
    number: int
    doctor: object
    encounter: object
    asked: dict  # An assistant or a team.
    sent_at: float = 0
    run_ids: set = field(default_factory=set)  # That the server gave for it.
    is_cancelled: bool = False  # The server said so.


class Desk(httpx.Client):
    def __init__(self, site, doctors):
        super().__init__(base_url=f"{site}/api/v1/", timeout=60, trust_env=False)
        self._tokens = {doctor: issue(doctor, name="ward", by=doctor) for doctor in doctors}
        self.repeats = []  # The status of each reply that was followed by another try.

    def request_run(self, click):
        click.sent_at = click.sent_at or time()
        about = {"patient": str(click.encounter.patient_id), "encounter": str(click.encounter.id)}
        asked = click.asked | about | {"request": tag(click.number)}
        reply = self._post("runs/", asked, click).raise_for_status()
        click.run_ids.add(reply.json()["id"])

    def cancel(self, click):
        """The run may have ended first."""
        reply = self._post(f"runs/{min(click.run_ids)}/cancel/", {}, click)
        if reply.status_code != 409:
            click.is_cancelled = reply.raise_for_status().json()["state"] == "cancelled"

    def _post(self, path, body, click):
        token, until = self._tokens[click.doctor], monotonic() + PATIENCE
        headers = {"Authorization": f"Token {token}", "Idempotency-Key": str(click.number)}
        while monotonic() < until:
            status = "no reply"
            with suppress(httpx.TransportError):
                reply = self.post(path, json=body, headers=headers)
                if (status := reply.status_code) < 500 and status != 429:
                    return reply
            self.repeats.append(status)
            sleep(0.3)
        raise SystemExit(f"The server took no request for {PATIENCE} s: {status}.")


def paced(items, a_second):
    """Each at its own time, whether or not the last has been answered."""
    start = monotonic()
    for number, item in enumerate(items):
        sleep(max(start + number / a_second - monotonic(), 0))
        yield item
