from select import POLLIN, poll
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

TRUSTED_SECONDS = 1  # A run takes and returns a connection dozens of times a second.

_checked: WeakKeyDictionary[psycopg.Connection[Any], float] = WeakKeyDictionary()
_patience: WeakKeyDictionary[psycopg.Connection[Any], float | None] = WeakKeyDictionary()


class DatabaseWrapper(base.DatabaseWrapper):
    # Seconds that a transaction may stand still before the server ends it and frees its locks.
    patience: float | None = None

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
        connection = super().get_new_connection(conn_params)
        if self.pool and _is_in_doubt(connection):
            try:
                ConnectionPool.check_connection(connection)
            except psycopg.OperationalError:
                self.pool.putconn(connection)
                self.pool.check()
                return super().get_new_connection(conn_params)
            _checked[connection] = monotonic()
        return connection


def _is_in_doubt(connection: psycopg.Connection[Any]) -> bool:
    """A server that hangs up leaves something to read. One that has vanished does not."""
    socket = poll()
    socket.register(connection, POLLIN)
    return monotonic() - _checked.get(connection, 0) > TRUSTED_SECONDS or bool(socket.poll(0))
