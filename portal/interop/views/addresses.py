"""Where a view may be: in a database on the hospital's network, and never in a file of ours."""

import re
from unicodedata import normalize

from django.utils.translation import gettext as _
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from governance.gateway.addresses import leads_inside
from portal.interop.models import LinkFault

DRIVERS = {
    "postgresql": "psycopg",
    "mysql": "pymysql",
    "mariadb": "pymysql",
    "oracle": "oracledb",
    "mssql": "pymssql",
}
_IN_FILES = ("sqlite", "duckdb", "access")
# Others name a file, a socket or a second host, or run a statement.
_OPTIONS = {"charset", "client_encoding", "sslmode", "service_name", "driver", "encrypt"}
_OPTIONS |= {"trustservercertificate", "tds_version"}
# These show the server's files and its other databases, which may be ours.
_SYSTEM = re.compile(r"pg_.*|information_schema|performance_schema|mysql|sys|master", re.IGNORECASE)
_PLAIN = re.compile(r"\w[\w$.@ -]*")
_HOST = re.compile(r"\w[\w.-]*|[\da-fA-F:]+")


def url_of(typed: str) -> URL:
    """With its driver, and with no password."""
    try:
        url = make_url(normalize("NFKC", typed).strip())
    except (ArgumentError, ValueError):
        raise _malformed() from None
    if url.password is not None:
        raise LinkFault(_("Leave the password out of the address, and choose it by name."))
    backend = url.get_backend_name().lower()
    if backend in _IN_FILES:
        raise LinkFault(_("The database must be a server on the network, and not a file."))
    if unknown := {name for name in url.query if name.lower() not in _OPTIONS}:
        message = _("The address cannot have the option “%(name)s”. It may have: %(known)s.")
        raise LinkFault(message % {"name": min(unknown), "known": ", ".join(sorted(_OPTIONS))})
    words = url.username, url.database or url.query.get("service_name"), *url.query.values()
    is_plain = all(isinstance(each, str) and _PLAIN.fullmatch(each) for each in words)
    if not (is_plain and _HOST.fullmatch(url.host or "") and 0 < (url.port or 1) < 2**16):
        raise _malformed()
    driver = url.drivername.partition("+")[2] or DRIVERS.get(backend)
    return url.set(drivername=f"{backend}+{driver}" if driver else backend)


def require_inside(url: URL) -> None:
    host = url.host or ""
    if (is_inside := leads_inside(f"//[{host}]" if ":" in host else f"//{host}")) is None:
        raise LinkFault(_("The name of the database's host is not known."))
    if not is_inside:
        raise LinkFault(_("The database must be inside the hospital."))


def relation_of(typed: str, url: URL) -> tuple[str | None, str]:
    """The schema and the name in `his.v_lis`. Each is quoted, so neither can be SQL."""
    *schema, name = (each.strip(' "`[]') for each in typed.split("."))
    if len(schema) > 1 or not all((*schema, name)) or not typed.isprintable():
        raise LinkFault(_("Give the view's name, or its schema and name, such as his.v_lis."))
    is_catalogue = name.lower().startswith("pg_")
    if is_catalogue or any(_SYSTEM.fullmatch(each) for each in (*schema, url.database or "")):
        raise LinkFault(_("The database's own catalogue cannot be read."))
    return (schema[0] if schema else None), name


def _malformed() -> LinkFault:
    return LinkFault(_("Enter an address such as mysql://reader@10.0.0.8:3306/his."))
