"""The time of one check, when neither the claim nor its sources have been seen before."""

import random
import statistics
import sys
import time
from dataclasses import replace

TARGET_MS = 5


def timings(pairs):
    for pair in pairs:  # Loads the terminologies, as a worker does when it starts.
        pair.judge()
    longer = lengthened(pairs, times=10)
    return {"target_p95_ms": TARGET_MS, "as_written": _timed(pairs), "ten_times": _timed(longer)}


def lengthened(pairs, *, times):
    """Each pair also cites other cases' sources, until it has so many times the characters."""
    chance, longer = random.Random(0), []
    for pair in pairs:
        pool = sorted({s for p in pairs if p.language == pair.language for s in p.sources})
        chance.shuffle(pool)
        others, added = [source for source in pool if source not in pair.sources], []
        while others and _size(added) < (times - 1) * _size(pair.sources):
            added.append(others.pop())
        longer.append(replace(pair, sources=("\n".join(added), *pair.sources)))
    return longer


def text_caches():
    """The bounded caches hold texts and words. The unbounded ones hold the terminologies."""
    return {
        value
        for name, module in list(sys.modules.items())
        if name.startswith(("agents.", "knowledge."))
        for value in vars(module).values()
        if hasattr(type(value), "cache_clear") and value.cache_info().maxsize
    }


def _timed(pairs):
    caches = text_caches()
    times = [_milliseconds(pair, caches) for pair in pairs]
    return {
        "source_characters": round(statistics.median(_size(pair.sources) for pair in pairs)),
        "p50_ms": round(statistics.median(times), 2),
        "p95_ms": round(statistics.quantiles(times, n=20)[-1], 2),
    }


def _milliseconds(pair, caches):
    for cache in caches:
        cache.cache_clear()
    start = time.thread_time()
    pair.judge()
    return (time.thread_time() - start) * 1000


def _size(sources):
    return sum(map(len, sources))
