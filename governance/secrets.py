"""Secrets stay in the server's environment or files. The product stores only references to them.

The operator, who starts the server, may point a variable at any file. Information staff, who have
only the admin, choose among the API keys that the operator has set aside, by name.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

PREFIX = "COUNTERSIGN_MODEL_KEY_"
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
LDAP_PASSWORD = "COUNTERSIGN_LDAP_PASSWORD"
OIDC_SECRET = "COUNTERSIGN_OIDC_CLIENT_SECRET"
S3_SECRET = "COUNTERSIGN_S3_SECRET_KEY"
TELLING_LENGTH = 12  # A shorter password may be part of a key by chance.


def given(variable: str) -> str:
    """The variable's value, or else the content of the file that `<variable>_FILE` names."""
    if (value := os.environ.get(variable, "")) or not (file := os.environ.get(f"{variable}_FILE")):
        return value
    try:
        value = _content(Path(file))
    except OSError:
        value = ""
    if not value:  # The message leaves the path out: it may be the secret itself, misplaced.
        raise ImproperlyConfigured(f"{variable}_FILE names a file that is empty or unreadable.")
    return value


def url(variable: str, *, default: str) -> str:
    """A server's URL. A parser's own complaint about it would quote part of the password."""
    value = os.environ.get(variable) or default
    with suppress(ValueError):
        parts = urlsplit(value)
        if "@" not in parts.path + parts.fragment + parts.query.partition("=")[0]:
            return value
    raise ImproperlyConfigured(
        f"In {variable}, write any / ? # [ or ] of the password as %2F %3F %23 %5B or %5D."
    )


def folder() -> Path:
    return Path(settings.MODEL_KEYS)


def names() -> list[str]:
    return sorted(_set_aside())


def choices(*chosen: str) -> list[tuple[str, str]]:
    """For a form in which the key may be left out. One that is chosen stays, though it has gone."""
    return [(name, name or "—") for name in sorted({"", *names(), *chosen})]


def read(name: str) -> str | None:
    """An API key, unless it is missing, could not travel in a header, or is the installation's."""
    held = _set_aside().get(name, "")
    try:
        key = _content(held) if isinstance(held, Path) else held.strip()
    except OSError:
        return None
    return key if re.fullmatch(r"[!-~]+", key) and not _betrays(key) else None


def _content(file: Path) -> str:
    return file.read_text("utf-8-sig", "replace").strip()


def _set_aside() -> dict[str, str | Path]:
    files = {file.stem.lower(): file for file in folder().glob("*")}
    variables = {
        name.removeprefix(PREFIX).lower(): os.environ[name]
        for name in os.environ
        if name.startswith(PREFIX)
    }
    keys: dict[str, str | Path] = {**files, **variables}
    return {name: key for name, key in keys.items() if NAME.fullmatch(name)}


def _betrays(key: str) -> bool:
    """A link or a mount can put one of the installation's own secrets among the API keys."""
    own = [
        settings.SECRET_KEY,
        *settings.SECRET_KEY_FALLBACKS,
        *settings.AUDIT_KEYS,
        settings.DATABASES["default"].get("PASSWORD"),
        unquote(urlsplit(settings.REDIS_URL).password or ""),
        given(LDAP_PASSWORD),
        given(OIDC_SECRET),
        given(S3_SECRET),
    ]
    return any(
        secret in spelling if len(secret) >= TELLING_LENGTH else secret == spelling
        for secret in map(str, filter(None, own))
        for spelling in (key, unquote(key))
    )
