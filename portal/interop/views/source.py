"""The vendor's database. Each statement is built here, and runs in a read-only transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from django.utils.translation import gettext as _
from psycopg import DataError
from psycopg.types import datetime as loaders
from sqlalchemy.exc import DBAPIError, NoSuchModuleError, SQLAlchemyError

from governance import secrets
from governance.audit.models import Event
from portal.chart.models import FactVersion
from portal.chart.tables.finding import MAX_COLUMNS, distinct
from portal.chart.tables.headers import key_of
from portal.interop.models import LinkFault
from portal.interop.views.addresses import relation_of, require_inside, url_of
from portal.interop.views.marks import Window

CONNECT_SECONDS, READ_SECONDS = 10, 900
FETCHED = 500  # Rows at a time.
_READ_ONLY = ("postgresql", "mysql", "mariadb", "oracle")  # SQL Server has no such transaction.
_OUR_TABLES = [FactVersion._meta.db_table, Event._meta.db_table]


class Source:
    def __init__(self, connection: sa.Connection, relation: sa.TableClause) -> None:
        self._connection, self._relation = connection, relation
        nothing = sa.select(sa.text("*")).select_from(relation).where(sa.false())
        with connection.execute(nothing) as result:
            names = [column[0] for column in result.cursor.description]
        if len(names) > MAX_COLUMNS:
            raise LinkFault(_("A table can have up to %(limit)d columns.") % {"limit": MAX_COLUMNS})
        self.headers = distinct(names)
        self._names = dict(zip(map(key_of, self.headers), names, strict=True))

    def rows(self, headers: Sequence[str], window: Window | None = None) -> Iterator[Sequence[Any]]:
        """Only these columns leave the vendor's database."""
        query = sa.select(*map(self._column, headers)).select_from(self._relation)
        if window:
            changed = self._column(window.header)
            found = [changed >= sa.literal(window.since), changed.is_(None)]
            query = query.where(sa.or_(*found, changed < sa.literal(window.never)))
        return self._fetched(query)

    def latest(self, header: str) -> object:
        query = sa.select(sa.func.max(self._column(header))).select_from(self._relation)
        ((latest,),) = self._fetched(query)
        return latest

    def _fetched(self, query: sa.Select[Any]) -> Iterator[Sequence[Any]]:
        try:
            with self._connection.execute(query.execution_options(yield_per=FETCHED)) as result:
                yield from result
        except (SQLAlchemyError, UnicodeError) as error:  # Its words may quote a row.
            message = _("The database stopped while it sent the rows (%(code)s). See its own log.")
            raise LinkFault(message % {"code": _code_of(error)}) from None

    def _column(self, header: str) -> sa.ColumnClause[Any]:
        if (name := self._names.get(key_of(header))) is None:
            message = _("The view no longer has the column “%(header)s”. Make a new version.")
            raise LinkFault(message % {"header": header})
        return sa.column(sa.quoted_name(name, quote=True))


@contextmanager
def opened(address: str, key: str, relation: str) -> Iterator[Source]:
    url = url_of(address)
    schema, name = relation_of(relation, url)
    require_inside(url)
    if not (password := secrets.read(key)):
        raise LinkFault(_("The server has no key of this name."))
    engine = _engine(url.set(password=password))
    try:
        with engine.connect() as connection:
            _prepare(connection)
            yield Source(connection, sa.table(name, schema=schema))
    except SQLAlchemyError as error:  # No row has been asked for, so it can quote none.
        said = str(getattr(error, "orig", error)).replace(password, "…").strip().partition("\n")[0]
        raise LinkFault(_("The database answered: %s") % said[:300]) from None
    finally:
        engine.dispose()


def _engine(url: sa.URL) -> sa.Engine:
    driver = url.drivername.partition("+")[2]
    options: dict[str, dict[str, Any]] = {
        "psycopg": {
            "connect_timeout": CONNECT_SECONDS,
            "sslcertmode": "disable",  # Or libpq would sign in with this server's own files.
            "gssencmode": "disable",
            "client_encoding": url.query.get("client_encoding", "utf8"),
            "prepare_threshold": None,
        },
        "pymysql": {"connect_timeout": CONNECT_SECONDS, "read_timeout": READ_SECONDS},
        "oracledb": {"tcp_connect_timeout": CONNECT_SECONDS},
        "pymssql": {"login_timeout": CONNECT_SECONDS, "timeout": READ_SECONDS},
    }
    try:
        return sa.create_engine(url, poolclass=sa.NullPool, connect_args=options.get(driver, {}))
    except (ImportError, NoSuchModuleError):
        message = _("The driver “%s” is not installed on the server.")
        raise LinkFault(message % (driver or url.drivername)) from None


def _prepare(connection: sa.Connection) -> None:
    dialect, own = connection.dialect, connection.connection.driver_connection
    if dialect.name in _READ_ONLY:
        connection.exec_driver_sql("SET TRANSACTION READ ONLY")
    if own and dialect.driver == "oracledb":
        own.call_timeout = READ_SECONDS * 1000
    if own and dialect.driver == "psycopg":
        own.adapters.register_loader("date", _finite(loaders.DateLoader))
        own.adapters.register_loader("timestamp", _finite(loaders.TimestampLoader))
        own.adapters.register_loader("timestamptz", _finite(loaders.TimestamptzLoader))
    if dialect.name == "postgresql":
        connection.exec_driver_sql(f"SET LOCAL statement_timeout = {READ_SECONDS * 1000}")
        _require_anothers(connection)


def _require_anothers(connection: sa.Connection) -> None:
    """By its tables, so that a replica, a restored copy or another name for it counts too."""
    tables = sa.table("pg_class", sa.column("relname"), schema="pg_catalog")
    ours = sa.select(sa.func.count()).where(tables.c.relname.in_(_OUR_TABLES))
    if connection.execute(ours).scalar_one() >= len(_OUR_TABLES):
        raise LinkFault(_("This is a database of Countersign's own, which cannot be read so."))


def _finite(loader: Any) -> Any:
    """PostgreSQL's "infinity" is an order with no end, and psycopg refuses it."""

    def load(self: Any, data: Any) -> object:
        try:
            return loader.load(self, data)
        except DataError:
            return None if b"infinity" in bytes(data) else bytes(data).decode()

    return type(loader.__name__, (loader,), {"load": load})


def _code_of(error: Exception) -> str:
    cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
    number = next((each for each in cause.args[:1] if isinstance(each, int)), "")
    return f"{type(cause).__name__} {getattr(cause, 'sqlstate', None) or number}".strip()
