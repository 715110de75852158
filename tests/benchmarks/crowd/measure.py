import asyncio
import os
import re
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import django
import psutil

from portal.launcher.embedded import Embedded
from tests.benchmarks.crowd import working
from tests.benchmarks.ward import OWN_SERVERS
from tests.portal.launcher.installation import Installation, eventually
from tests.scripted_model import Pace, ScriptedModel

PACE = Pace(latency=0.2, per_token_read=1 / 4000, per_token_written=1 / 50)
COMPLAINT = re.compile(r'"level":"(error|critical)"|ERROR|Traceback')
SETTLING_SECONDS = 12  # For the index to load, and every sweep to have had its turn.


def measure(options):
    with (
        TemporaryDirectory(prefix="countersign-crowd-") as folder,
        ScriptedModel() as model,
        closing(Installation(Path(folder))) as installation,
    ):
        shifts = prepare(installation, model, options)
        figures = crowd(installation, model, shifts, options) | restart(installation)
        return figures | {"wrong": figures["wrong"] + complaints(installation)}


def prepare(installation, model, options):
    """The servers are stopped afterwards, so that the launcher has to start them."""
    os.environ.update(installation.env | OWN_SERVERS, DJANGO_SETTINGS_MODULE="tests.settings")
    with Embedded() as services:
        services.start_database(durable=False)
        services.start_redis()
        django.setup()
        from tests.benchmarks.crowd import staff

        return staff.shifts(model, patients=options.patients, doctors=options.doctors)


def crowd(installation, model, shifts, options):
    launched, site = installation.start("serve"), f"http://127.0.0.1:{installation.port}"
    model.pace = PACE
    pace = {"seconds": options.seconds, "haste": options.haste}
    figures = asyncio.run(working.work(site, shifts, **pace, used=lambda: _used(launched)))
    figures["memory_after_work"] = _memory(launched)
    launched.stop()
    return {"doctors": len(shifts), "patients": options.patients} | figures


def restart(installation):
    """From the command, with nothing running, to the login page and to a worker that answers."""
    began, launched = monotonic(), installation.launch("serve", "--port", installation.port)
    eventually(lambda: (reply := installation.get("/login/")) and reply.raise_for_status())
    figures = {"login_page_s": round(monotonic() - began, 1)}
    launched.says("Countersign is at")
    figures |= {"worker_s": round(monotonic() - began, 1), "cpu_s": _rounded(_used(launched), 1)}
    sleep(SETTLING_SECONDS)
    return {"warm_start": figures, "memory_when_idle": _memory(launched)}


def complaints(installation):
    logs = [installation.home / "logs" / f"{name}.log" for name in ("web", "worker")]
    lines = [line for log in logs for line in log.read_text().splitlines()]
    return [line for line in lines if COMPLAINT.search(line)]


def _used(launched):
    return _summed(launched, lambda process: sum(process.cpu_times()[:4]))


def _memory(launched):
    """Proportional set sizes, which count once what processes share."""
    sizes = _summed(launched, lambda process: process.memory_full_info().pss / 1e6)
    return {"mb": round(sizes.total()), "mb_of": _rounded(sizes)}


def _summed(launched, amount):
    launcher = psutil.Process(launched.process.pid)
    sums = Counter(launcher=amount(launcher))
    for child in launcher.children():
        for process in (child, *child.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                sums[_name_of(child)] += amount(process)
    return sums


def _name_of(program):
    names = {"granian": "web", "celery": "worker", "postgres": "postgres", "valkey": "valkey"}
    command = " ".join(program.cmdline()[:4])
    return next((name for word, name in names.items() if word in command), "launcher")


def _rounded(amounts, digits=None):
    return {name: round(amount, digits) for name, amount in amounts.items()}
