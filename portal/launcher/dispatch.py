"""Runs one of Django's management commands, with the services that it needs around it."""

import gc
import os
import warnings
from contextlib import ExitStack, suppress
from difflib import get_close_matches
from importlib.metadata import version

import django
from django.conf import settings
from django.core.management import (
    BaseCommand,
    CommandError,
    call_command,
    get_commands,
    load_command_class,
)
from django.db import OperationalError, connection, connections
from django.utils.translation import gettext as _

from portal.config.home import home
from portal.launcher import usage
from portal.launcher.embedded import Embedded

NEED_NO_SERVICES = {
    *("help", "check", "diffsettings", "makemigrations", "optimizemigration", "squashmigrations"),
    *("makemessages", "compilemessages", "collectstatic", "findstatic", "spectacular", "startapp"),
    *("backup_key", "bundle", "install_bundle"),
}
LEAVE_THE_SCHEMA = {"migrate", "showmigrations", "sqlmigrate", "dbshell", "backup", "restore"}
LOOK_AT_KEYS = {"status", "join", "verify_audit"}  # They tell of wrong keys, or mend them.
SCHEMES = {"DATABASE_URL": ("postgres://", "postgresql://"), "REDIS_URL": ("redis://", "rediss://")}


def run(arguments: list[str]) -> None:
    match arguments:
        case ["--version" | "version"]:
            return print(version("countersign"))
        case [] | ["-h" | "--help", *_] | ["help"]:
            arguments = ["help"]
        case ["help", topic, *_]:
            arguments = [topic, "--help"]
    name = arguments[0].replace("-", "_")
    _check_environment()
    with ExitStack() as stack:
        offline = name in NEED_NO_SERVICES or {"-h", "--help"} & set(arguments)
        services = None if offline else stack.enter_context(Embedded())
        _set_up_django()
        stack.callback(connections.close_all)
        if name == "help":
            return print(usage.overview())
        command = _load(name)
        options = vars(command.create_parser("countersign", arguments[0]).parse_args(arguments[1:]))
        if claim := getattr(command, "claim", None):  # So that it can refuse before any download.
            claim(stack, services, **options)
        if services:
            _prepare(services, name)
            options["skip_checks"] = True  # They are about the code, and import every page.
        command.execute(*options.pop("args", ()), **options)
    return None


def _check_environment() -> None:
    for variable, schemes in SCHEMES.items():
        if not os.environ.get(variable):
            os.environ.pop(variable, None)
        elif not os.environ[variable].startswith(schemes):
            raise CommandError(f"{variable} must begin with {' or '.join(schemes)}")
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    os.environ["COUNTERSIGN_HOME"] = str(home())  # Our children start in other folders.


def _set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.config.settings")
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    settings.LANGUAGE_CODE = "zh-hans" if locale.startswith("zh") else "en"
    # A pool would wait half a minute for a server that is down, and then not say why.
    database = settings.DATABASES["default"]["OPTIONS"]
    database.pop("pool", None)
    database.setdefault("connect_timeout", 10)
    warnings.filterwarnings("ignore", "Got an error checking a consistent migration history")
    django.setup()
    gc.freeze()  # Or Python spends its last half second searching these objects for cycles.


def _load(name: str) -> BaseCommand:
    commands = get_commands()
    if name not in commands:
        message = _("There is no command “%(name)s”. See “countersign --help”.")
        if similar := get_close_matches(name, commands, n=1):
            message = _("There is no command “%(name)s”. Did you mean “%(similar)s”?")
        names = {"name": name, "similar": "".join(similar)}
        raise CommandError(message % {key: text.replace("_", "-") for key, text in names.items()})
    command = load_command_class(commands[name], name)
    command._called_from_command_line = True  # type: ignore[attr-defined]
    command.help = str(command.help)  # argparse cannot wrap a lazy translation.
    return command


def _prepare(services: Embedded, name: str) -> None:
    services.start_database()
    services.start_redis()
    if name not in LEAVE_THE_SCHEMA:
        with suppress(*([OperationalError] if name == "status" else [])):  # It reports that itself.
            call_command("migrate", interactive=False, verbosity=0)
            if name not in LOOK_AT_KEYS:
                _require_keys()
            connection.close()


def _require_keys() -> None:
    """With another audit key, a command would write events that never verify."""
    from portal.launcher import marks

    marks.refuse(marks.Keys.here().fault())
