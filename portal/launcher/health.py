"""Whether the product can take work. Each check gives its fault, or an empty string."""

import psycopg
from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from portal.config.celery import app
from portal.launcher import marks, valkey


def faults() -> dict[str, str]:
    found = {"database": database_fault(), "redis": valkey.fault(settings.REDIS_URL)}
    found["files"] = marks.store_fault(has_database=not found["database"])
    working = not found["redis"] and worker_answers()
    return {**found, "worker": "" if working else _("No worker answers.")}


def database_fault() -> str:
    """On a connection of its own: the pool would wait half a minute, and then not say why."""
    try:
        psycopg.connect(**{**connection.get_connection_params(), "connect_timeout": 3}).close()
    except psycopg.OperationalError as error:
        return str(error).partition("\n")[0]
    return ""


def worker_answers(node: str | None = None, *, seconds: float = 2) -> bool:
    try:
        # A new connection: a pooled one's reply queue would not outlive a restart of Redis.
        with app.connection_for_write() as broker:
            nodes = [node] if node else None
            return bool(app.control.ping(nodes, timeout=seconds, limit=1, connection=broker))
    except (BrokerError, RedisError):
        return False
