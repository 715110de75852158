"""All the doctors at once, spread evenly over a round."""

import asyncio
from collections import defaultdict
from time import monotonic

import httpx
import numpy as np

from tests.benchmarks.crowd.browser import Browser, Log, Wrong
from tests.benchmarks.crowd.doctor import Doctor

ARRIVING_AT_ONCE = 12


async def work(site, shifts, *, seconds, haste, used):
    """`used` gives each program's processor time so far."""
    log, door = Log(), asyncio.Semaphore(ARRIVING_AT_ONCE)
    doctors = [
        Doctor(shift, Browser(site, shift.session, log), n / len(shifts))
        for n, shift in enumerate(shifts)
    ]

    async def arrive(doctor):
        async with door:
            await doctor.arrive()

    await _all(map(arrive, doctors), log)
    if log.wrong:
        raise SystemExit(f"Not every doctor could begin: {log.wrong}")
    log.times.clear()
    start, before, streams = monotonic(), used(), []
    jobs = [doctor.work(start, seconds, haste) for doctor in doctors]
    jobs += [doctor.count_tasks(start, seconds) for doctor in doctors]
    await _all([*jobs, _count_streams(log, streams, seconds)], log)
    after, took = used(), monotonic() - start
    await _all((doctor.browser.hang_up() for doctor in doctors), log)
    return summary(log.times) | {
        "fewest_streams": min(streams),
        "cores_used": {name: round((after[name] - before[name]) / took, 2) for name in after},
        "wrong": log.wrong,
    }


def summary(times):
    """`clicks` leaves out the many small requests, which would flatter the whole."""
    by_kind = defaultdict(list)
    for kind, _, seconds in times:
        by_kind[kind].append(seconds)
    small = ("count of tasks", "live draft", "opening a stream", "part of a page")
    clicks = [seconds for kind, _, seconds in times if kind not in small]
    return {
        "requests": _percentiles([seconds for *_, seconds in times]),
        "clicks": _percentiles(clicks),
        "by_kind": {kind: _percentiles(seconds) for kind, seconds in sorted(by_kind.items())},
    }


async def _all(jobs, log):
    async def noting(job):
        try:
            await job
        except (Wrong, httpx.HTTPError) as error:
            log.wrong.append(repr(error))

    await asyncio.gather(*map(noting, jobs))


async def _count_streams(log, counts, seconds):
    for _ in range(seconds):
        counts.append(log.streams)
        await asyncio.sleep(1)


def _percentiles(seconds):
    p50, p95, most = np.percentile(seconds, [50, 95, 100]) * 1000
    return {
        "count": len(seconds),
        "p50_ms": round(p50),
        "p95_ms": round(p95),
        "max_ms": round(most),
    }
