"""Asking the running web servers and workers about themselves, through Redis.

Each listens on one channel. Nothing is stored, so one that has ended is off the roll at once.
"""

import logging
import socket
from contextlib import suppress
from dataclasses import dataclass
from threading import Thread
from time import monotonic, sleep
from typing import Any
from uuid import uuid4

import orjson
import psutil
from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Now
from redis import Redis, RedisError

from portal.launcher.marks import Keys
from portal.launcher.members import Member, Role
from portal.monitoring.models import Worker
from portal.monitoring.workers import SILENCE

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 10  # Time for a member to find that its file store does not answer.


@dataclass(frozen=True, slots=True)
class Roll:
    members: list[Member]
    silent: int  # They listen, and did not answer.

    def strays(self) -> QuerySet[Worker]:
        """Workers that have just swept this database, and did not answer on this Redis."""
        recent = Worker.objects.filter(seen_at__gt=Now() - SILENCE).order_by("name")
        known = {member.name for member in self.members}
        names = recent.values_list("name", flat=True)
        return recent.exclude(name__in=[n for n in names if n in known or _has_ended(n)])


def call() -> Roll:
    """Raises `RedisError`."""
    with _client() as redis, _listener(redis, reply_to := uuid4().hex) as replies:
        listening = redis.publish(_channel(redis), reply_to)
        members: list[Member] = []
        deadline = monotonic() + ANSWER_SECONDS
        while len(members) < listening and (left := deadline - monotonic()) > 0:
            if reply := replies.get_message(timeout=left):
                said = orjson.loads(reply["data"])
                members.append(Member(**said | {"keys": Keys(**said["keys"])}))
    return Roll(sorted(members, key=lambda m: (m.role, m.name)), listening - len(members))


def attend(role: Role) -> None:
    Thread(target=_attend, args=[role], name="roll call", daemon=True).start()


def _attend(role: Role) -> None:
    while True:
        with suppress(RedisError), _client() as redis, _listener(redis) as calls:
            while True:
                asked = calls.get_message(timeout=30)  # Each wait begins with a check of the line.
                if asked and asked["type"] == "message":
                    _answer(redis, _channel(redis, asked["data"].decode()), role)
        sleep(1)


def _answer(redis: Redis, channel: str, role: Role) -> None:
    try:
        redis.publish(channel, orjson.dumps(Member.here(role)))
    except Exception:  # It is then counted as silent.
        logger.exception("This process could not say how it is.")
    finally:
        connection.close()


def _client() -> Redis:
    waits = {"socket_connect_timeout": 3, "socket_timeout": 3, "health_check_interval": 30}
    return Redis.from_url(settings.REDIS_URL, **waits)


def _listener(redis: Redis, name: str = "") -> Any:
    listener = redis.pubsub()
    listener.subscribe(_channel(redis, name))
    listener.get_message(timeout=3)  # Redis confirms it. Until then, a message would be missed.
    return listener


def _channel(redis: Redis, name: str = "") -> str:
    """All of a server's databases share its channels."""
    return f"roll-call:{redis.get_connection_kwargs().get('db', 0)}:{name}"


def _has_ended(name: str) -> bool:
    machine, _colon, process = name.rpartition(":")
    if machine != socket.gethostname():
        return False
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(int(process)).status() == psutil.STATUS_ZOMBIE
    return True
