"""Requests a minute, counted across processes in Redis.

A process takes its allowance a small share at a time, so few requests wait for Redis. While Redis
is away, each process holds the limit by itself.
"""

from dataclasses import dataclass
from functools import cache
from math import ceil
from threading import Lock
from time import time

from django.conf import settings
from django.utils.translation import ngettext
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from governance.audit import context
from governance.audit.refusals import Refusal

WINDOW = 60
SHARES = 500
PATIENCE_SECONDS = 0.25
REST_SECONDS = 5  # Before a Redis that has failed is asked again.


class TooMany(Refusal):
    status = 429

    def __init__(self, seconds: int, *, is_first: bool) -> None:
        message = ngettext(
            "Too many requests. Nothing was changed. Try again in %(count)s second.",
            "Too many requests. Nothing was changed. Try again in %(count)s seconds.",
            seconds,
        )
        super().__init__(message % {"count": seconds}, code="rate_limit")
        self.headers = {"Retry-After": str(seconds)}
        # A flood of requests must not become one of events.
        self.recorded = context.current().has_refused = not is_first


@dataclass(slots=True)
class _Count:
    used: int = 0
    allowed: int = 0
    is_spent: bool = False


class Limiter:
    def __init__(self) -> None:
        self._lock = Lock()
        self._window = 0
        self._counts: dict[str, _Count] = {}
        self._resting_until = 0.0

    def count(self, kind: str, who: object) -> None:
        """Count one request against the limit of this kind in `RATE_LIMITS`, or refuse it."""
        limit, key, now = settings.RATE_LIMITS[kind], f"{kind}:{who}", time()
        with self._lock:
            if (window := int(now // WINDOW)) > self._window:
                self._window, self._counts = window, {}
            count = self._counts.setdefault(key, _Count())
            if count.used == count.allowed and not count.is_spent:
                count.allowed += (share := self._share(key, limit, count.used))
                count.is_spent = not share
            count.used += 1
            if (excess := count.used - count.allowed) > 0:
                raise TooMany(ceil(WINDOW - now % WINDOW), is_first=excess == 1)

    def _share(self, key: str, limit: int, used: int) -> int:
        share, taken = ceil(limit / SHARES), used
        if time() >= self._resting_until:
            name = f"rate:{self._window}:{key}"
            try:
                pipeline = _redis(settings.REDIS_URL).pipeline()
                pipeline.incrby(name, share)
                pipeline.expire(name, 2 * WINDOW)
                total, _ = pipeline.execute()
                taken = max(used, total - share)
            except RedisError:
                self._resting_until = time() + REST_SECONDS
        return max(0, min(share, limit - taken))


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(
        url,
        socket_timeout=PATIENCE_SECONDS,
        socket_connect_timeout=PATIENCE_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )


limiter = Limiter()
