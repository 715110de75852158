"""What the command line says about itself, and about a failure."""

import textwrap

import psycopg
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.management import CommandError, get_commands, load_command_class
from django.db import OperationalError
from django.utils.translation import gettext as _
from redis import RedisError

LAYERS = ("portal.", "agents.", "knowledge.", "governance.")
FIRST = ("demo", "serve", "status", "web", "worker", "setup", "join")


def overview() -> str:
    commands = get_commands()
    ours = [name for name, app in commands.items() if app.startswith(LAYERS)]
    ours.remove("migrate")  # It is Django's, with a short cut.
    ours.sort(key=lambda name: (FIRST.index(name) if name in FIRST else len(FIRST), name))
    rows = [
        f"  {name.replace('_', '-'):<18}{load_command_class(commands[name], name).help}"
        for name in ours
    ]
    others = ", ".join(sorted(commands.keys() - ours))
    lines = [
        _("Usage: countersign COMMAND [options]"),
        "",
        *rows,
        "",
        _("Commands of Django and its libraries:"),
        textwrap.fill(others, 96, initial_indent="  ", subsequent_indent="  "),
        "",
        _("“countersign COMMAND --help” lists a command's options."),
    ]
    return "\n".join(lines)


def explain(error: Exception) -> str:
    """One message for whatever went wrong."""
    first_line = str(error).partition("\n")[0]
    if isinstance(error, CommandError):
        return str(error)
    if not apps.ready:  # Nor, then, are translations.
        return f"Countersign could not start: {first_line}"
    from governance.audit.refusals import Refusal

    match error:
        case Refusal() | ImproperlyConfigured() | OSError():
            return str(error)
        case ValidationError():
            return " ".join(error.messages)
        case OperationalError() | psycopg.OperationalError():
            return _("The database cannot be used: %s") % first_line
        case RedisError():
            return _("Redis cannot be used: %s") % first_line
    message = _("Countersign failed with %(kind)s: %(why)s (--traceback shows where)")
    return message % {"kind": type(error).__name__, "why": first_line}
