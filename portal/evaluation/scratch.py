"""An empty installation that stands in for the hospital's while a suite runs."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import ProgrammingError, connection
from django.test import override_settings
from django.utils.translation import gettext as _

from portal.config.files import IN_A_FOLDER

PREFIX = "countersign_scratch_"
NOWHERE = "unix:///nonexistent"


@contextmanager
def scratch_installation() -> Iterator[None]:
    """Another database on the same server, other folders, and no Redis. All is removed after."""
    with TemporaryDirectory(prefix=PREFIX) as folder:
        elsewhere = override_settings(
            STORAGES=IN_A_FOLDER,
            MEDIA_ROOT=Path(folder, "files"),
            LIBRARY_INDEX=Path(folder, "index"),
            MODEL_KEYS=Path(folder, "model-keys"),
            REDIS_URL=NOWHERE,
            CELERY_BROKER_URL="memory://",
            CACHES={"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}},
        )
        with elsewhere, _scratch_database():
            yield


@contextmanager
def _scratch_database() -> Iterator[None]:
    name = f"{PREFIX}{secrets.token_hex(6)}"
    with ExitStack() as stack:
        stack.callback(_execute, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        stack.callback(_connect_to, connection.settings_dict["NAME"])
        try:
            _execute(f"CREATE DATABASE {name}")
            _connect_to(name)
            call_command("migrate", interactive=False, verbosity=0)
        except ProgrammingError as error:
            message = _(
                "A scratch database could not be made (%s). The role in DATABASE_URL must be able"
                " to create a database with the extension “vector”. Or unset DATABASE_URL, and an"
                " embedded server is used."
            )
            raise CommandError(message % str(error).partition("\n")[0]) from error
        yield


def _connect_to(name: str) -> None:
    connection.close()
    cast(Any, connection).close_pool()
    connection.settings_dict["NAME"] = name  # Every thread's connection reads this dictionary.
    ContentType.objects.clear_cache()


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
