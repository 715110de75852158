"""Eight processes write as fast as they can, each event in a durable transaction of its own."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, wait
from random import Random
from statistics import quantiles
from time import monotonic, sleep

from django.db import connection

from governance.audit import actions as audit
from governance.audit import context
from governance.audit.chain.state import PROMISE, state
from governance.audit.chain.verifying import in_chain
from governance.audit.models import Act, Link

WRITERS, SECONDS = 8, 20
ACTS = [Act.CHART_READ, Act.TOOL_CALLED, Act.SOURCE_READ, Act.MODEL_CALLED]


def race(year):
    """The figures, and what was wrong."""
    before = _drained()
    connection.close()
    connection.close_pool()  # Its connections and threads must not be forked.
    with ProcessPoolExecutor(WRITERS, multiprocessing.get_context("fork")) as pool:
        start = monotonic() + 3
        crowds = (year.staff[:100], year.patients[-600:])
        writers = [pool.submit(_write, seed, start, *crowds) for seed in range(WRITERS)]
        states = [state()]
        while wait(writers, timeout=0.5).not_done:
            states.append(state())
        ended = monotonic()
    times = [each for writer in writers for each in writer.result()]
    sealed = _drained() - before
    figures = {
        "writers": WRITERS,
        "events_written": len(times),
        "events_per_second": round(len(times) / (ended - start)),
        "write_p95_ms": round(quantiles(times, n=20)[-1] * 1000, 1),
        "longest_sealing_lag_seconds": round(max(each.lag for each in states).total_seconds(), 1),
        "sealed_seconds_after_the_last": round(monotonic() - ended, 1),
    }
    checks = {
        "events were left unsealed": sealed < len(times),
        "the sealer fell a minute behind": any(each.fault for each in states),
        "the chain does not verify": next(in_chain(lambda *_: None), None),
    }
    return figures, [what for what, is_so in checks.items() if is_so]


def _write(seed, start, staff, patients):
    random, times = Random(seed), []
    connection.ensure_connection()
    sleep(max(start - monotonic(), 0))
    while (began := monotonic()) < start + SECONDS:
        by, patient, act = random.choice(staff), random.choice(patients), random.choice(ACTS)
        # What a request's middleware and its access check leave behind.
        context.enter(context.Circumstances(context.Channel.PAGE, "10.20.0.1", "chart:patient"))
        context.note_basis(patient.id, "care_team", by=by)
        detail = {"deployment": "local v1"} if act == Act.MODEL_CALLED else {}
        audit.record(act, patient, by=by, patient_id=patient.id, **detail)
        times.append(monotonic() - began)
    return times


def _drained():
    """The chain's length, once nothing waits."""
    deadline = monotonic() + PROMISE.total_seconds()
    while ((now := state()).waiting or now.fault) and monotonic() < deadline:
        sleep(0.1)
    return Link.objects.count()
