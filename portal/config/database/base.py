from select import POLLIN, poll
from threading import Lock
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

TRUSTED_SECONDS = 1  # A run takes and returns a connection dozens of times a second.

_checked: WeakKeyDictionary[psycopg.Connection[Any], float] = WeakKeyDictionary()
_patience: WeakKeyDictionary[psycopg.Connection[Any], float | None] = WeakKeyDictionary()


class DatabaseWrapper(base.DatabaseWrapper):
    # Seconds that a transaction may stand still before the server ends it and frees its locks.
    patience: float | None = None
    is_in_a_hurry = False

    @classmethod
    def hurry(cls) -> None:
        """For the web server: refuse at once while PostgreSQL is away, and notice its return."""
        cls.is_in_a_hurry = True
        # The pool's pauses between attempts would double for five minutes.
        settings.DATABASES["default"]["OPTIONS"].get("pool", {})["reconnect_timeout"] = 1

    def _set_autocommit(self, autocommit: bool) -> None:
        if not autocommit and _patience.get(self.connection) != self.patience:
            limit = f"{self.patience * 1000:.0f}" if self.patience else "DEFAULT"
            with self.wrap_database_errors:
                self.connection.execute(f"SET idle_in_transaction_session_timeout = {limit}")
            _patience[self.connection] = self.patience
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """One dead connection in the pool has all of them checked at once.

        With `CONN_HEALTH_CHECKS`, the pool would sleep 1, 2, 4, 8... seconds between them.
        """
        self._refuse_if_away(conn_params)
        if self.pool:
            _bring_forward_the_last_used(self.pool)
        connection = super().get_new_connection(conn_params)
        if self.pool and _is_in_doubt(connection):
            try:
                ConnectionPool.check_connection(connection)
            except psycopg.OperationalError:
                self.pool.putconn(connection)
                self.pool.check()
                _probe.forget()
                self._refuse_if_away(conn_params)
                return super().get_new_connection(conn_params)
            _checked[connection] = monotonic()
        return connection

    def _refuse_if_away(self, conn_params: dict[str, Any]) -> None:
        """An empty pool waits half a minute, whether the server is busy or gone."""
        if not (self.is_in_a_hurry and self.pool) or self.pool.get_stats()["pool_available"]:
            return
        if not _probe.answers(conn_params):
            raise psycopg.OperationalError("PostgreSQL does not answer.")


class _Probe:
    """However many ask, the server is asked once a second."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._expires = 0.0
        self._answers = True

    def forget(self) -> None:
        self._expires = 0.0

    def answers(self, conn_params: dict[str, Any]) -> bool:
        with self._lock:
            if monotonic() > self._expires:
                briefly: dict[str, Any] = {**conn_params, "connect_timeout": 3}
                try:
                    psycopg.connect(**briefly).close()
                    self._answers = True
                except psycopg.OperationalError:
                    self._answers = False
                self._expires = monotonic() + TRUSTED_SECONDS
            return self._answers


_probe = _Probe()


def _bring_forward_the_last_used(pool: ConnectionPool[Any]) -> None:
    """Its server process has our tables and plans in its caches. The pool would take turns."""
    pool._pool.rotate()


def _is_in_doubt(connection: psycopg.Connection[Any]) -> bool:
    """A server that hangs up leaves something to read. One that has vanished does not."""
    socket = poll()
    socket.register(connection, POLLIN)
    return monotonic() - _checked.get(connection, 0) > TRUSTED_SECONDS or bool(socket.poll(0))
